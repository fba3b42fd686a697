#include "core/base/files.h"
#include "core/output/xlsx.h"
#include "core/pipeline/sources.h"
#include "tests/support/suite.h"
#include "ui/export/table_files.h"

#include <QTest>
#include <QTextDocument>
#include <QTextTable>

namespace cutpoint::test {
namespace {

Sheet awkwardSheet() {
    return {{"Name", "Share", "Count"},
            {{{"=1+1"}, {"74.7%", 0.74675}, {"45 (30.2%)", 45}},
             {{"007"}, {"-2.5%", -0.025}, {"3 (1.0%)", 3}},
             {{"  <b>a & é</b>"}, {"12.0%", 0.12}}}};
}

TablePtr tableIn(const QString& path) {
    return std::make_shared<const Table>(loadTable({.file = path}, {}));
}

} // namespace

class TableFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plainTextRunsNoFormula() {
        QCOMPARE(toTabbedText(awkwardSheet()), "Name\tShare\tCount\n"
                                               "'=1+1\t74.7%\t45 (30.2%)\n"
                                               "007\t-2.5%\t3 (1.0%)\n"
                                               "  <b>a & é</b>\t12.0%\t\n");
        QCOMPARE(toTabbedText({{"a\t=1"}, {{{"\"=2\""}}}}), "a =1\n\"\"\"=2\"\"\"\n");
    }

    void htmlIsATableOfTheSameText() {
        const QString html = toPastableHtml({{}, awkwardSheet(), "p < 0.05"});
        QTextDocument document;
        document.setHtml(html);
        const auto* table = qobject_cast<QTextTable*>(document.rootFrame()->childFrames().value(0));
        QVERIFY(table && table->rows() == 4 && table->columns() == 3);
        QCOMPARE(table->cellAt(3, 0).firstCursorPosition().block().text(), "\u00a0\u00a0<b>a & é</b>");
        QVERIFY(document.toPlainText().trimmed().endsWith("p < 0.05"));
        QVERIFY(html.contains("@\">007<") && html.contains("@\">=1+1<") && !html.contains("@\">74.7%<"));
    }

    void aReportsDecimalsLineUp() {
        const QString html = toHtmlTable({{"Weight"}, {{{"-1.5", -1.5}}, {{"0.125", 0.125}}, {{"12", 12}}}});
        for (const char* cell : {">-1.5~~~~<", ">0.125<", ">12~~~~~~~<"})
            QVERIFY2(html.contains(QString(cell).replace('~', QChar::Nbsp)), cell);
    }

    void aCellOfTwoNumbersKeepsBoth() {
        QVERIFY(toCsv(awkwardSheet()).contains("'=1+1,0.74675,45 (30.2%)\n"));
        QCOMPARE(numberForFiles({"< 0.001", 1e-7}), 1e-7);
        QCOMPARE(numberForFiles({.text = "2.5 (1.1 to 5.6)", .number = 2.5, .interval = Interval{1.1, 5.6}}), 2.5);
    }

    void aWorkbookReadsBack() {
        Sheet sheet = awkwardSheet();
        sheet.rows[2] = {{"<b>a & é</b> _x0041_ \x01."}, {"12.0%", 0.12}, {"none"}};
        const TablePtr table = tableIn(scratchFile("book.xlsx", toXlsx(std::array{TitledSheet{"a/b: [c]", sheet}})));
        QCOMPARE(table->names(), sheet.headers);
        for (Row row = 0; row < 3; ++row) {
            QCOMPARE(table->column("Name").text(row), sheet.rows[row][0].text);
            QCOMPARE(table->column("Share").value(row), sheet.rows[row][1].number);
            QCOMPARE(table->column("Count").text(row), sheet.rows[row][2].text);
        }
    }

    void whatAWorksheetCannotHoldIsRefused() {
        VERIFY_REFUSED(toXlsx(std::array{TitledSheet{"Wide", {QStringList(16385, "x")}}}), "Save it as CSV");
        VERIFY_REFUSED(toXlsx(std::array{TitledSheet{"Long", {{QString(40000, 'x')}}}}), "longer than a worksheet");
    }

    void rowsKeepTheirLeadingZeros() {
        const TablePtr table = tableIn(scratchFile("codes.csv", "zip,dose\n00501,1.25\n02134,2\n90210,3\n"));
        const Plate plate{{table}, {}, {{"data"}}};
        for (const TableFormat format : {TableFormat::Csv, TableFormat::Xlsx}) {
            const QString path = scratchPath("codes-out." + suffixOf(format));
            writeTables(plate, path, format, {});
            QCOMPARE(tableIn(path)->column("zip").text(0), "00501");
        }
        writeRowsFile(std::array{CsvRows{*table, {2}}, CsvRows{*table, {1, 0}}}, scratchPath("rows.xlsx"), {});
        const TablePtr rows = tableIn(scratchPath("rows.xlsx"));
        QCOMPARE(rows->column("zip").text(1), "02134");
        QCOMPARE(rows->column("dose").value(2), 1.25);
    }
};

CUTPOINT_SUITE(TableFilesTest)

} // namespace cutpoint::test

#include "tables_test.moc"
