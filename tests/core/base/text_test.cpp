#include "core/base/text.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void numbersReadWell() {
        QCOMPARE(formatNumber(265000.4), "265,000");
        QCOMPARE(formatNumber(0.312549), "0.3125");
        QCOMPARE(formatNumber(std::nullopt), "undefined");
        QCOMPARE(formatPercent(0.8442), "84.4%");
        QCOMPARE(formatExact(265000), "265000");
        QCOMPARE(formatExact(0.1 + 0.2).toDouble(), 0.1 + 0.2);
    }

    void suggestsTheNearestName() { QVERIFY(suggestion("diabetis", {"age", "Diabetes", "bmi"}).contains("Diabetes")); }
};

CUTPOINT_SUITE(TextTest)

} // namespace cutpoint::test

#include "text_test.moc"
