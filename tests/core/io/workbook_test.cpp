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

    void cellsKeepTheirPlaces() {
        const QByteArray sheet = "<row r='4'><c r='B4' t='str'><v>a</v></c>" + word("b") + word("c") +
                                 "</row><row r='5'>" + number("1", "r='B5'") + number("7", "r='D5'") +
                                 "</row><row r='6'>" + number("8", "r='C6'") + "</row>";
        QCOMPARE(describe(readBytes(workbookOf({{"Data", sheet}}))), "a=1|; b=|8; c=7|");
        QCOMPARE(
            describe(readBytes(workbookOf({{"Data", sheet + "<mergeCell ref='B5:B6'/><mergeCell ref='D5:D6'/>"}}))),
            "a=1|1; b=|8; c=7|7");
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
