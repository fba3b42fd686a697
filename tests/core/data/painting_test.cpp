#include "core/data/edits.h"
#include "core/data/generators.h"
#include "core/data/label.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class PaintingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editsReachEveryKindOfColumnAndSpareTheSource() {
        const TablePtr source = tableOf(3, {numberColumn("x", {1, 2, 3}), categoryColumn("c", {"a", "b", "a"}),
                                            sparseColumn("s", {7, 0, 9}), pixelColumns({4, 5, 6}, 1).front()});
        const DataSource edits{.edits = {{0, {true}}, {2, {false, {{"x", "30"}}}}, {3, {false, {{"c", "new"}}}}}};
        const TablePtr painted = withEdits(source, edits);
        QCOMPARE(cellsOf(*painted, "x"), (QStringList{"2", "30", ""}));
        QCOMPARE(cellsOf(*painted, "c"), (QStringList{"b", "a", "new"}));
        QCOMPARE(cellsOf(*painted, "s"), (QStringList{"0", "9", "0"}));
        QCOMPARE(cellsOf(*painted, "p0"), (QStringList{"5", "6", "0"}));
        for (const TablePtr& table : {painted, source}) {
            QCOMPARE(beforePainting(table), source);
            QCOMPARE(&beforePainting(*table), source.get());
        }
        QCOMPARE(cellsOf(*source, "x"), (QStringList{"1", "2", "3"}));
    }

    void rowsMapBackToTheSource() {
        const Rows erased{0, 1, 4};
        QCOMPARE((Rows{sourceRow(erased, 0), sourceRow(erased, 1), sourceRow(erased, 2)}), (Rows{2, 3, 5}));
    }

    void editsOfOtherDataAreRefused() {
        const TablePtr source = tableOf(1, {numberColumn("x", {1})});
        VERIFY_REFUSED(withEdits(source, {.edits = {{4'000'000'000, {}}}}), "more rows");
        VERIFY_REFUSED(withEdits(source, {.edits = {{0, {false, {{"z", "1"}}}}}}), "no column");
        VERIFY_REFUSED(withEdits(source, {.edits = {{0, {false, {{"x", "one"}}}}}}), "no number");
    }

    void editsFollowTheirRowsWhenTheSourceChanges() {
        const auto tableWith = [](const std::vector<double>& values) {
            return tableOf(values.size(), {numberColumn("x", values)});
        };
        const DataSource painted = withPlacedEdits(
            {.edits = {{0, {true}}, {2, {false, {{"x", "30"}}}}, {3, {false, {{"x", "99"}}}}}}, *tableWith({1, 2, 3}));
        const std::tuple<std::vector<double>, QString, bool> cases[] = {{{1, 2, 3, 4, 5}, "2 30 4 5 99", false},
                                                                        {{0, 1, 2, 3}, "0 2 30 99", false},
                                                                        {{3, 2, 1}, "30 2 99", false},
                                                                        {{1, 1, 2, 3}, "1 2 30 99", false},
                                                                        {{7, 2, 8}, "7 2 8 99", true},
                                                                        {{3}, "30 99", true},
                                                                        {{}, "99", true}};
        for (const auto& [values, wanted, warns] : cases) {
            const TablePtr table = withEdits(tableWith(values), painted);
            QCOMPARE(cellsOf(*table, "x").join(' '), wanted);
            QCOMPARE(table->warnings.size(), warns ? 1U : 0U);
        }
    }

    void editsStayWhenAColumnIsReadDifferently() {
        DataSource painted = withPlacedEdits({.edits = {{0, {true}}}},
                                             *tableOf(2, {numberColumn("x", {0, 5}), numberColumn("y", {1, 2})}));
        painted.columns["x"].missing = {"0"};
        const TablePtr reread = tableOf(2, {numberColumn("x", {std::nan(""), 5}), categoryColumn("y", {"1.0", "2.0"}),
                                            numberColumn("new", {8, 9})});
        QCOMPARE(cellsOf(*withEdits(reread, painted), "new"), QStringList{"9"});
    }

    void anEmptyCanvasHasALabel() {
        const Label label = settleLabel(generate({.example = Example::Canvas}), {}, {});
        QCOMPARE(label.positiveCell + label.negativeCell, "10");
    }
};

CUTPOINT_SUITE(PaintingTest)

} // namespace cutpoint::test

#include "painting_test.moc"
