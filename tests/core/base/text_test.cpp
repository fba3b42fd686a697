#include "core/base/text.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QTextLayout>

namespace cutpoint::test {

class TextTest : public QObject {
    Q_OBJECT

    /// Whether these parts of the text are drawn from left to right.
    static bool drawnInOrder(const QString& text, const QStringList& parts) {
        QTextLayout layout(text);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        return std::ranges::is_sorted(
            parts, {}, [&](const QString& part) { return line.cursorToX(static_cast<int>(text.indexOf(part)) + 1); });
    }

private Q_SLOTS:
    void numbersReadWell() {
        QCOMPARE(formatNumber(265000.4), "265,000");
        QCOMPARE(formatNumber(0.312549), "0.3125");
        QCOMPARE(formatNumber(std::nullopt), "undefined");
        QCOMPARE(formatPercent(0.8442), "84.4%");
        QCOMPARE(formatExact(265000), "265000");
        QCOMPARE(formatExact(0.1 + 0.2).toDouble(), 0.1 + 0.2);
    }

    void rightToLeftNamesKeepTheirPlace() {
        const QString hebrew = "גיל";
        const QString arabic = "وزن";
        const QString formula = "z = 11 × %1 + 22 × %2 + 33 more";
        const QStringList order{"11", hebrew, "22", arabic, "33"};
        QVERIFY(!drawnInOrder(formula.arg(hebrew, arabic), order));
        QVERIFY(drawnInOrder(formula.arg(isolated(hebrew), isolated(arabic)), order));
        QVERIFY(drawnInOrder(quotedList({hebrew, arabic}) + ": 44 rows", {hebrew, arabic, "44"}));
        QCOMPARE(isolated("größe 身長"), "größe 身長");
    }

    void suggestsTheNearestName() {
        const QStringList names{"age", "Diabetes", "yes", "median_house_value"};
        QVERIFY(suggestion("diabetis", names).contains("Diabetes"));
        QVERIFY(suggestion("yse", names).contains("yes"));
        QVERIFY(suggestion("house", names).contains("median_house_value"));
        QCOMPARE(suggestion("city", names), "");
    }
};

CUTPOINT_SUITE(TextTest)

} // namespace cutpoint::test

#include "text_test.moc"
