#include "core/pipeline/contributions.h"
#include "core/pipeline/importance.h"
#include "core/pipeline/sweep.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

class ExplanationsTest : public QObject {
    Q_OBJECT

    static Sweep sweepOf(const QString& id, const Run& run, const Job& job) {
        const std::vector<SweepKind> kinds = possibleSweeps(*run.fit);
        return sweep(kinds.at(std::ranges::find(kinds, id, &SweepKind::id) - kinds.begin()), run, job);
    }

private Q_SLOTS:
    void contributionsAddUpToALinearScore() {
        const RunPtr run = runOf(Example::Housing, {{"features.columns", QJsonValue()}, {"features.degree", 2}});
        const Contributions parts = contributions(*run->fit, *run->test->table, run->test->rows[0], Job());
        double sum = parts.typical;
        for (const Contribution& part : parts.features)
            sum += part.effect;
        QVERIFY(parts.additive && parts.features.size() > 6);
        COMPARE_NEAR(parts.score, run->test->scores[0], 1e-4);
        COMPARE_NEAR(sum, parts.score, 1e-4);
    }

    void aForestsContributionIsWhatItsScoreLoses() {
        const RunPtr run = runOf(Example::Moons, {{"model.kind", "forest"}, {"features.columns", QJsonArray{"x"}}});
        const Contributions parts = contributions(*run->fit, *run->test->table, run->test->rows[0], Job());
        QCOMPARE(parts.score, run->test->scores[0]);
        QCOMPARE(parts.features.at(0).effect, parts.score - parts.typical);
    }

    void shufflingTheColumnThatMattersCostsMost() {
        for (const QString model : {"logistic", "forest"})
            for (const QString validation : {"holdout", "kfold"}) {
                const RunPtr run = runOf(Example::Diabetes,
                                         {{"model.kind", model}, {"model.trees", 30}, {"validation.kind", validation}});
                const Importances importances = permutationImportance(*run, Job());
                QCOMPARE(importances.columns.front().column, "glucose");
                QVERIFY(importances.columns.front().drop > 0.05 && importances.columns.back().drop < 0.01);
            }
        VERIFY_REFUSED(permutationImportance(*runOf(Example::Xor, {{"validation.kind", "none"}}), Job()), "held-out");
    }

    void importanceIsThatOfScikitLearn() {
        // 200 shuffles of glucose in permutation_importance have this mean, and a deviation of 0.033.
        const RunPtr run = runOf(Example::Diabetes, {{"validation.shuffle", false}});
        COMPARE_NEAR(permutationImportance(*run, Job()).columns.front().drop, 0.207, 0.03);
    }

    void importanceHoldsWithOneRowInAFold() {
        const Settings oneOut{{"data.rows", 40},
                              {"features.columns", QJsonArray{"x"}},
                              {"model.kind", "lda"},
                              {"validation.kind", "kfold"},
                              {"validation.leave_one_out", true}};
        const RunPtr run = runOf(Example::Clouds, oneOut);
        QVERIFY(*run->test->rocAuc() > 0.75);
        COMPARE_NEAR(permutationImportance(*run, Job()).columns.front().drop, *run->test->rocAuc() - 0.5, 0.1);
    }

    void importancePoolsFoldsOfDifferentFamiliesOnOneScale() {
        const Settings folded{{"features.columns", QJsonArray{"glucose"}}, {"validation.kind", "kfold"}};
        Settings neighbours = folded;
        neighbours.insert(neighbours.end(), {{"model.kind", "knn"}, {"model.neighbours", 101}});
        Run mixed = *runOf(Example::Diabetes, folded);
        const double alike = permutationImportance(mixed, Job()).columns.front().drop;
        std::copy_n(runOf(Example::Diabetes, neighbours)->folds.begin(), 3, mixed.folds.begin());
        COMPARE_NEAR(permutationImportance(mixed, Job()).columns.front().drop, alike, 0.03);
    }

    void importanceSeesThroughProducts() {
        const RunPtr run = runOf(Example::Xor, {{"features.degree", 2}, {"features.interactions", true}});
        for (const Importance& column : permutationImportance(*run, Job()).columns)
            COMPARE_NEAR(column.drop, *run->test->ranking.rocAuc - 0.5, 0.05);
    }

    void adoptingAPointGivesItsScores() {
        const std::map<QString, Settings> cases{{"penalty", {{"model.l1", 0.01}}},
                                                {"degree", {{"model.l2", 0.01}}},
                                                {"rate", {{"solver.kind", "sgd"}, {"solver.epochs", 3}}},
                                                {"trees", {{"model.kind", "forest"}, {"model.trees", 5}}}};
        for (auto [kind, settings] : cases) {
            const RunPtr run = runOf(Example::Moons, settings);
            const Job job;
            const Sweep swept = sweepOf(kind, *run, job);
            QCOMPARE(job.progress(), 1);
            const SweepPoint& point = swept.points[2];
            settings.emplace_back(swept.key, point.value);
            const RunPtr adopted = runOf(Example::Moons, settings);
            COMPARE_NEAR(*point.trial.test.loss, *adopted->history.back()->test->loss, 1e-4);
            COMPARE_NEAR(*point.trial.train.rocAuc, *adopted->train->ranking.rocAuc, 1e-4);
        }
    }

    void theLassoPathEndsAtZero() {
        const Sweep swept =
            weightPath(*runOf(Example::Diabetes, {{"model.l1", 0.03}, {"validation.kind", "kfold"}}), Job());
        QCOMPARE(swept.terms.size(), 8);
        QCOMPARE(swept.points.back().weights, std::vector<double>(8));
        QCOMPARE(std::ranges::count(swept.points.front().weights, 0.0), 0);
    }

    void moreRowsCloseTheGap() {
        const Sweep swept =
            sweepOf("size", *runOf(Example::Diabetes, {{"model.l2", 0.001}, {"validation.kind", "none"}}), Job());
        const auto gap = [](const SweepPoint& point) { return *point.trial.test.loss - *point.trial.train.loss; };
        QVERIFY(gap(swept.points.front()) > 0.3 && gap(swept.points.back()) < 0.05);
    }

    void thePenaltyIsChosenWithoutTheHeldOutRows() {
        Experiment experiment =
            with(exampleExperiment(Example::Diabetes), {{"validation.shuffle", false}, {"features.degree", 5}});
        const ChosenPenalty chosen =
            choosePenalty(experiment.recipe, *Pipeline().run(experiment.recipe, Job())->data, Job());
        QCOMPARE(chosen.key, "model.l2");
        QVERIFY(chosen.value > 1e-4 && chosen.value < 1);
        for (Row row = 614; row < 768; ++row)
            experiment.recipe.data.edits[row].cells = {{"glucose", "999"}};
        QCOMPARE(choosePenalty(experiment.recipe, *Pipeline().run(experiment.recipe, Job())->data, Job()).explanation,
                 chosen.explanation);
    }

    void aSweepCanBeCancelled() {
        Job job;
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, sweepOf("degree", *runOf(Example::Moons), job));
    }
};

CUTPOINT_SUITE(ExplanationsTest)

} // namespace cutpoint::test

#include "explanations_test.moc"
