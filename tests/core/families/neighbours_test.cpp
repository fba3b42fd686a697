#include "core/base/random.h"
#include "core/families/neighbours/neighbour_index.h"
#include "core/model/held_rows.h"
#include "tests/core/families/wavy_rows.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class NeighboursTest : public QObject {
    Q_OBJECT

    static Settings knn(int count, const QString& vote = "equal") {
        return {{"model.kind", "knn"}, {"model.neighbours", count}, {"model.vote", vote}};
    }

    static ScoreMatrix scoresAt(double place, const std::vector<double>& places, const ClassIds& classes,
                                const Settings& settings) {
        const Fit fitted = fitWith(rowsWith({numberColumn("a", places)}, classes), settings);
        return score(fitted, *tableOf(1, {numberColumn("a", {place})}), Rows{0}, Job());
    }

    /// Rows that repeat a few random numbers across all columns, with a little noise.
    static FloatMatrix cloud(std::size_t rows, std::size_t columns, double offset, Random random) {
        FloatMatrix cells(rows, columns);
        for (std::size_t row = 0; row < rows; ++row) {
            float* cell = cells.view().row(row);
            for (std::size_t column = 0; column < columns; ++column)
                cell[column] =
                    static_cast<float>(column < 8 ? random.normal(offset) : cell[column % 8] + random.uniform());
        }
        return cells;
    }

private Q_SLOTS:
    void theSearchIsExact_data() {
        QTest::addColumn<int>("columns");
        QTest::addColumn<double>("offset");
        QTest::addColumn<int>("boundCost");
        QTest::newRow("narrow") << 2 << 0.0 << 3;
        QTest::newRow("far from the origin") << 16 << 3000.0 << 17;
        QTest::newRow("projected") << 260 << 1.0 << 129;
    }

    void theSearchIsExact() {
        QFETCH(int, columns);
        QFETCH(double, offset);
        QFETCH(int, boundCost);
        const NeighbourIndex index(cloud(4200, columns, offset, Random(1)), Job());
        QCOMPARE(index.boundCost(), static_cast<std::size_t>(boundCost));
        const FloatMatrix queries = cloud(20, columns, offset, Random(2));
        const std::vector<Neighbours> found = index.nearest(queries.view(), 7, Job());
        for (std::size_t query = 0; query < found.size(); ++query) {
            std::vector<std::pair<float, Row>> all;
            all.reserve(4200);
            for (Row row = 0; row < 4200; ++row)
                all.emplace_back(squaredDistance(queries.view().row(query), index.rows().row(row), columns), row);
            std::ranges::partial_sort(all, all.begin() + 7);
            for (std::size_t place = 0; place < 7; ++place)
                QCOMPARE(found[query].at(place).position, all[place].second);
        }
    }

    void rowsThatTieShareTheLastPlace() {
        // The row at 5 has one place. Those at 4, 4 and 6 share the other.
        const ScoreMatrix scores = scoresAt(5, {5, 4, 4, 6, 9, 0}, {{0, 1, 2, 1, 0, 0}, 3}, knn(2));
        COMPARE_NEAR(scores.columns[0][0], 1.0 / 2, 1e-12);
        COMPARE_NEAR(scores.columns[1][0], 1.0 / 3, 1e-12);
        COMPARE_NEAR(scores.columns[2][0], 1.0 / 6, 1e-12);
    }

    void nearerRowsCountMoreByDistance() {
        const ClassIds classes({1, 0, 0, 1}, 2);
        COMPARE_NEAR(scoresAt(0, {1, 2, 4, 9}, classes, knn(3, "distance")).binary()[0], 1 / 1.75, 1e-6);
        QCOMPARE(scoresAt(2, {1, 2, 4, 9}, classes, knn(3, "distance")).binary()[0], 0);
    }

    void allLevelsAreEquallyFarApart() {
        const LabelledRows rows = rowsWith({categoryColumn("k", {"p", "q", "r"})}, {{0, 0, 1}, 2});
        const Scores scores = scoresOn(fitWith(rows, knn(2)), rows).binary();
        QCOMPARE(scores, (Scores{0.25, 0.25, 0.5}));
    }

    void tooFewRowsAllVote() {
        const LabelledRows rows = wavyRows(4, 2);
        const Fit fitted = fitWith(rows, knn(5));
        QCOMPARE(scoresOn(fitted, rows).binary()[0], rows.classes.counts()[1] / 4.0);
        QVERIFY(fitted.progress().warning->message.contains("all of them vote"));
    }

    void aRowFarOutHasAScore() {
        const double score = scoresAt(1e300, {1, 2, 4, 9}, {{1, 0, 0, 1}, 2}, knn(3, "distance")).binary()[0];
        QVERIFY(score >= 0 && score <= 1);
    }

    void whatWouldTakeTooLongIsRefused() {
        VERIFY_REFUSED(
            runOf(Example::Moons, {{"model.kind", "knn"}, {"data.rows", 1'000'000}, {"validation.kind", "kfold"}}),
            "10 minutes. Use a random forest");
    }

    void theEstimateComesFirstAndCountsTheFolds() {
        const auto estimate = [](const char* kind, const char* validation, bool hasGoal = false) {
            std::optional<double> estimated;
            const Experiment moons =
                with(exampleExperiment(Example::Moons), {{"model.kind", kind}, {"validation.kind", validation}});
            Pipeline().run(moons.recipe, Job(), {.onEstimate = [&](double seconds) { estimated = seconds; }}, hasGoal);
            return estimated;
        };
        // Each of five folds compares a fifth of the rows with four fifths.
        COMPARE_NEAR(estimate("knn", "kfold").value() / estimate("knn", "none").value(), 1.8, 1e-9);
        COMPARE_NEAR(estimate("knn", "none", true).value() / estimate("knn", "none").value(), 1.8, 1e-9);
        QCOMPARE(estimate("knn", "kfold", true), estimate("knn", "kfold"));
        QVERIFY(!estimate("tree", "kfold"));
    }

    void balancedVotesCountAgainstTheSizeOfTheirClass() {
        const LabelledRows rows = rowsWith({numberColumn("a", {0, 1, 2, 9, 10})}, {{0, 0, 1, 0, 0}, 2});
        const Fit fitted =
            fitWith(rows, {{"model.kind", "knn"}, {"model.neighbours", 3}, {"model.class_weight", "balanced"}});
        COMPARE_NEAR(scoresOn(fitted, rows).binary()[0], 1 / (1 + 2.0 / 4), 1e-12);
        QCOMPARE(scoresOn(reloaded(fitted), rows), scoresOn(fitted, rows));
    }

    void damageIsRefused() {
        const LabelledRows rows = wavyRows(20, 3);
        const Fit fitted = fitWith(rows, knn(3));
        QCOMPARE(scoresOn(reloaded(fitted), rows), scoresOn(fitted, rows));
        QCOMPARE(damageWith(fitted, "count", 21), "count");
        QCOMPARE(damageWith(fitted, "class_count", 2), "classes");
        QCOMPARE(damageWith(fitted, "vote", "loud"), "vote");
        FloatMatrix cells(20, 2);
        QCOMPARE(damageWith(fitted, "rows", storedRows(cells.view())), QString());
        QCOMPARE(damageWith(fitted, "rows", storedRows(cells.view().someRows(0, 19))), "rows");
        cells.view()(3, 1) = std::nanf("");
        QCOMPARE(damageWith(fitted, "rows", storedRows(cells.view())), "rows");
    }
};

CUTPOINT_SUITE(NeighboursTest)

} // namespace cutpoint::test

#include "neighbours_test.moc"
