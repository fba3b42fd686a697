#include "core/data/generators.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class GeneratorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void generatorsFollowSizeBalanceAndSeed() {
        using enum Example;
        for (const Example example : {Students, Clouds, Moons, Circles, Xor, Spirals}) {
            DataSource source{.example = example, .rows = 200, .balance = 0.25};
            const Table table = generate(source);
            QCOMPARE(cellsOf(table, table.ownLabel).count("1"), 50);
            const QString first = table.names().front();
            QCOMPARE(cellsOf(generate(source), first), cellsOf(table, first));
            source.seed = 2;
            QVERIFY(cellsOf(generate(source), first) != cellsOf(table, first));
        }
    }

    void studentsWithoutNoiseFollowTheirRule() {
        const Table table = generate({.example = Example::Students, .noise = 0});
        for (const Row row : table.allRows()) {
            const double work = table.column("hours_of_work").value(row);
            const double sleep = table.column("hours_of_sleep").value(row);
            QCOMPARE(table.column("passed").text(row) == "0", sleep < 5 || work < 4 || sleep + work < 11);
        }
    }
};

CUTPOINT_SUITE(GeneratorsTest)

} // namespace cutpoint::test

#include "generators_test.moc"
