#include "core/families/list.h"
#include "core/model/contest.h"
#include "core/pipeline/cross_validation.h"
#include "core/pipeline/out_of_fold.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class BestTest : public QObject {
    Q_OBJECT

    /// One family for each list of scores, on rows whose classes alternate from the negative.
    struct Entries {
        std::vector<ModelFamily> families;
        std::map<QString, HeldOutScores> scores;

        void add(const QString& id, ScoreScale scale, const std::vector<double>& pattern) {
            Scores raw;
            std::vector<std::uint8_t> classes;
            for (std::size_t row = 0; row < 200; ++row) {
                raw.push_back(pattern[row % pattern.size()]);
                classes.push_back(row % 2);
            }
            families.push_back({.id = id});
            scores[id] = {ScoreMatrix(std::move(raw)), {classes, 2}, scale};
        }

        Contest run(const LabelledRows& rows = {}) const {
            Contest contest(families, {}, rows, {});
            while (!contest.finished())
                contest.advance([&](const Candidates& candidates) {
                    const auto found = scores.find(candidates.recipes.front().model.kind);
                    if (found == scores.end())
                        throw InputError("Too large.");
                    return Trials{Trial{.heldOut = found->second}};
                });
            return contest;
        }
    };

private Q_SLOTS:
    void familiesAreRankedByLogLoss() {
        Entries entries;
        entries.families.push_back({.id = "failing"});
        entries.add("timid", ScoreScale::Probability, {0.4, 0.6});
        entries.add("uneven", ScoreScale::Probability, {0.05, 0.95, 0.34, 0.66});
        entries.add("sure", ScoreScale::LogOdds, {-std::log(4), std::log(4)});
        const Contest contest = entries.run();
        QStringList order;
        for (const Standing& each : contest.standings())
            order << each.family->id + (each.withinChance ? "=" : "");
        QCOMPARE(order.join(' '), "sure= uneven= timid failing");
        COMPARE_NEAR(contest.winner().logLoss, -std::log(0.8), 1e-12);
        COMPARE_NEAR(contest.standings()[1].margin, z95 * std::log(0.95 / 0.66) / 2 / std::sqrt(199), 1e-12);
        QCOMPARE(contest.standings().back().failure, "Too large.");
    }

    void aNoisyLossDoesNotPassBelowOneThatFails() {
        Entries entries;
        entries.add("sure", ScoreScale::Probability, {0.2, 0.8});
        entries.add("timid", ScoreScale::Probability, {0.25, 0.75});
        entries.add("rash", ScoreScale::Probability, {0.0, 1.0});
        entries.scores["rash"].scores.columns[0][0] = entries.scores["rash"].scores.columns[0][2] = 1;
        const Contest contest = entries.run();
        const Standing& last = contest.standings().back();
        QCOMPARE(last.family->id, "rash");
        QVERIFY(last.interval().low < contest.winner().logLoss && !last.withinChance);
    }

    void theRowsOfAGroupAreOneDraw() {
        Entries entries;
        entries.add("uneven", ScoreScale::Probability, {0.05, 0.95, 0.34, 0.66});
        // Each pair of rows is a group, and has one loss twice.
        const auto table = std::make_shared<const Table>(std::vector<Column>(), 200);
        Groups pairs;
        for (const Row row : table->allRows())
            pairs.of.push_back(row - row % 2);
        const LabelledRows rows{table, table->allRows(), entries.scores["uneven"].classes,
                                std::make_shared<Groups>(pairs)};
        COMPARE_NEAR(entries.run(rows).winner().margin, z95 * std::log(0.95 / 0.66) / 2 / std::sqrt(99), 1e-12);
    }

    void marginsAreJudgedAfterPlatt() {
        Entries entries;
        entries.add("margins", ScoreScale::Margin, {-50, 50, -50, 50, -50, 50, 50, -50});
        const Contest contest = entries.run();
        COMPARE_NEAR(contest.winner().logLoss, -0.75 * std::log(0.75) - 0.25 * std::log(0.25), 1e-3);
        QCOMPARE(contest.winner().recipe.model.calibration, CalibrationKind::Platt);
    }

    void withNoFitItSaysWhy() {
        const Entries entries{{{.id = "failing"}}};
        VERIFY_REFUSED(entries.run().winner(), "Too large.");
    }

    void theWinnerIsFittedAsIfItHadBeenAskedFor() {
        const Experiment moons = with(exampleExperiment(Example::Moons), {{"data.rows", 100}, {"model.kind", "best"}});
        const RunPtr best = Pipeline().run(moons.recipe, Job());
        QVERIFY(!best->fit->model->linear());
        QCOMPARE(Pipeline().run(best->fit->contest->winner().recipe, Job())->test->scores, best->test->scores);
    }

    void balancedWeightsReachEveryFamilyAndTheLoss() {
        const Settings rare{
            {"data.rows", 100}, {"data.balance", 0.2}, {"model.kind", "best"}, {"model.class_weight", "balanced"}};
        const RunPtr best = runOf(Example::Moons, rare);
        QCOMPARE(best->fit->recipe.model.classWeight, ClassWeight::Balanced);

        // Three rows in four are negative, and all get 0.2.
        const HeldOutScores heldOut{ScoreMatrix(Scores(4, 0.2)), {{0, 0, 0, 1}, 2}, ScoreScale::Probability};
        const std::vector<ModelFamily> one{{.id = "constant"}};
        Contest contest(one, best->recipe, {}, {});
        contest.advance([&](const Candidates&) { return Trials{Trial{.heldOut = heldOut}}; });
        COMPARE_NEAR(contest.winner().logLoss, -(std::log(0.8) + std::log(0.2)) / 2, 1e-12);
    }

    void foldsOfDifferentFamiliesShareOneScale() {
        const Experiment folded =
            with(exampleExperiment(Example::Moons), {{"data.rows", 60}, {"validation.kind", "kfold"}});
        Run run = *Pipeline().run(folded.recipe, Job());
        const Recipe forest = inForce(with(folded, {{"model.kind", "forest"}, {"model.trees", 9}}).recipe);
        const FoldFits votes = fitFolds(run, *run.splits, forest, Job());
        evaluateFolds(run, *run.splits, votes);
        QCOMPARE(run.test->thresholds.scale(), ScoreScale::LogOdds);
        const Scores shares = pooled(*run.splits, votes.scores).scores.binary();
        for (std::size_t row = 0; row < shares.size(); ++row)
            COMPARE_NEAR(shownScore(ScoreScale::LogOdds, run.test->scores[row]), shares[row], 1e-12);
    }
};

CUTPOINT_SUITE(BestTest)

} // namespace cutpoint::test

#include "best_test.moc"
