#include "core/figures/threshold_track.h"
#include "core/metrics/threshold_rule.h"
#include "core/output/model_file.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class DecisionsTest : public QObject {
    Q_OBJECT

    /// A marker of 200 rows, half of them ill, whose mean among the ill is `shift` higher.
    static Experiment marker(double shift, const Settings& settings = {}) {
        Random random(3);
        QByteArray csv = "level,ill\n";
        for (int row = 0; row < 200; ++row)
            csv += QString("%1,%2\n").arg(random.normal(20 + shift * (row % 2)), 0, 'f', 2).arg(row % 2).toUtf8();
        const Experiment base{{.data = {.file = "marker.csv", .embedded = csv}, .label = {.column = "ill"}}};
        return with(with(base, {{"model.kind", "scores"}, {"model.column", "level"}}), settings);
    }

    static RunPtr run(const Experiment& experiment) { return Pipeline().run(experiment.recipe, Job()); }

private Q_SLOTS:
    void aMarkerIsJudgedOnAllRowsAtItsMedian() {
        const QJsonObject report = reportOf(marker(2));
        QCOMPARE(valueAt(report, "rows/train"), 200);
        COMPARE_NEAR(valueAt(report, "train/tp").toInt() + valueAt(report, "train/fp").toInt(), 100, 1);
        QCOMPARE(valueAt(reportOf(marker(2, {{"validation.kind", "holdout"}})), "rows/test"), 40);
        QCOMPARE(valueAt(reportOf(marker(2, {{"model.calibration", "isotonic"}})), "rows/test"), 40);
        QCOMPARE(valueAt(reportOf(marker(2, {{"model.kind", "logistic"}})), "rows/test"), 40);
    }

    void aMarkerIsTurnedOnlyWhereItClearlyFalls() {
        QCOMPARE(run(marker(-2))->scale(), ScoreScale::Falling);
        QCOMPARE(run(marker(-2, {{"model.direction", "high"}}))->scale(), ScoreScale::Margin);
        const RunPtr doubtful = run(marker(-0.15));
        QVERIFY(doubtful->train->ranking.rocAucInterval->high > 0.5);
        QCOMPARE(doubtful->scale(), ScoreScale::Margin);
    }

    void aFallingMarkerKeepsItsUnits() {
        const RunPtr falling = run(marker(-2));
        const Threshold threshold = decide(*falling, {.rule = Rule::Youden}).threshold;
        COMPARE_NEAR(threshold.shown, 19, 0.8);
        const Table& table = *falling->train->table;
        const auto low = std::ranges::count_if(
            table.allRows(), [&](Row row) { return table.column("level").value(row) <= threshold.shown; });
        QCOMPARE(falling->train->thresholds.at(threshold).called(), low);

        const ThresholdTrack track = thresholdTrack(falling->train->thresholds, 2);
        QVERIFY(track.min > 10 && track.positives[0] > track.positives[1]);
        QCOMPARE(track.positives[0] + track.positives[1], 100);

        saveModel(modelOf(*falling, threshold), scratchPath("falling.cutmodel"));
        QCOMPARE(score(*loadModel(scratchPath("falling.cutmodel")).fit, table, table.allRows(), Job()).binary(),
                 falling->train->scores);
    }

    void theBaselineGivesThePrevalence() {
        const RunPtr baseline = runOf(Example::Diabetes, {{"model.kind", "baseline"}, {"validation.kind", "none"}});
        QCOMPARE(baseline->train->scores.front(), 268.0 / 768);
    }

    void theBaselineDropsTheRowsThatOtherModelsDrop() {
        const Experiment dropping = with({{.data = {.file = input("holes.csv")}}}, {{"features.missing", "drop"}});
        const RunPtr baseline = run(with(dropping, {{"model.kind", "baseline"}}));
        QVERIFY(baseline->data->leftOut > 0 && comparable(*baseline, *run(dropping), Subset::Test));
    }

    void costAndAccuracyMayCallNobody() {
        for (const ScoreScale scale :
             {ScoreScale::LogOdds, ScoreScale::Probability, ScoreScale::Margin, ScoreScale::Falling}) {
            const ThresholdTable table(std::vector{1.0, 0.9, 0.5, 0.1}, BinaryLabels{0, 0, 1, 0}, scale);
            for (const Rule rule : {Rule::Cost, Rule::MaxAccuracy})
                QCOMPARE(table.at(*chooseThreshold(table, {.rule = rule})).called(), 0);
            QCOMPARE(table.at(*chooseThreshold(table, {.rule = Rule::MaxF1})).called(), 3);
        }
    }

    void aThresholdCanLieAmongProbabilitiesThatRoundToOne() {
        const ThresholdTable table(std::vector{90.0, 80.0, 70.0, 60.0}, BinaryLabels{1, 1, 0, 0}, ScoreScale::LogOdds);
        const Threshold threshold = *chooseThreshold(table, {.rule = Rule::Youden});
        QCOMPARE(table.at(threshold), (Confusion{2, 0, 0, 2}));
        saveModel(modelOf(*runOf(Example::Moons), threshold), scratchPath("steep.cutmodel"));
        QCOMPARE(loadModel(scratchPath("steep.cutmodel")).threshold.logOdds, 80.0);
    }

    void eachFoldIsJudgedAtTheThresholdOfTheOthers() {
        const RunPtr folded = runOf(Example::Diabetes, {{"validation.kind", "kfold"}});
        for (const Rule rule : {Rule::Youden, Rule::MaxFpr, Rule::MinPrecision, Rule::Cost}) {
            const Decision decision{.rule = rule, .target = rule == Rule::MaxFpr ? 0.01 : 0.8};
            std::size_t tp = 0;
            std::size_t fp = 0;
            for (const Fold& fold : folded->folds) {
                std::vector<double> scores;
                BinaryLabels labels;
                for (const Fold& other : folded->folds) {
                    if (&other == &fold)
                        continue;
                    scores.insert(scores.end(), other.test->scores.begin(), other.test->scores.end());
                    labels.insert(labels.end(), other.test->labels.begin(), other.test->labels.end());
                }
                const Confusion counts = fold.test->thresholds.at(
                    chooseThreshold({scores, labels, folded->scale()}, decision).value_or(0.5));
                tp += counts.tp;
                fp += counts.fp;
            }
            QCOMPARE(decide(*folded, decision).expected, (Confusion{tp, fp, 268 - tp, 500 - fp}));
        }
    }

    void aForestMeetsAGoalOfRecallWithoutFlaggingEveryRow() {
        const Experiment forest =
            with(exampleExperiment(Example::Housing),
                 {{"model.kind", "forest"}, {"threshold.rule", "min-recall"}, {"threshold.target", 0.9}});
        const QJsonObject report = reportOf(forest);
        COMPARE_NEAR(valueAt(report, "test/recall").toDouble(), 0.9, 0.025);
        QVERIFY(valueAt(report, "test/specificity").toDouble() > 0.3);
        // Out of bag, over a tenth of the positive rows get no vote.
        const QJsonObject coarse = reportOf(with(forest, {{"model.tune_out_of_bag", true}}));
        QCOMPARE(valueAt(coarse, "test/tn"), 0);
        QVERIFY(valueAt(coarse, "threshold_note").toString().startsWith("Only flagging every row"));
    }

    void aLuckyThresholdIsNotExpectedAgain() {
        const QJsonObject noise = reportOf(marker(0, {{"threshold.rule", "max-accuracy"}}));
        QVERIFY(valueAt(noise, "expected/accuracy").toDouble(1) < valueAt(noise, "train/accuracy").toDouble());
        QVERIFY(
            !reportOf(marker(0, {{"threshold.rule", "youden"}, {"validation.kind", "holdout"}})).contains("expected"));
    }

    void plattNeverTurnsTheRankingRound() {
        std::vector scores{1.0, 2.0, 3.0, 4.0};
        fitCalibration(CalibrationKind::Platt, scores, BinaryLabels{1, 1, 0, 0}).apply(scores);
        QVERIFY(scores[0] < scores[1] && scores[2] < scores[3]);
        COMPARE_NEAR(scores[3], 0, 1e-5);
    }

    void aPerfectAucIsNotCertain() {
        const Ranking ranking =
            rank({std::vector{1.0, 2.0, 3.0, 4.0, 5.0}, BinaryLabels{0, 0, 1, 1, 1}, ScoreScale::Margin});
        QCOMPARE(ranking.rocAuc, 1.0);
        COMPARE_NEAR(ranking.rocAucInterval->low, 0.3424, 1e-4); // Wilson's, for 2 of 2
    }
};

CUTPOINT_SUITE(DecisionsTest)

} // namespace cutpoint::test

#include "decisions_test.moc"
