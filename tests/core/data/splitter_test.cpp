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
        return {nullptr, Table({}, labels.size()).allRows(), labels};
    }

    static LabelledRows paintedMoons(const Recipe& recipe) {
        const TablePtr table = withEdits(std::make_shared<Table>(generate(recipe.data)), recipe.data);
        return labelRows(settleLabel(*table, {}, {}), table);
    }

private Q_SLOTS:
    void unshuffledFoldsAreThoseOfStratifiedKFold() {
        // From scikit-learn's StratifiedKFold(3) on these labels.
        const Folding folding =
            Splitter({.validation = {.shuffle = false}}).folds(labelled({1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0}), 3);
        QCOMPARE(folding.foldOf, (std::vector{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2}));
    }

    void unshuffledHoldoutTrainsOnTheFirstRows() {
        const Splitter splitter({.validation = {.shuffle = false}});
        QCOMPARE(splitter.holdout(labelled(BinaryLabels(768)), 0.2).train.rows.back(), 613);
        QCOMPARE(splitter.holdout(labelled(BinaryLabels(10)), 0.9).train.rows, Rows{0});
    }

    void shuffledSplitsAreStratified() {
        const Recipe recipe{.data = {.example = Example::Moons, .balance = 0.1}};
        const LabelledRows rows = paintedMoons(recipe);
        const Split split = Splitter(recipe).holdout(rows, 0.2);
        QCOMPARE(split.test.rows.size(), 200);
        QCOMPARE(split.test.positives(), 20);
        QVERIFY(split.test.rows != Splitter({.seed = 2}).holdout(rows, 0.2).test.rows);
        const Folding folding = Splitter(recipe).folds(rows, 5);
        for (int fold = 0; fold < 5; ++fold)
            QCOMPARE(folding.split(rows, fold).test.positives(), 20);
    }

    void paintingBarelyMovesTheSplit() {
        const auto heldOut = [](const Recipe& recipe) {
            Rows rows = Splitter(recipe).holdout(paintedMoons(recipe), 0.2).test.rows;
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
        QCOMPARE(Splitter({}).innerFolds(rows).count, 3);
    }

    void samplesKeepARareClassAndNest() {
        BinaryLabels labels(10'000);
        labels[777] = 1;
        const Rows small = samplePositions(labels, 50);
        QVERIFY(std::ranges::binary_search(small, 777));
        QVERIFY(std::ranges::includes(samplePositions(labels, 500), small));
    }
};

CUTPOINT_SUITE(SplitterTest)

} // namespace cutpoint::test

#include "splitter_test.moc"
