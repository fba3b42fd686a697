#include "core/base/index_range.h"
#include "core/data/edits.h"
#include "core/data/generators.h"
#include "core/data/splitter.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class SplitterTest : public QObject {
    Q_OBJECT

    static LabelledRows labelled(const BinaryLabels& labels) {
        return {nullptr, indexRange(labels.size()), {labels, 2}};
    }

    static LabelledRows paintedMoons(const Recipe& recipe) {
        const TablePtr table = withEdits(std::make_shared<Table>(generate(recipe.data)), recipe.data);
        return labelRows(settleLabel(*table, {}, {}), table);
    }

private Q_SLOTS:
    void unshuffledFoldsAreThoseOfStratifiedKFold() {
        // From scikit-learn's StratifiedKFold(3) on these labels.
        const Splits splits =
            Splitter({.validation = {.shuffle = false}}).folds(labelled({1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0}), 3);
        QCOMPARE(splits[0].test, (Rows{0, 1, 2, 3}));
        QCOMPARE(splits[1].test, (Rows{4, 5, 6, 7}));
        QCOMPARE(splits[2].test, (Rows{8, 9, 10}));
        QCOMPARE(splits[1].train, (Rows{0, 1, 2, 3, 8, 9, 10}));
    }

    void everyClassIsStratified() {
        std::vector<std::uint8_t> ids(100, 2);
        std::fill_n(ids.begin(), 30, 0);
        std::fill_n(ids.begin() + 30, 10, 1);
        const LabelledRows rows{nullptr, indexRange(ids.size()), {ids, 3}};
        Splits splits = Splitter({}).folds(rows, 5);
        splits.push_back(Splitter({}).holdout(rows, 0.2));
        for (const Split& split : splits)
            QCOMPARE(rows.classes.at(split.test).counts(), (std::vector<std::size_t>{6, 2, 12}));
    }

    void unshuffledHoldoutTrainsOnTheFirstRows() {
        const Splitter splitter({.validation = {.shuffle = false}});
        QCOMPARE(splitter.holdout(labelled(BinaryLabels(768)), 0.2).train.back(), 613);
        QCOMPARE(splitter.holdout(labelled(BinaryLabels(10)), 0.9).train, Rows{0});
    }

    void shuffledSplitsAreStratified() {
        const Recipe recipe{.data = {.example = Example::Moons, .balance = 0.1}};
        const LabelledRows rows = paintedMoons(recipe);
        const Split split = Splitter(recipe).holdout(rows, 0.2);
        QCOMPARE(split.test.size(), 200);
        QCOMPARE(rows.classes.at(split.test).counts()[1], 20);
        QVERIFY(split.test != Splitter({.seed = 2}).holdout(rows, 0.2).test);
        for (const Split& fold : Splitter(recipe).folds(rows, 5))
            QCOMPARE(rows.classes.at(fold.test).counts()[1], 20);
    }

    void paintingBarelyMovesTheSplit() {
        const auto heldOut = [](const Recipe& recipe) {
            Rows rows = Splitter(recipe).holdout(paintedMoons(recipe), 0.2).test;
            for (Row& row : rows)
                row = sourceRow(recipe.data, row);
            return rows;
        };
        Recipe recipe{.data = {.example = Example::Moons}};
        const Rows before = heldOut(recipe);
        recipe.data.edits[3].erased = true;
        recipe.data.edits[1000].cells = {{"x", "0"}, {"y", "0"}, {"class", "1"}};
        Rows moved;
        std::ranges::set_symmetric_difference(before, heldOut(recipe), std::back_inserter(moved));
        QVERIFY(moved.size() <= 4);
    }

    void aRareClassLimitsTheFolds() {
        const LabelledRows rows = labelled({0, 0, 0, 0, 0, 0, 1, 1, 1});
        VERIFY_REFUSED(Splitter({}).folds(rows, 5), "has 3");
        QCOMPARE(Splitter({}).innerFolds(rows).size(), 3);
    }

    void samplesKeepARareClassAndNest() {
        BinaryLabels labels(10'000);
        labels[777] = 1;
        const Rows small = samplePositions({labels, 2}, 50);
        QVERIFY(std::ranges::binary_search(small, 777));
        QVERIFY(std::ranges::includes(samplePositions({labels, 2}, 500), small));
    }
};

CUTPOINT_SUITE(SplitterTest)

} // namespace cutpoint::test

#include "splitter_test.moc"
