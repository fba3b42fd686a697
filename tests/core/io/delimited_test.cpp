#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class DelimitedTest : public QObject {
    Q_OBJECT

    static void add(const char* name, const QByteArray& text, const QString& warnings = {}) {
        QTest::newRow(name) << text << warnings;
    }

private Q_SLOTS:
    void everyFormGivesTheCleanTable_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("warnings");
        const QByteArray header = "site,dose,age\n";
        const QByteArray rows = "a,5.5,48\nb,-6.25,40\na,1200,27\nb,2,56\n";
        const QByteArray clean = header + rows;
        const auto with = [&](const char* before, const char* after) {
            return QByteArray(clean).replace(before, after);
        };
        add("clean", clean);
        add("no last line end", clean.chopped(1));
        add("CR LF", with("\n", "\r\n"));
        add("CR", with("\n", "\r"));
        add("CR CR LF", with("\n", "\r\r\n"));
        add("byte-order mark and Ctrl+Z", "\xef\xbb\xbf" + clean + "\x1a");
        add("tabs", with(",", "\t"));
        add("bars", with(",", " | "));
        add("aligned", with(",", "  \t ").replace("\n", " \n  "));
        add("space after comma", with(",", ", "));
        add("sep line", "sep=:\n" + with(",", ":"));
        add("decimal comma", with(",", ";").replace('.', ',').replace("1200", "1.200"));
        add("aligned decimal comma", with(",", "  ").replace('.', ','));
        add("quoted decimal comma", with("5.5", "\"5,5\"").replace("-6.25", "\"-6,25\""));
        add("thousands", with("1200", "\"1,200\""));
        add("all quoted", '"' + with(",", "\",\"").replace("\n", "\"\n\"").chopped(1));
        add("single quotes", with("a,", "'a',").replace("48", "'48'"));
        add("separators at the ends", with("\n", ",,\n"));
        add("separators after rows only", header + QByteArray(rows).replace("\n", ",\n"));
        add("empty rows", with("\n", "\n\n,,\n \n"));
        add("comments", "# one, two\n" + with("a,1200", "# a, b, c\n#note\na,1200"));
        add("NumPy header", "# " + clean);
        add("joined files", with("a,1200", "site,dose,age\na,1200"));
        add("title", "Doses, by site\n\n" + clean, "skipped-lines");
        add("padded title", "Doses,,\nYear,2024,\n,,\n" + clean, "skipped-lines");
        add("two-row header", "Where,What,\n" + clean, "skipped-lines");
        add("units", header + ",mg,years\n" + rows, "units-row");
        add("footnotes", clean + "\nSource: a survey\nSee also,,\n", "skipped-lines");
        add("side note", with("\n", ",,\n").replace("48,,", "48,,check this"), "skipped-cells");
        add("total", clean + "Total,1201.25,171\n", "totals-row");
        add("total first", header + "All,1201.25,171\n" + rows, "totals-row");
        add("total without a word", clean + ",1201.25,171\n", "totals-row");
        add("means", clean + "Mean,300.3,42.75\nSD,600,12\n", "totals-row");
        add("maxima", clean + "Max,1200,56\n", "totals-row");
        add("subtotals", with("a,1200", "Subtotal,-0.75,88\na,1200") + "Subtotal,1202,83\nGrand total,1201.25,171\n",
            "totals-row");
    }

    void everyFormGivesTheCleanTable() {
        QFETCH(const QByteArray, text);
        const Table table = readBytes(text);
        QCOMPARE(describe(table), "site:category=a|b|a|b; dose=5.5|-6.25|1200|2; age=48|40|27|56");
        QTEST(warningCodes(table), "warnings");
    }

    void aKnownColumnOnItsOwnIsNotSplit() {
        const DataSource known{.columns = {{"x", {}}}};
        QCOMPARE(describe(readBytes("x\n1,5\n2,25\n", known)), "x=1.5|2.25");
        QCOMPARE(describe(readBytes("x\nNew York\nSan José\n", known)), "x:category=New York|San José");
        QCOMPARE(describe(readBytes("x\n1.234\n", known)), "x=1.234");
        QCOMPARE(describe(readBytes("X\nx,y\n1,5\n4,2\n", known)), "x=1|4; y=5|2");
    }

    void rowsThatOnlyLookSpecialAreKept() {
        QCOMPARE(describe(readBytes("name,age\nAnn,61\nMax,40\n")), "name:category=Ann|Max; age=61|40");
        QCOMPARE(describe(readBytes("knee,age\npartial,61\ntotal,70\npartial,55\ntotal,66\n")),
                 "knee:category=partial|total|partial|total; age=61|70|55|66");
        QCOMPARE(describe(readBytes("colour,n\n#ff0000,4\n#N/A,7\n#ff0000,1\n")),
                 "colour:category=#ff0000||#ff0000; n=4|7|1");
        QCOMPARE(describe(readBytes("dose,ill\nlow,yes\n4,no\n9,yes\n2,no\n")),
                 "dose=low|4|9|2; ill:category=yes|no|yes|no");
        QCOMPARE(readBytes(",yes\n1.5,no\n2.5,yes\n3.5,no\n,yes\n").rowCount(), 5U);
        QCOMPARE(readBytes("a,b\n1,0\n0,0\n0,1\n0,0\n1,1\n").rowCount(), 5U);
    }

    void aCellThatHoldsAHashIsNoComment() {
        QCOMPARE(describe(readBytes("s,x\n\"#\",1\n*,5\n#,2\n# 4,8\n")), "s:category=#|*|#|# 4; x=1|5|2|8");
        QCOMPARE(describe(readBytes("s\till\n#\tyes\n*\tno\n# 4\tno\n*\tyes\n")),
                 "s:category=#|*|# 4|*; ill:category=yes|no|no|yes");
        QCOMPARE(describe(readBytes("x,y\n7,1\n#,5\n3,2\n9,8\n")), "x=7|#|3|9; y=1|5|2|8");
    }

    void commentsAsWideAsTheTableAreStillComments() {
        const QString wanted = "x=7|3|9; y=1|2|8";
        QCOMPARE(describe(readBytes("x,y\n7,1\n# 4,5\n3,2\n# by Ann, in May\n9,8\n")), wanted);
        QCOMPARE(describe(readBytes("x y\n7 1\n# 2024\n3 2\n9 8\n")), wanted);
        QCOMPARE(readBytes("g,y\na,1\n# a,5\nb,2\na,8\n").rowCount(), 3U);
        QCOMPARE(readBytes("g,ill\na,no\n# by Ann, in May\nb,no\na,yes\n").rowCount(), 3U);
    }

    void questionsUnderTheNamesAreLeftOut() {
        const QByteArray answers = QByteArray("Agree,Female,No\nNeutral,Male,Yes\n").repeated(10);
        const QByteArray questions = "Q1,Gender,Q3\nI sleep well.,Gender,Did you renew?\n";
        const QString wanted = describe(readBytes("Q1,Gender,Q3\n" + answers));
        QCOMPARE(describe(readBytes(questions + answers)), wanted);
        QCOMPARE(warningCodes(readBytes(questions + "{id 1},{id 2},{id 3}\n" + answers)), "units-row units-row");
        QCOMPARE(readBytes(questions + answers + questions + answers).rowCount(), 40U);
        QCOMPARE(describe(readBytes("Age,Done\nAge in years,Done\n{id 1},{id 2}\n30,True\n41,True\n25,False\n")),
                 "Age=30|41|25; Done:category=True|True|False");
        // Rare answers in the first row are answers.
        QCOMPARE(readBytes("Q1,Q2,Q3\nDisagree,Other,No\n" + answers).rowCount(), 21U);
    }

    void wavelengthsAreNames() {
        const QByteArray rows = QByteArray("0.5,0.3,0.7,0.1,case\n0.4,0.6,0.2,0.9,control\n").repeated(8);
        for (const QByteArray names : {"400,450,500,550,sick", "1100.5,900,720,650,sick", "550,400,450,500,sick"})
            QCOMPARE(readBytes(names + '\n' + rows).names().join(','), QString::fromUtf8(names));
        for (const QByteArray row : {"0.1,0.2,0.3,0.4,case\n", "0.4,0.2,0.3,0.5,unsure\n", "400,450,500,550,case\n"})
            QCOMPARE(readBytes(row + rows).rowCount(), 17U);
    }

    void rowsMayEndBeforeAnEmptyNote() {
        const QByteArray text = "age,ill,note\n71,no,recheck\n58,yes\n50,yes\n36,no\n";
        QCOMPARE(describe(readBytes(text)), "age=71|58|50|36; ill:category=no|yes|yes|no; note:category=recheck|||");
        QCOMPARE(warningCodes(readBytes(text)), "short-rows");
        QCOMPARE(readBytes("age,ill,note\n" + QByteArray("58,1\n").repeated(900) + "3,0,late\n").rowCount(), 901U);

        VERIFY_REFUSED(readBytes(text + "44,recheck\n"), "2 fields");
        VERIFY_REFUSED(readBytes("a,b,c\n1,2,3\n4,5\n6,7\n8,9,1\n"), "line 3");
        VERIFY_REFUSED(readBytes("weight, kg,ill\n60,no\n70,yes\n80,no\n"), "2 fields");
        VERIFY_REFUSED(readBytes("a,b,ill\n1,2,no\n4,5,yes\n6,7"), "line 4");
    }

    void quotesKeepWhatIsWithinThem() {
        QCOMPARE(describe(readBytes("a,b\n\"x,\ny\",1\n\"say \"\"hi\"\"\",5\n5\" disk,2\n\"Big\" Joe,2\n")),
                 "a:category#=x,\ny|say \"hi\"|5\" disk|\"Big\" Joe; b=1|5|2|2");
        QCOMPARE(describe(readBytes("a,b\n'x, y',1\n'z',5\n")), "a:category=x, y|z; b=1|5");
    }

    void headersAreToldFromData() {
        QCOMPARE(describe(readBytes("7,NA,x\n3,2.5,x\n5,1.5,y\n")),
                 "column_1=7|3|5; column_2=|2.5|1.5; column_3:category=x|x|y");
        QCOMPARE(readBytes("y,n\nn,n\ny,y\n").rowCount(), 3U);
        QCOMPARE(readBytes("smokes,ill\nn,n\ny,y\n").names(), QStringList({"smokes", "ill"}));
        QCOMPARE(readBytes("0,1,2\n5.5,3,1\n2.5,9,0\n").names(), QStringList({"0", "1", "2"}));
        QCOMPARE(readBytes("ill,2019,2020\n1,3,1\n0,9,0\n").names(), QStringList({"ill", "2019", "2020"}));
        QCOMPARE(readBytes("kind,2019,2020\na,3,1\nb,9,0\n").names(), QStringList({"kind", "2019", "2020"}));
        QCOMPARE(describe(readBytes("\"x\" \"y\"\n\"7\" 1 0\n\"3\" 5 1\n")), "column_1#=7|3; x=1|5; y=0|1");
        QCOMPARE(readBytes("0,1,2\n5,3,1\n0,1,2\n").rowCount(), 2U);
        VERIFY_REFUSED(readBytes("dose,age\n5.5,48,1\n6.1,40,0\n"), "3 fields");
        QCOMPARE(remedyKey("oops,7\n1,3\n2,9\n5,4\n"), "data.header");
    }

    void overridesWin() {
        QCOMPARE(describe(readBytes("1,2\n3,4\n", {.header = true})), "1=3; 2=4");
        QCOMPARE(readBytes("a,b\n3,4\n5,9\n", {.header = false}).rowCount(), 3U);
        QCOMPARE(describe(readBytes("\"open\nx,y\na,b\n3,4\n", {.skip = 2})), "a=3; b=4");
        QCOMPARE(describe(readBytes("a:b\n3:4\n", {.separator = ":"})), "a=3; b=4");
        QCOMPARE(remedyKey("a,b\n1,2\n", {.separator = "ab"}), "data.separator");
        QCOMPARE(remedyKey("a,b\n1,2\n", {.skip = 9}), "data.skip");
    }

    void findingsSayWhatWasGuessed() {
        Findings found;
        readTable({.file = input("european.csv")}, Job(), found);
        QCOMPARE(found.encoding + found.separator + found.decimal, "UTF-8;,");
        QVERIFY(found.header == true && found.skip == 0);
    }

    void faultsAreNamedByLine() {
        VERIFY_REFUSED(readTable({.file = input("ragged.csv")}, Job()), "line 17");
        VERIFY_REFUSED(readBytes("a,b,c\n\"x\ny\",1,2\nz,1,2\nz,1\nz,3,4\n"), "line 5");
        VERIFY_REFUSED(readBytes("a,b\n1,2\n\"3,4\n5,6\n"), "line 3");
        VERIFY_REFUSED(readBytes("a,b\nw,2\n\"x,4\n\"y,6\nz,1\n"), "line 3");
        VERIFY_REFUSED(readBytes("a,b\n"), "no rows");
        const QByteArray many = QByteArray("1,2\n").repeated(400'000);
        VERIFY_REFUSED(readBytes("a,b\n" + many + "1,2,3\n" + many + "1\n" + many), "line 400002");
    }

    void encodingsAreNeverGuessed() {
        QCOMPARE(remedyKey("dur\xe9"
                           "e,b\n1,2\n"),
                 "data.encoding");
        QCOMPARE(readBytes("caf\xe9,b\n1,2\n", {.encoding = "windows-1252"}).names()[0], "café");
        QCOMPARE(readBytes("\xb0\xe6,b\n1,2\n", {.encoding = "windows-949"}).names()[0], "경");
        QCOMPARE(remedyKey("\x81 ,b\n1,2\n", {.encoding = "Shift_JIS"}), "data.encoding");
        QCOMPARE(remedyKey("a,b\n1,2\n", {.encoding = "klingon"}), "data.encoding");
        // Letters of several bytes lie across the pieces in which the text is checked.
        QCOMPARE(readBytes("a,b\n" + QByteArray("日本語日本語,1\n").repeated(160'000)).rowCount(), 160'000U);
    }

    void limitsAreStated() {
        VERIFY_REFUSED(readBytes("a,b\nx,1\n" + QByteArray(1'000'001, 'x') + ",2\n"), "limit of 1 MB");
        VERIFY_REFUSED(readBytes(QByteArray("1,").repeated(1'000'001)), "1,000,000 columns");
    }

    void cancellingStopsIt() {
        Job job;
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTable({.file = input("clean.csv")}, job));
    }
};

CUTPOINT_SUITE(DelimitedTest)

} // namespace cutpoint::test

#include "delimited_test.moc"
