#include "core/families/linear/inference.h"
#include "core/output/model_json.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

/// Unless a test says otherwise, its values are those of Logit and GLM in statsmodels 0.15.
class OddsRatiosTest : public QObject {
    Q_OBJECT

    static RunPtr runOn(const QString& file, const QString& label, const Settings& settings = {}) {
        return Pipeline().run(
            with({{.data = {.file = file}, .label = {.column = label, .positive = {"1"}}}}, settings).recipe, Job());
    }

    static Inference inferenceOf(const RunPtr& run) { return infer(*run->fit, *run->data, Job()); }

    static Estimate termOf(const Inference& inference, const QString& name) {
        return inference.terms.at(std::ranges::find(inference.terms, name, &Estimate::term) - inference.terms.begin());
    }

    /// Rows of `x,level,y` in which x overlaps, and the level "a" has only one class.
    static QByteArray referenceOfOneClass() {
        QByteArray csv = "x,level,y\n";
        for (int row = 0; row < 90; ++row)
            csv += QByteArray::number(row % 7) + ',' + "abc"[row % 3] + ',' +
                   (row % 3 != 0 && row % 5 < 2 ? "1\n" : "0\n");
        return csv;
    }

private Q_SLOTS:
    void howTheModelIsTrainedChangesNothing() {
        for (const auto& edit : Settings{{"seed", 2},
                                         {"validation.kind", "none"},
                                         {"validation.kind", "kfold"},
                                         {"features.scaling", "min-max"},
                                         {"features.scaling", "none"},
                                         {"model.l1", 0.1},
                                         {"model.class_weight", "balanced"},
                                         {"solver.kind", "sgd"},
                                         {"solver.epochs", 1}}) {
            const Inference inference = inferenceOf(runOf(Example::Diabetes, {edit}));
            QCOMPARE(inference.rows, 768U);
            QCOMPARE(inference.events, 268U);
            const OddsRatio pedigree = termOf(inference, "pedigree").odds.value();
            COMPARE_NEAR(pedigree.value, 2.57327586, 1e-5);
            COMPARE_NEAR(pedigree.interval.low, 1.43169837, 1e-5);
            COMPARE_NEAR(pedigree.p, 0.00157998027, 1e-7);
            COMPARE_NEAR(inference.intercept.logOdds, -8.40469637, 1e-5);
            COMPARE_NEAR(inference.intercept.standardError, 0.716636072, 1e-5);
        }
    }

    void theReportHasTheStatisticsOfTheFit() {
        const QJsonValue fit = reportOf(exampleExperiment(Example::Diabetes))["fit"];
        COMPARE_NEAR(valueAt(fit, "inference/log_likelihood").toDouble(), -361.7226889, 1e-5);
        COMPARE_NEAR(valueAt(fit, "inference/aic").toDouble(), 741.4453778, 1e-5);
        COMPARE_NEAR(valueAt(fit, "inference/mcfadden").toDouble(), 0.27180967, 1e-7);
        COMPARE_NEAR(valueAt(fit, "inference/p").toDouble() * 1e54, 9.651583, 1e-3);
        COMPARE_NEAR(valueAt(fit, "odds_ratios/glucose/high").toDouble(), 1.04334578, 1e-6);
        const QJsonObject penalised =
            reportOf(with(exampleExperiment(Example::Diabetes), {{"model.l2", 0.1}}))["fit"].toObject();
        QVERIFY(!penalised.contains("odds_ratios") && penalised["l2"] == 0.1);
    }

    void powersAndProductsAreInTheFilesUnits() {
        const Inference inference =
            inferenceOf(runOf(Example::Diabetes, {{"features.columns", QJsonArray{"glucose", "age"}},
                                                  {"features.degree", 2},
                                                  {"features.interactions", true}}));
        COMPARE_NEAR(termOf(inference, "age").logOdds, 0.397734222, 1e-6);
        COMPARE_NEAR(termOf(inference, "age").standardError, 0.0560798609, 1e-6);
        COMPARE_NEAR(termOf(inference, "age^2").logOdds, -0.00378790029, 1e-8);
        COMPARE_NEAR(termOf(inference, "glucose*age").odds.value().p, 0.0668340701, 1e-5);
        COMPARE_NEAR(inference.intercept.logOdds, -11.2212308, 1e-4);
    }

    void aLevelOfOneClassHasNoEstimateAndTheOthersStand() {
        const Inference inference = inferenceOf(runOn(input("zerocell.csv"), "sick"));
        QCOMPARE(inference.separating, QStringList{"ward=C"});
        QCOMPARE(inference.rows, 80U);
        COMPARE_NEAR(termOf(inference, "ward=B").odds.value().interval.high, 4.96624246, 1e-4);
        COMPARE_NEAR(inference.intercept.standardError, 2.34941201, 1e-4);
        COMPARE_NEAR(inference.aic, 101.5193255, 1e-5);
    }

    void aReferenceOfOneClassLeavesNoLevelAnEstimate() {
        const RunPtr run = runOn(scratchFile("reference.csv", referenceOfOneClass()), "y", {{"model.l2", 0}});
        const Inference inference = inferenceOf(run);
        QCOMPARE(inference.separating, (QStringList{"level=b", "level=c"}));
        QVERIFY(termOf(inference, "x").odds && !inference.intercept.odds);
        QVERIFY(
            std::ranges::any_of(run->warnings, [](const Warning& each) { return each.message.contains("level=a"); }));
    }

    void termsThatSeparateOnlyTogetherAreNamed() {
        // The classes overlap where a equals b, and nowhere else.
        QByteArray csv = "a,b,c,y\n";
        for (int row = 0; row < 120; ++row) {
            const int gap = row % 4 == 0 ? row % 8 / 2 - 1 : 0;
            const bool positive = gap == 0 ? row % 5 < 2 : gap > 0;
            csv += QString("%1,%2,%3,%4\n").arg(row % 9 + gap).arg(row % 9).arg(row % 7).arg(int{positive}).toUtf8();
        }
        const RunPtr run = runOn(scratchFile("together.csv", csv), "y", {{"model.l2", 0}, {"validation.kind", "none"}});
        QCOMPARE(inferenceOf(run).separating, (QStringList{"a", "b"}));
        QVERIFY2(run->warnings.back().message.contains("“a”, “b” together"), qPrintable(run->warnings.back().message));
    }

    void completeSeparationOffersFirth() {
        const Remedy remedy = inferenceOf(runOf(Example::Clouds, {{"data.noise", 0.1}})).remedy.value();
        QVERIFY(
            inferenceOf(runOf(Example::Clouds, {{"data.noise", 0.1}, {remedy.key, remedy.value}})).terms.at(0).odds);
    }

    /// The errors are those of cov_type="cluster" without its correction, times the root of 30 / 29.
    void groupsGiveSandwichErrorsOnTheCompleteRows() {
        const Inference inference =
            inferenceOf(runOn(input("clustered.csv"), "ill", {{"validation.group", "patient"}}));
        QCOMPARE(inference.rows, 118U);
        QCOMPARE(inference.incomplete, 2U);
        QCOMPARE(inference.groups, 30U);
        COMPARE_NEAR(termOf(inference, "treated").logOdds, -1.98153657, 1e-5);
        COMPARE_NEAR(termOf(inference, "treated").standardError, 0.561909, 1e-5);
        COMPARE_NEAR(termOf(inference, "week").standardError, 0.076643, 1e-5);
    }

    /// The values are SciPy's BFGS and Brent's method on the penalised likelihood.
    void firthsIntervalsAreByProfileLikelihood() {
        const Inference inference = inferenceOf(runOn(input("zerocell.csv"), "sick", {{"model.firth", true}}));
        const OddsRatio ward = termOf(inference, "ward=C").odds.value();
        COMPARE_NEAR(std::log(ward.value), 0.821981, 1e-4);
        COMPARE_NEAR(std::log(ward.interval.low), -1.901405, 1e-4);
        COMPARE_NEAR(std::log(ward.interval.high), 5.811944, 1e-4);
        COMPARE_NEAR(ward.p, 0.589617, 1e-5);
        const OddsRatio age = termOf(inference, "age").odds.value();
        COMPARE_NEAR(std::log(age.interval.low), 0.00970173, 1e-6);
        COMPARE_NEAR(age.p, 0.00783962, 1e-6);
        COMPARE_NEAR(inference.overallTest->p, 0.00193335, 1e-6);
    }

    /// SciPy finds optima at 0.0056 and 1.7336, and the second is the better.
    void firthsEstimateIsNotHeldBackByOneFarRow() {
        const RunPtr run = runOn(input("two_optima.csv"), "y", {{"model.firth", true}, {"validation.kind", "none"}});
        QVERIFY(run->fit->progress().converged());
        COMPARE_NEAR(termOf(inferenceOf(run), "x").logOdds, 1.733575, 1e-4);
    }

    /// The huge cell's row is fitted perfectly, so the optimum is that of the other rows.
    void oneHugeCellIsNeitherConvergenceNorSeparation() {
        for (const QString solver : {"auto", "cd", "gd", "lbfgs"}) {
            const RunPtr run = runOn(input("huge_1e9.csv"), "y",
                                     {{"validation.kind", "none"}, {"solver.kind", solver}, {"solver.epochs", 200}});
            const Progress& progress = run->fit->progress();
            QVERIFY(progress.termination != Termination::Separated);
            QCOMPARE(progress.converged(), std::abs(*progress.objective - 106.5153835 / 200) < 1e-6);
            QVERIFY(progress.converged() || solver == "gd" || solver == "lbfgs");
            COMPARE_NEAR(termOf(inferenceOf(run), "x").standardError, 0.229230669, 1e-5);
        }
    }

    /// The oracle was given the start and the duration.
    void theDifferenceOfTwoTimestampsIsKept() {
        const RunPtr run = runOn(input("start_end_ms.csv"), "y",
                                 {{"validation.kind", "none"}, {"features.columns", QJsonArray{"start", "end"}}});
        COMPARE_NEAR(*run->train->ranking.logLoss, 186.2534678 / 400, 1e-6);
        const Estimate end = termOf(inferenceOf(run), "end");
        COMPARE_NEAR(end.logOdds, 0.00750251241, 1e-7);
        COMPARE_NEAR(end.standardError, 0.000813823972, 1e-8);
        QCOMPARE(score(fitFromJson(fitToJson(*run->fit)), *run->train->table, run->train->rows, Job()).binary(),
                 run->train->scores);
    }
};

CUTPOINT_SUITE(OddsRatiosTest)

} // namespace cutpoint::test

#include "odds_ratios_test.moc"
