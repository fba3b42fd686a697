#include "core/figures/figure.h"
#include "core/output/csv.h"
#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class ColumnsTest : public QObject {
    Q_OBJECT

    /// Reads cells, separated by bars, as the column "x" of a file.
    static Table tableOf(const QByteArray& cells, const DataSource& source = {}, char separator = ',') {
        QByteArray text = QByteArray("x") + separator + "y\n";
        for (const QByteArray& cell : cells.split('|'))
            text += '"' + QByteArray(cell).replace('"', "\"\"") + '"' + separator + "k\n";
        return readBytes(text, source);
    }
    static QString read(const QByteArray& cells, const DataSource& source = {}, char separator = ',') {
        return describe(tableOf(cells, source, separator)).section("; ", 0, 0);
    }
    static DataSource choosing(ColumnRole role, const QStringList& missing = {}) {
        return {.columns = {{" X", {role, missing}}, {"absent", {ColumnRole::Ignore}}}};
    }

private Q_SLOTS:
    void numbersAsPeopleWriteThem() {
        QCOMPARE(read("+5|−2.5|(3)|4-|1e3|.5|７．５"), "x=5|-2.5|-3|-4|1000|0.5|7.5");
        QCOMPARE(read("$1,234.50|-$2|$(3)|1,23,456|7"), "x=1234.5|-2|-3|123456|7");
        QCOMPARE(read("1.234,5 €|1 000|2'000|3\u202f000,25"), "x=1234.5|1000|2000|3000.25");
        QCOMPARE(read("12.3%|7 %|0"), "x=0.123|0.07|0");
        QCOMPARE(read("1e300|-1e300|1e-300"), "x=1e+300|-1e+300|1e-300");
    }

    void oddUnitsAreStrays() {
        QCOMPARE(tableOf("5%|7%|12|9%").columns()[0].strays.at(0).text, "12");
        QCOMPARE(tableOf("$5|$7|€3").columns()[0].strays.at(0).text, "€3");
    }

    void ambiguousNumbersAreNeverGuessedSilently() {
        VERIFY_REFUSED(read("987|1.234", {}, ';'), "line 3: “1.234” in column “x” may mean 1.234 or 1234");
        QCOMPARE(remedyKey("x\ty\n1,234\t1\n"), "data.decimal");
        QCOMPARE(read("987|1.234", {.decimal = ","}, ';'), "x=987|1234");
        QCOMPARE(read("987|1.234", {.decimal = "."}, ';'), "x=987|1.234");
        QCOMPARE(describe(readBytes("x;y\n1.234;0,5\n")), "x=1234; y=0.5");
        QCOMPARE(warningCodes(tableOf("987|1,234")), "guessed-decimal");
        QCOMPARE(warningCodes(tableOf("987|1.234")), "");
    }

    void tickedOptionsAreNotDecimals() {
        const QByteArray text = "bmi,ticked\n21.5,3\n30.25,\"2,3\"\n27.5,\"10,1\"\n22.5,3\n";
        QCOMPARE(describe(readBytes(text)), "bmi=21.5|30.25|27.5|22.5; ticked:category=3|2,3|10,1|3");
        QCOMPARE(warningCodes(readBytes(text)), "option-lists");
        QCOMPARE(readBytes(text, {.columns = {{"ticked", {ColumnRole::Number}}}}).column("ticked").value(1), 2.3);
        QCOMPARE(read("1,2|3|1,2,3|2,3|3", {}, ';'), "x:category=1,2|3|1,2,3|2,3|3");
        QCOMPARE(read("1,5|3|2,5", {}, ';'), "x=1.5|3|2.5");
        QCOMPARE(describe(readBytes("a;b\n21.5;1,5\n30.25;2,75\n")), "a=21.5|30.25; b=1.5|2.75");
    }

    void whatIsWrittenAsCsvReadsBack() {
        const QStringList levels = {"+ve", "-ve", "=1+1", "@home", "'+ve", "-5'", "'a'", "'tis", "=\"7\"", "-", "+ve"};
        Sheet sheet{{"=name", "y"}};
        for (const QString& level : levels)
            sheet.rows.push_back({{level}, {"1", 1.0}});
        const QByteArray text = toCsv(sheet);
        QVERIFY(text.startsWith("'=name,y\n'+ve,1\n"));
        QCOMPARE(describe(readBytes(text)).section("; ", 0, 0), "=name:category#=" + levels.join('|'));
    }

    void lateCellsCountAsEarlyOnesDo() {
        const QByteArray many = QByteArray("7|").repeated(30'000);
        QCOMPARE(tableOf("1.234|" + many + "0,5", {}, ';').columns()[0].value(0), 1234.0);
        QCOMPARE(tableOf("1.50|" + many + QByteArray("b|").repeated(9000) + "b").columns()[0].text(0), "1.50");
    }

    void missingValues() {
        QCOMPARE(read("1||?|NA|n/a|NaN|null|#N/A|#DIV/0!|Err:502|5"), "x=1||||||||||5");
        QCOMPARE(read("EU|NA||?|EU"), "x:category=EU|NA|||EU");
        QCOMPARE(read("0|3|0.0|8", choosing(ColumnRole::Auto, {"0"})), "x=|3||8");
        QCOMPARE(read("a|Unknown|a|b", choosing(ColumnRole::Auto, {"unknown"})), "x:category=a||a|b");
    }

    void strayWordsKeepTheirPlace() {
        const Column column = tableOf("1.5|2|about 4|inf|7|8|9|3|12|6").columns()[0];
        QVERIFY(column.isNumeric());
        QCOMPARE(column.strays.size(), 2U);
        QVERIFY(column.strays[0].row == 2 && column.strays[0].line == 4 && column.text(2) == "about 4");
        QVERIFY(tableOf("1.5|2|about 4", choosing(ColumnRole::Auto, {"about 4"})).columns()[0].strays.empty());
        QCOMPARE(read("0|1|2|3+|0|3+|1|3+"), "x:category=0|1|2|3+|0|3+|1|3+");
    }

    void noChangeOfTypeLosesCells() {
        QCOMPARE(read("1.10|1.1|10|2|2", choosing(ColumnRole::Category)), "x:category=1.10|1.1|10|2|2");
        QCOMPARE(tableOf("10|2|2", choosing(ColumnRole::Category)).columns()[0].coded()->levels,
                 QStringList({"2", "10"}));
        QCOMPARE(read("a|b|a", choosing(ColumnRole::Number)), "x=a|b|a");
        QVERIFY(tableOf("1|5", choosing(ColumnRole::Ignore)).columns()[0].ignored);
    }

    void identifiers() {
        QCOMPARE(read("7|8|9"), "x#=7|8|9");
        QCOMPARE(read("7|8|10"), "x=7|8|10");
        QCOMPARE(read("4000000000007|4000000000001|4000000000004"), "x#=4000000000007|4000000000001|4000000000004");
        QCOMPARE(read("4000000000007|4000000000001|4000000000007"), "x=4000000000007|4000000000001|4000000000007");
        QCOMPARE(read("12345678901234567891|12345678901234567890|12345678901234567895"),
                 "x#=12345678901234567891|12345678901234567890|12345678901234567895");
        QCOMPARE(read("P1|P7|P3"), "x:category#=P1|P7|P3");
        QCOMPARE(read("=\"007\"|02208|007"), "x=007|02208|007");
        QCOMPARE(tableOf("007|02208|007").columns()[0].value(1), 2208.0);
        QCOMPARE(describe(readBytes(",Unnamed: 0.1,Unnamed: 0,x\n0,4,7,1\n1,2,3,5\n")),
                 "column_1#=0|1; Unnamed: 0.1#=4|2; Unnamed: 0#=7|3; x=1|5");
    }

    void datesAndFreeText() {
        for (const char* date : {"2024-03-01",
                                 "1/3/24",
                                 "01.03.2024 14:30",
                                 "1 Mar 2024",
                                 "March 1, 2024",
                                 "Mar-24",
                                 "2024-03-01T14:30:00+01:00",
                                 "14:30",
                                 "2024-03",
                                 "2024m3",
                                 "2024Q1",
                                 "Fri, 1 Mar 2024",
                                 "Mar-01-2024",
                                 "2024-Q1",
                                 "2024 H2",
                                 "2024-W09",
                                 "14:30+01:00",
                                 "2024-02-30",
                                 "2024-03-01 14:30:00 CET",
                                 "2:30 pm"})
            QCOMPARE(read(date), QString("x:date=") + date);
        for (const char* code :
             {"1001-02", "2019-20", "2024-3", "lot 2024", "ABC-12", "1:100", "1:10 diluted", "4000m2", "2000 m2",
              "1950-H24", "2019Q77", "1950-M24", "2024m0", "2019W77", "08:00-12:00", "1:20-40"})
            QCOMPARE(read(code), QString("x:category=") + code);
        QCOMPARE(tableOf("1/3/24|2/3/24|3/3/24|4/3/24|soon").columns()[0].type, ColumnType::Date);
        QCOMPARE(tableOf("1/3/24|2/3/24|3/3/24|soon").columns()[0].type, ColumnType::Category);
        QCOMPARE(read("10-14|15-19|10-14"), "x:category=10-14|15-19|10-14");
        QCOMPARE(read("may|june|may"), "x:category=may|june|may");
        QByteArray remarks = "fine|fine";
        for (int index = 0; index < 30; ++index)
            remarks += "|remark " + QByteArray::number(index);
        QCOMPARE(tableOf(remarks).columns()[0].type, ColumnType::Text);
    }

    void accentsAndOuterSpacesMakeNoNewLevel() {
        QCOMPARE(tableOf("é| e\u0301|é\u00a0").columns()[0].coded()->levels, QStringList("é"));
    }

    void namesAreUnique() {
        const Table table = readBytes("x,x,x_2,,\"a\nb\"\n1,2,3,4,5\n");
        QCOMPARE(table.names(), QStringList({"x", "x_3", "x_2", "column_4", "a b"}));
        QCOMPARE(warningCodes(table), "renamed-column");
    }
};

CUTPOINT_SUITE(ColumnsTest)

} // namespace cutpoint::test

#include "columns_test.moc"
