#include "core/pipeline/sweep.h"
#include "core/trees/tree_json.h"
#include "core/trees/tree_model.h"
#include "tests/core/families/tree_training.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class TreeTest : public QObject {
    Q_OBJECT

    static const Tree& treeOf(const Model& model) { return static_cast<const TreeModel&>(model).tree(0); }

    static RunPtr treeOn(Example example, Settings settings = {}) {
        settings.insert(settings.begin(), {"model.kind", "tree"});
        return runOf(example, settings);
    }

private Q_SLOTS:
    /// DecisionTreeClassifier 1.9.1 gave these under each of eight seeds.
    void agreesWithScikitLearn() {
        const Settings shallow = {{"model.kind", "tree"}, {"model.max_depth", 4}, {"model.min_leaf", 12}};
        const Settings pruned = {{"model.kind", "tree"},
                                 {"model.criterion", "entropy"},
                                 {"model.prune", 0.015},
                                 {"model.min_leaf", 12},
                                 {"model.class_weight", "balanced"}};
        for (const auto& [classCount, settings, leaves, meanOfTruth] :
             {std::tuple(2, shallow, 16U, 0.851049967), std::tuple(2, pruned, 9U, 0.828335664),
              std::tuple(4, shallow, 16U, 0.644810123), std::tuple(4, pruned, 16U, 0.586322351)}) {
            const FormulaFit fit(classCount, settings);
            const ScoreMatrix scores = fit.model->score(fit.x, Job());
            double sum = 0;
            for (std::size_t row = 0; row < fit.x.rows; ++row) {
                const int truth = fit.rows.classes[row];
                sum += classCount == 2 ? std::abs(1 - truth - scores.binary()[row]) : scores.columns[truth][row];
            }
            QCOMPARE(treeOf(*fit.model).leafCount(), leaves);
            COMPARE_NEAR(sum / fit.x.rows, meanOfTruth, 1e-7);
        }
    }

    void pruningIsChosenUnlessALimitIsGiven() {
        const QJsonObject chosen = reportOf(with(exampleExperiment(Example::Diabetes), {{"model.kind", "tree"}}));
        const QJsonObject whole =
            reportOf(with(exampleExperiment(Example::Diabetes), {{"model.kind", "tree"}, {"model.min_leaf", 1}}));
        QVERIFY(valueAt(chosen, "fit/prune").toDouble() > 0 && valueAt(chosen, "fit/leaves").toInt() < 30);
        QVERIFY(valueAt(whole, "fit/prune") == 0 && valueAt(whole, "train/accuracy") == 1);
        QVERIFY(valueAt(chosen, "test/brier").toDouble() < 0.8 * valueAt(whole, "test/brier").toDouble());
    }

    void aBalancedTreeOfARareClassIsPrunedToo() {
        const RunPtr run = treeOn(Example::Credit, {{"model.class_weight", "balanced"}});
        QVERIFY(treeOf(*run->fit->model).leafCount() < 30);
        QVERIFY(*run->test->ranking.rocAuc > 0.9);
    }

    /// Unweighted, the Brier score would count the balancing itself as an error, which only overfitting can undo.
    void aBalancedTreeIsSweptByTheWeightedBrierScore() {
        const RunPtr run = treeOn(Example::Credit, {{"model.class_weight", "balanced"}});
        const ScoredRows& rows = *run->test;
        std::array<double, 2> squares{};
        std::array<double, 2> counts{};
        for (std::size_t row = 0; row < rows.labels.size(); ++row) {
            squares[rows.labels[row]] += std::pow(rows.scores[row] - rows.labels[row], 2);
            ++counts[rows.labels[row]];
        }
        const double weighted = (squares[0] / counts[0] + squares[1] / counts[1]) / 2;
        const std::vector<SweepKind> kinds = possibleSweeps(*run->fit);
        const Sweep swept = sweep(*std::ranges::find(kinds, "prune", &SweepKind::id), *run, Job());
        const auto own = std::ranges::find(swept.points, swept.current.value(), &SweepPoint::value);
        COMPARE_NEAR(own->trial.test.loss.value(), weighted, 1e-9);
        COMPARE_NEAR(run->history.back()->test.value().loss.value(), weighted, 1e-9);
    }

    void pruningKeepsAFirstQuestionThatGainsNothingAlone() {
        QVERIFY(*treeOn(Example::Xor)->test->ranking.rocAuc > 0.85);
    }

    void everyLevelIsTheTreeOfThatDepth() {
        for (const double cost : {0.0, 0.004}) {
            const FormulaFit whole(4, {{"model.kind", "tree"}, {"model.prune", cost}});
            QVERIFY(whole.model->progress().steps > 4);
            for (int depth = 1; depth <= whole.model->progress().steps; ++depth) {
                const FormulaFit limited(4,
                                         {{"model.kind", "tree"}, {"model.prune", cost}, {"model.max_depth", depth}});
                QVERIFY(treeOf(*whole.model->atStep(depth)) == treeOf(*limited.model));
            }
        }
    }

    void oneQuestionSinglesOutAnyLevelOfACategory() {
        for (const char level : {'a', 'b', 'c'}) {
            QByteArray csv = "kind,y\n";
            for (int row = 0; row < 60; ++row)
                csv += QString("%1,%2\n").arg(QChar('a' + row % 3)).arg('a' + row % 3 == level).toUtf8();
            const Experiment experiment{{.data = {.file = "levels.csv", .embedded = csv}, .label = {.column = "y"}}};
            QCOMPARE(
                valueAt(reportOf(with(experiment, {{"model.kind", "tree"}, {"model.max_depth", 1}})), "train/accuracy"),
                1);
        }
    }

    void aSweepThatCutsOneTreeBackAgreesWithGrowingEach() {
        for (const char* kind : {"tree", "forest", "boosting"}) {
            const Settings given = {{"model.kind", kind}, {"model.trees", 6}, {"model.prune", 0.001}};
            const RunPtr run = runOf(Example::Moons, given);
            for (const SweepKind& varied : run->fit->family->sweeps) {
                const Sweep swept = sweep(varied, *run, Job());
                Settings one = given;
                one.emplace_back(swept.key, swept.points[1].value);
                COMPARE_NEAR(*swept.points[1].trial.test.loss, *runOf(Example::Moons, one)->history.back()->test->loss,
                             1e-12);
            }
        }
    }

    void manyClassesSurviveSavingAndDamageIsRefused() {
        for (const char* kind : {"tree", "forest"}) {
            const FormulaFit fit(4, {{"model.kind", kind}, {"model.min_leaf", 5}, {"model.trees", 3}});
            QCOMPARE(fit.load(fit.model->save())->score(fit.x, Job()), fit.model->score(fit.x, Job()));
        }
        const FormulaFit fit(4, {{"model.kind", "tree"}, {"model.max_depth", 1}});
        const auto refusesWith = [&](const std::function<void(Tree&)>& spoil) {
            Tree tree = treeOf(*fit.model);
            spoil(tree);
            return fit.refuses("nodes", treeToJson(tree));
        };
        QVERIFY(!refusesWith([](Tree&) {}));
        QVERIFY(refusesWith([](Tree& tree) { tree.mixtures.pop_back(); }));
        QVERIFY(refusesWith([](Tree& tree) { tree.mixtures[0] = NAN; }));
        QVERIFY(refusesWith([](Tree& tree) { tree.nodes[0].column = 4; }));
        QVERIFY(refusesWith([](Tree& tree) { tree.nodes.pop_back(); }));
        for (const int outputs : {-1, 0, 1, 2, 5, 101})
            QVERIFY(fit.refuses("outputs", outputs));
    }
};

CUTPOINT_SUITE(TreeTest)

} // namespace cutpoint::test

#include "tree_test.moc"
