#include "tests/core/io/samples.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class WorkbookTest : public QObject {
    Q_OBJECT

    static QByteArray word(const QByteArray& text) { return "<c t='inlineStr'><is><t>" + text + "</t></is></c>"; }
    static QByteArray number(const QByteArray& value, const QByteArray& attributes = {}) {
        return "<c " + attributes + "><v>" + value + "</v></c>";
    }
    static QByteArray row(const QByteArray& cells) { return "<row>" + cells + "</row>"; }
    /// Column "x" holds the cells, one in each row.
    static QByteArray sheetOf(const QByteArrayList& cells) {
        QByteArray sheet = row(word("y") + word("x"));
        for (const QByteArray& cell : cells)
            sheet += row(number("0") + cell);
        return sheet;
    }
    static QString read(const QByteArrayList& cells, const QByteArray& shared = {}) {
        return describe(readBytes(workbookOf({{"Data", sheetOf(cells)}}, shared))).section("; ", 1);
    }

private Q_SLOTS:
    void strings() {
        const QByteArray shared =
            "<si><t>a &amp; b</t></si><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウ</t></rPh></si>";
        QCOMPARE(read({number("1", "t='s'"), number("0", "t='s'"), word("a_x0020_&amp; b")}, shared),
                 "x:category=東京|a & b|a & b");
        VERIFY_REFUSED(read({number("2", "t='s'")}, shared), "damaged");
    }

    void numbersFormulasAndErrors() {
        QCOMPARE(read({number("5.5499999999999998"), "<c><f>1+1</f><v>2</v></c>", number("#REF!", "t='e'"), "<c/>",
                       number("3", "s='3'")}),
                 "x=5.55|2|||3");
        QCOMPARE(read({number("1.234"), word("2,5")}), "x=1.234|2.5");
        QCOMPARE(read({word("1.234"), word("2,5"), number("7")}), "x=1234|2.5|7");
        QCOMPARE(read({number("1", "t='b'"), number("0", "t='b'")}), "x:category=TRUE|FALSE");
        VERIFY_REFUSED(read({"<c><f>1+1</f><v/></c>"}), "line 2: a formula has no stored result");
    }

    void dates() {
        QCOMPARE(read({number("45352", "s='1'"), number("45352.75", "s='2'")}),
                 "x:date=2024-03-01|2024-03-01 18:00:00");
    }

    void durationsAreSeconds() {
        QCOMPARE(read({number("1.5", "s='4'"), number("0.009027777777777777", "s='5'"), number("1.0E-3", "s='6'")}),
                 "x=129600|780|86.4");
    }

    void zerosThatStandInForResultsAreRefused() {
        const auto readAwaiting = [](const QByteArray& sheet) {
            return describe(readBytes(workbookOf({{"Data", sheet}}, {}, "<calcPr fullCalcOnLoad='1'/>")));
        };
        const QByteArray zero = "<c><f>A2*2</f><v>0</v></c>";
        VERIFY_REFUSED(readAwaiting(sheetOf({zero, zero})), "line 2: a formula has no stored result");
        QCOMPARE(readAwaiting(sheetOf({zero, "<c><f>A2*2</f><v>4</v></c>"})), "y=0|0; x=0|4");
        QCOMPARE(read({zero, zero}), "x=0|0");
        for (const QByteArray& sum : {zero, QByteArray("<c><f>SUM(B2:B3)</f><v/></c>")})
            QCOMPARE(readAwaiting(sheetOf({number("5"), number("2")}) + row(word("Total") + sum)), "y=0|0; x=5|2");
    }

    void aCellThatHoldsAHashIsNoComment() {
        const QByteArray sheet = row(word("#") + word("x")) + row(word("# 1") + number("5")) +
                                 row(word("p2") + number("3")) + row(word("#") + number("8"));
        QCOMPARE(describe(readBytes(workbookOf({{"Data", sheet}}))), "#:category#=# 1|p2|#; x=5|3|8");
    }

    void thePackageNamesItsWorkbook() {
        const auto linkTo = [](const QByteArray& kind, const QByteArray& target) -> QByteArray {
            return "<Relationships><Relationship Id='a' Type='x/" + kind + "' Target='" + target +
                   "'/></Relationships>";
        };
        const QByteArray book = zipOf({{"_rels/.rels", linkTo("officeDocument", "/a/b.xml")},
                                       {"a/b.xml", "<workbook><sheet name='Data' r:id='a'/></workbook>"},
                                       {"a/_rels/b.xml.rels", linkTo("worksheet", "../c.xml")},
                                       {"c.xml", "<worksheet>" + sheetOf({number("2")}) + "</worksheet>"}});
        QCOMPARE(describe(readBytes(book)), "y=0; x=2");
        VERIFY_REFUSED(readBytes(zipOf({{"_rels/.rels", linkTo("officeDocument", "ppt/presentation.xml")}})),
                       "kind of document");
    }

    void sheetsWithinAZipCanBeChosen() {
        const QByteArray book = workbookOf({{"a.xlsx", sheetOf({number("2")})}, {"b.xlsx", sheetOf({number("3")})}});
        QCOMPARE(describe(readBytes(book, {.sheet = "b.xlsx"})), "y=0; x=3");
        QCOMPARE(describe(readBytes(zipOf({{"book.xlsx", book}}), {.sheet = "b.xlsx"})), "y=0; x=3");
        const QByteArray zip = zipOf({{"book.xlsx", book}, {"other.csv", "a,b\n1,2\n"}});
        QCOMPARE(describe(readBytes(zip, {.sheet = "book.xlsx"})), "y=0; x=2");
        QCOMPARE(describe(readBytes(zip, {.sheet = "book.xlsx/b.xlsx"})), "y=0; x=3");
        QCOMPARE(remedyKey(zip, {.sheet = "other.csv/b.xlsx"}), "data.sheet");
    }

    void cellsKeepTheirPlaces() {
        const QByteArray sheet = "<row r='4'><c r='B4' t='str'><v>a</v></c>" + word("b") + word("c") +
                                 "</row><row r='5'>" + number("1", "r='B5'") + number("7", "r='D5'") +
                                 "</row><row r='6'>" + number("8", "r='C6'") + "</row>";
        QCOMPARE(describe(readBytes(workbookOf({{"Data", sheet}}))), "a=1|; b=|8; c=7|");
        QCOMPARE(
            describe(readBytes(workbookOf({{"Data", sheet + "<mergeCell ref='B5:B6'/><mergeCell ref='D5:D6'/>"}}))),
            "a=1|1; b=|8; c=7|7");
        QCOMPARE(describe(readBytes(workbookOf({{"Data", sheet + "<mergeCell ref='D5:E6'/>"}}))), "a=1|; b=|8; c=7|7");
    }

    void choiceOfSheet() {
        const QByteArray book = workbookOf({{"Cover", row(word("Hello"))},
                                            {".Old", sheetOf({number("1")})},
                                            {"Train", sheetOf({number("2")})},
                                            {"Test", sheetOf({number("3")})}});
        QCOMPARE(describe(readBytes(book)), "y=0; x=2");
        QCOMPARE(warningCodes(readBytes(book)), "chosen-sheet");
        QCOMPARE(describe(readBytes(book, {.sheet = "test"})), "y=0; x=3");
        QCOMPARE(remedyKey(book, {.sheet = "Other"}), "data.sheet");
    }
};

CUTPOINT_SUITE(WorkbookTest)

} // namespace cutpoint::test

#include "workbook_test.moc"
