#include "core/families/boosting/boosting_model.h"
#include "core/numeric/parallel.h"
#include "core/trees/tree_json.h"
#include "tests/core/families/tree_training.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

namespace cutpoint::test {

class BoostingTest : public QObject {
    Q_OBJECT

    const Job job;
    const GradientGrowth usual{.limits = {.minLeaf = 20}, .learningRate = 0.1};

    static double lossOf(const ScoreMatrix& scores, const ClassIds& classes) {
        return meanLoss(LossKind::Log, scores, ScoreScale::LogOdds, classes);
    }

    ScoreMatrix scoresOf(const BoostingFit& fit, const DesignMatrix& x) const {
        return fit.trees.stagedScores(x, std::vector{static_cast<int>(fit.trees.rounds.size())}, job).front();
    }

private Q_SLOTS:
    /// The training loss of HistGradientBoostingClassifier 1.9.1.
    void agreesWithScikitLearn() {
        const Settings plain = {{"model.kind", "boosting"}, {"model.trees", 15}, {"model.max_leaves", 6}};
        Settings other = plain;
        other.insert(other.end(), {{"model.l2", 3},
                                   {"model.class_weight", "balanced"},
                                   {"model.max_depth", 3},
                                   {"solver.learning_rate", 0.3}});
        for (const auto& [classCount, settings, loss] :
             {std::tuple(2, plain, 0.293105395), std::tuple(2, other, 0.214509820), std::tuple(4, plain, 0.470456189),
              std::tuple(4, other, 0.429202093)}) {
            const FormulaFit fit(classCount, settings);
            COMPARE_NEAR(lossOf(fit.model->score(fit.x, job), fit.rows.classes), loss, 1e-6);
        }
    }

    void theSearchSeesTheLossOfRowsThatItDidNotLearn() {
        // The first 700 rows hold every value of each column, so their bins are those of all the rows.
        const auto cell = [](std::size_t row, std::size_t column) {
            return std::floor(FormulaData::cell(row, column) / 10);
        };
        const DesignMatrix x = denseOf<float>(FormulaData::rows, 4, cell);
        Split fold;
        for (Row row = 0; row < x.rows; ++row)
            (row < 700 ? fold.train : fold.test).push_back(row);
        for (const int classCount : {2, 4}) {
            const ClassIds classes = FormulaData::classes(classCount);
            const std::vector weights(classCount, 1.0);
            const std::vector<double> losses = fitBoosting(x, classes, {weights, {}, usual}, {fold}, job).search.losses;
            const BoostingFit alone =
                fitBoosting(denseOf<float>(700, 4, cell), classes.at(fold.train), {weights, 9, usual}, {}, job);
            COMPARE_NEAR(losses.at(9), lossOf(scoresOf(alone, x).at(fold.test), classes.at(fold.test)), 1e-6);
        }
    }

    void earlyStoppingKeepsTheRoundsUpToTheLeastLoss() {
        const RunPtr run = runOf(Example::Diabetes, {{"model.kind", "boosting"}});
        const std::vector<double>& losses = static_cast<const BoostingModel&>(*run->fit->model).search().losses;
        const int rounds = run->fit->progress().steps;
        QCOMPARE(std::ssize(losses), rounds + 11);
        COMPARE_NEAR(losses[rounds], std::ranges::min(losses), 1e-4);
        QCOMPARE(run->test->scores,
                 runOf(Example::Diabetes, {{"model.kind", "boosting"}, {"model.trees", rounds}})->test->scores);
        const RunPtr longer = runOf(Example::Diabetes, {{"model.kind", "boosting"}, {"model.trees", 200}});
        QVERIFY(*run->history.back()->test->loss < 0.8 * *longer->history.back()->test->loss);
    }

    void aVeryRareClassNeedsTheBoundOnLeafValues() {
        const DesignMatrix x = denseOf<float>(
            30000, 3, [](std::size_t row, std::size_t column) { return std::floor(30 * uniformCell(row, column)); });
        const ClassIds classes = classesWhere(x.rows, 2, [](std::size_t row) { return row < 3; });
        const Recipe recipe = inForce(with({}, {{"model.kind", "boosting"}, {"model.trees", 60}}).recipe);
        const ModelPtr model = familyOf(recipe).train({{.classes = classes}, {}, x, recipe}, job);
        QVERIFY(lossOf(model->score(x, job), classes) < 0.001);
        QVERIFY(lossOf(scoresOf(fitBoosting(x, classes, {{1, 1}, 60, usual}, {}, job), x), classes) > 0.01);
    }

    void aVerySmallTableStillSplits() {
        const RunPtr run =
            runOf(Example::Clouds, {{"model.kind", "boosting"}, {"data.rows", 30}, {"validation.kind", "none"}});
        QVERIFY(*run->train->ranking.rocAuc > 0.8);
    }

    void oneThreadGivesTheSameBits() {
        const DesignMatrix x = denseOf<float>(20000, 20, [](std::size_t row, std::size_t column) {
            return column < 17 ? uniformCell(row, column) : mostlyZeroCell(row, column);
        });
        for (const int classCount : {2, 3}) {
            const ClassIds classes = classesWhere(x.rows, classCount, [=](std::size_t row) {
                return int(classCount * (uniformCell(row, 0) + uniformCell(row, 99)) / 2);
            });
            const BoostingSettings settings{classes.balancedWeights(), 4, usual};
            const ScoreMatrix together = scoresOf(fitBoosting(x, classes, settings, {}, job), x);
            limitThreads(1);
            const ScoreMatrix alone = scoresOf(fitBoosting(x, classes, settings, {}, job), x);
            limitThreads(QThread::idealThreadCount());
            QCOMPARE(alone, together);
        }
    }

    void stopBeforeTheFirstRoundLeavesThePrior() {
        Job stopped;
        stopped.stop();
        const DesignMatrix x = denseOf<float>(4, 1, uniformCell);
        const BoostingFit fit = fitBoosting(x, ClassIds({0, 0, 0, 1}, 2), {{1, 1}, 5, usual}, {}, stopped);
        QVERIFY(fit.stopped);
        COMPARE_NEAR(scoresOf(fit, x).binary()[0], std::log(1.0 / 3), 1e-12);
    }

    void manyClassesSurviveSavingAndDamageIsRefused() {
        const FormulaFit fit(4, {{"model.kind", "boosting"}, {"model.trees", 2}});
        QCOMPARE(fit.load(fit.model->save())->score(fit.x, job), fit.model->score(fit.x, job));
        const QJsonValue leaf = treeToJson(Tree());
        QVERIFY(!fit.refuses("trees", QJsonArray{leaf, leaf, leaf, leaf}));
        QVERIFY(fit.refuses("trees", QJsonArray{leaf, leaf, leaf}));
        QVERIFY(fit.refuses("trees", QJsonArray{leaf, leaf, leaf, treeToJson(Tree{{{INFINITY}}})}));
        QVERIFY(fit.refuses("start", QJsonArray()));
        QVERIFY(fit.refuses("start", QJsonArray{0, 0}));
    }
};

CUTPOINT_SUITE(BoostingTest)

} // namespace cutpoint::test

#include "boosting_test.moc"
