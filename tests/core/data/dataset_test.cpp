#include "core/base/index_range.h"
#include "core/data/dataset.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class DatasetTest : public QObject {
    Q_OBJECT

    static QString positiveOf(const QStringList& cells) {
        const TablePtr table = tableOf(cells.size(), {categoryColumn("y", cells)});
        return settleLabel(*table, table->allRows(), {}).positiveName;
    }

    static TablePtr counting(std::size_t rows) {
        const std::vector<double> values = indexRange<double>(rows);
        return tableOf(rows, {numberColumn("x", values), numberColumn("value", values)});
    }

    static Recipe unvalidated() { return {.validation = {.kind = ValidationKind::None}}; }

private Q_SLOTS:
    void theClassThatMeansYesIsPositiveElseTheRarer() {
        QCOMPARE(positiveOf({"1", "1", "1", "-1"}), "1");
        QCOMPARE(positiveOf({"TRUE", "TRUE", "FALSE"}), "TRUE");
        QCOMPARE(positiveOf({"Y", "Y", "N"}), "Y");
        QCOMPARE(positiveOf({"T", "T", "F"}), "T");
        QCOMPARE(positiveOf({"1", "1", "2"}), "2");
        QCOMPARE(positiveOf({"bad", "good", "good"}), "bad");
    }

    void spellingsAreOneValue() {
        const TablePtr table = tableOf(6, {categoryColumn("y", {"1", "1.0", " 1", "No", "no ", ""})});
        QCOMPARE(labelValues(table->column("y"), 6).size(), 2);
        const LabelledRows rows = labelRows(settleLabel(*table, table->allRows(), {.positive = {"1.00"}}), table);
        QCOMPARE(rows.classes.againstRest(1), (BinaryLabels{1, 1, 1, 0, 0}));
    }

    void widthAndSpacingMakeNoNewClass() {
        const Column column = categoryColumn("y", {">50K", "＞５０Ｋ", "1", "１．０", "m2", "m²"});
        QCOMPARE(textsOf(labelValues(column, 6)), (QStringList{"1", ">50K", "m2", "m²"}));
        QCOMPARE(cellsSpeltLike(column, {">50k"}).size(), 2U);
        QCOMPARE(cellsSpeltLike(categoryColumn("y", {"very ill", "very\u00a0ill", "well"}), {"very ill"}).size(), 2U);
    }

    void aFinalFullStopDoesNotPartClassesUnasked() {
        const auto table = [](const QStringList& cells) {
            const QStringList y = cells + cells + cells;
            return tableOf(y.size(), {numberColumn("x", indexRange<double>(y.size())), categoryColumn("y", y)});
        };
        const auto counts = [&](const QStringList& cells, const LabelSettings& label) {
            Recipe recipe = unvalidated();
            recipe.label = label;
            return makeDataset(table(cells), nullptr, recipe).train.classes.counts();
        };
        const QStringList mixed{">50K", "<=50K", ">50K.", "<=50K."};
        VERIFY_REFUSED(counts(mixed, {"y"}), "final full stop");
        VERIFY_REFUSED(counts(mixed, {"y", {">50K"}}), "“>50K” and “>50K.”");
        VERIFY_REFUSED(makeDataset(table(mixed.first(2)), table(mixed.last(2)), {.label = {"y", {">50K"}, true}}),
                       "final full stop");
        QCOMPARE(counts(mixed, {"y", {">50K", ">50K."}})[1], 6U);
        QCOMPARE(counts({"a", "a.", "b"}, {.column = "y", .classes = {{"a"}, {"a."}, {"b"}}}).size(), 3U);
        QCOMPARE(counts({"G3.", "G3..", "etc."}, {"y"}).size(), 3U);
    }

    void naIsNoLabelBesideYesAndNo() {
        const auto table = [](const QStringList& y) {
            return tableOf(4, {numberColumn("x", {0, 1, 1, 0}), categoryColumn("y", y)});
        };
        const TablePtr gaps = table({"yes", "NA", "no", "no"});
        const Dataset data = makeDataset(gaps, nullptr, unvalidated());
        QCOMPARE(data.label.positive, "y = yes");
        QCOMPARE(data.train.rows, (Rows{0, 2, 3}));
        QVERIFY(hasWarning(data.warnings, "missing-label") && !hasWarning(data.warnings, "doubtful-label"));
        QCOMPARE(makeDataset(table({"yes", "no", "no", "no"}), gaps, {}).test->classes.againstRest(1),
                 (BinaryLabels{1, 0, 0}));

        Recipe recipe = unvalidated();
        recipe.label = {"y", {"NA"}};
        QCOMPARE(makeDataset(gaps, nullptr, recipe).train.classes.againstRest(1), (BinaryLabels{0, 1, 0, 0}));
        recipe.label = {"y", {"EU"}};
        const Dataset regions = makeDataset(table({"EU", "NA", "AS", "AS"}), nullptr, recipe);
        QCOMPARE(regions.train.classes.againstRest(1), (BinaryLabels{1, 0, 0, 0}));
        QVERIFY(hasWarning(regions.warnings, "doubtful-label"));
    }

    void heldOutRowsOfOneClassAreExplained() {
        const auto note = [](double cut, bool shuffle) {
            const Recipe recipe{.label = {.column = "value", .above = cut}, .validation = {.shuffle = shuffle}};
            const Warnings warnings = makeDataset(counting(20), nullptr, recipe).warnings;
            return hasWarning(warnings, "one-class-held-out") ? warnings.back().message : QString();
        };
        QVERIFY(note(18, true).contains("only row"));
        QVERIFY(note(9, false).contains("Shuffle"));
        QCOMPARE(note(17, true), "");
    }

    void guessesTheLabelAndSaysSo() {
        const TablePtr table = tableOf(
            4, {numberColumn("a", {0, 1, 0, 1}), numberColumn("ill", {5, 5, NAN, 7}), numberColumn("c", {1, 2, 3, 4})});
        const Dataset data = makeDataset(table, nullptr, unvalidated());
        QCOMPARE(data.label.positive, "ill = 7");
        QCOMPARE(data.features, (QStringList{"a", "c"}));
        QCOMPARE(data.leftOut, 1);
        QVERIFY(hasWarning(data.warnings, "guessed-label") && hasWarning(data.warnings, "missing-label"));
        VERIFY_REFUSED(makeDataset(counting(5), nullptr, {}), "label.column");
    }

    void cutsAreFoundOnTrainingRows() {
        Recipe recipe{.label = {.column = "value", .aboveQuantile = 0.75}, .validation = {.shuffle = false}};
        const Dataset data = makeDataset(counting(100), nullptr, recipe);
        QCOMPARE(*data.label.cut, 59.25); // numpy.quantile(range(80), 0.75)
        QCOMPARE(data.test->classes.counts()[1], 20);
        recipe.label = {.column = "value", .aboveZ = 1};
        COMPARE_NEAR(*makeDataset(counting(100), nullptr, recipe).label.cut, 39.5 + std::sqrt(533.25), 1e-12);
    }

    void refusalsNameTheRemedy() {
        const auto make = [](const LabelSettings& label, bool shuffle = true) {
            makeDataset(counting(10), nullptr, {.label = label, .validation = {.shuffle = shuffle}});
        };
        VERIFY_REFUSED(make({.column = "value"}), "label.positive");
        VERIFY_REFUSED(make({.column = "value", .positive = {"3", "77"}}), "77");
        VERIFY_REFUSED(make({.column = "value", .above = 9}), "one class");
        VERIFY_REFUSED(make({.column = "value", .above = 8}, false), "Shuffle");
    }

    void aTestFileMayNotBringAThirdValue() {
        const auto table = [](const QStringList& y) {
            return tableOf(2, {numberColumn("x", {1, 2}), categoryColumn("y", y)});
        };
        const TablePtr train = table({"high", "low"});
        const TablePtr test = table({"higher", "lower"});
        VERIFY_REFUSED(makeDataset(train, test, {.label = {"y", {"high"}}}), "higher");
        QCOMPARE(makeDataset(train, test, {.label = {"y", {"high", "higher"}, true}}).test->classes.againstRest(1),
                 (BinaryLabels{1, 0}));
    }

    void droppingRowsOverlooksAnEmptyColumn() {
        const TablePtr table = tableOf(
            3, {numberColumn("x", {1, NAN, 3}), numberColumn("empty", {NAN, NAN, NAN}), numberColumn("y", {0, 1, 1})});
        Recipe recipe = unvalidated();
        recipe.features.missing = MissingPolicy::Drop;
        QCOMPARE(makeDataset(table, nullptr, recipe).train.rows, (Rows{0, 2}));
    }

    void theOnlyColumnLeftIsNoIdentifier() {
        Column id = numberColumn("id", {1, 2});
        id.identifier = true;
        const Column y = numberColumn("y", {0, 1});
        QCOMPARE(defaultFeatures(*tableOf(2, {id, y}), "y"), QStringList{"id"});
        QCOMPARE(defaultFeatures(*tableOf(2, {id, numberColumn("x", {4, 2}), y}), "y"), QStringList{"x"});
        Column other = id;
        other.name = "serial";
        VERIFY_REFUSED(makeDataset(tableOf(2, {id, other, y}), nullptr, {}), "identifiers");
    }

    void oneTimeInTwoSpellingsIsOneTime() {
        const TablePtr table =
            tableOf(4, {numberColumn("x", {1, 2, 3, 4}), numberColumn("y", {0, 1, 0, 1}),
                        categoryColumn("day", {"2024-01-01", "2024-01-01", "2024-01-01", "2024-1-1"})});
        VERIFY_REFUSED(makeDataset(table, nullptr, {.validation = {.time = "day"}}), "Every row has the same “day”");
    }

    void twoRowsBothTrain() {
        const Dataset data = makeDataset(counting(2), nullptr, {.label = {.column = "value", .above = 0}});
        QCOMPARE(data.train.rows.size(), 2);
        QVERIFY(!data.test && hasWarning(data.warnings, "no-held-out-rows"));
    }
};

CUTPOINT_SUITE(DatasetTest)

} // namespace cutpoint::test

#include "dataset_test.moc"
