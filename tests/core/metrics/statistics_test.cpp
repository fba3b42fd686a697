#include "core/metrics/calibration.h"
#include "core/metrics/score_bins.h"
#include "core/metrics/uncertainty.h"
#include "core/metrics/usefulness.h"
#include "tests/core/metrics/samples.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

/// Each expected value comes from the function named above it.
class StatisticsTest : public QObject {
    Q_OBJECT

    const ScoreSample tied = tiedSample();
    const ScoreSample rival = rivalSample();
    const ThresholdTable logOdds = tied.table(ScoreScale::LogOdds);

private Q_SLOTS:
    // scikit-learn: roc_auc_score, average_precision_score, log_loss, brier_score_loss
    void ranking() {
        ScoreSample probabilities = tied;
        for (double& score : probabilities.scores)
            score = shownScore(ScoreScale::LogOdds, score);
        for (const Ranking& ranking : {rank(logOdds), rank(probabilities.table(ScoreScale::Probability))}) {
            COMPARE_NEAR(*ranking.rocAuc, 0.7664880952380952, 1e-13);
            COMPARE_NEAR(*ranking.averagePrecision, 0.6533667154560848, 1e-13);
            COMPARE_NEAR(*ranking.logLoss, 0.5702474740293755, 1e-13);
            COMPARE_NEAR(*ranking.brier, 0.2000484322201131, 1e-13);
        }
    }

    // scikit-learn: confusion_matrix, matthews_corrcoef, f1_score
    void confusion() {
        QCOMPARE(logOdds.at(0.5), (Confusion{41, 50, 19, 90}));
        COMPARE_NEAR(*valueOf(Metric::Mcc, logOdds.at(0.5)), 0.3001766970918192, 1e-13);
        COMPARE_NEAR(*valueOf(Metric::F1, logOdds.at(0.5)), 0.543046357615894, 1e-13);
    }

    // statsmodels: proportion_confint(method="wilson")
    void wilsonInterval() {
        const Interval precision = *intervalOf(Metric::Precision, {44, 15, 10, 85}, {});
        COMPARE_NEAR(precision.low, 0.6220385597107273, 1e-12);
        COMPARE_NEAR(precision.high, 0.839440224267631, 1e-12);
        QCOMPARE(wilson(0, 10).low, 0.0);
        COMPARE_NEAR(wilson(0, 10).high, 0.27753279986288926, 1e-12);
        QVERIFY(!intervalOf(Metric::F1, {44, 15, 10, 85}, {}));
    }

    // pROC: ci.auc
    void delongInterval() {
        COMPARE_NEAR(rank(logOdds).rocAucInterval->low, 0.6965437026077, 1e-11);
        COMPARE_NEAR(rank(logOdds).rocAucInterval->high, 0.8364324878685, 1e-11);
    }

    // pROC: roc.test
    void delongPairedTest() {
        const AucComparison comparison = *compareAucs(tied.scores, rival.scores, tied.labels);
        COMPARE_NEAR(comparison.first, 0.76648809523810, 1e-12);
        COMPARE_NEAR(comparison.second, 0.75565476190476, 1e-12);
        COMPARE_NEAR(comparison.z, 0.33753707617819, 1e-11);
        COMPARE_NEAR(comparison.p, 0.73571206754427, 1e-11);
        COMPARE_NEAR(comparison.interval.low, -0.05207218035501, 1e-11);
        QCOMPARE(compareAucs(tied.scores, tied.scores, tied.labels)->p, 1.0);
    }

    // pROC: ci.se, which is a bootstrap, so the two agree only to a few rows in 60
    void rocBandIsNearTheBootstrap() {
        const std::vector<RocBandPoint> band = rocBand(rival.table(), 11);
        for (const auto& [point, low, high] : {std::tuple(1, 0.217, 0.533), {3, 0.5, 0.8}, {5, 0.733, 0.95}}) {
            COMPARE_NEAR(band[point].recall.low, low, 0.05);
            COMPARE_NEAR(band[point].recall.high, high, 0.05);
        }
    }

    void rocBandHoldsTheTrueCurveAsOftenAsItSays() {
        // Half of the negatives lie above 0, as do this many positives, whose mean is 1.
        const double trueRecall = 0.8413447460685429;
        int held = 0;
        for (int seed = 0; seed < 1000; ++seed) {
            const Interval recall = rocBand(randomScores(seed, 300, 1e9).table(), 3)[1].recall;
            held += recall.low <= trueRecall && trueRecall <= recall.high;
        }
        COMPARE_NEAR(held, 950, 25);
    }

    // statsmodels: Logit
    void waldRow() {
        const OddsRatio odds = waldOddsRatio(1.045799681422447, 0.182665040755072);
        COMPARE_NEAR(odds.interval.low, 1.9892999248982972, 1e-12);
        COMPARE_NEAR(odds.interval.high, 4.070706544465781, 1e-12);
        COMPARE_NEAR(odds.p, 1.0329266995102575e-08, 1e-18);
    }

    // scikit-learn: the sigmoid of CalibratedClassifierCV
    void platt() {
        for (const double unit : {1.0, 1e-200, 1e300}) {
            std::vector<double> scores = tied.scores;
            for (double& score : scores)
                score *= unit;
            const Calibration calibration = fitCalibration(CalibrationKind::Platt, scores, tied.labels);
            COMPARE_NEAR(calibration.slope * unit, 0.865341248, 1e-6);
            COMPARE_NEAR(calibration.intercept, -0.861407542, 1e-6);
        }
    }

    /// At the optimum the residuals from Platt's targets add up to 0, and so do their products with the scores.
    void plattFindsItsOptimumDespiteSeparationOrAFarScore() {
        for (const double last : {40.0, 1e4, 1e9}) {
            std::vector<double> scores;
            BinaryLabels labels;
            for (int row = 0; row < 40; ++row) {
                scores.push_back(row < 39 ? row : last);
                labels.push_back(row >= 30);
            }
            const Calibration line = fitCalibration(CalibrationKind::Platt, scores, labels);
            double sum = 0;
            double product = 0;
            for (std::size_t row = 0; row < scores.size(); ++row) {
                const double residual = shownScore(ScoreScale::LogOdds, line.slope * scores[row] + line.intercept) -
                                        (labels[row] ? 11.0 / 12 : 1.0 / 32);
                sum += residual;
                product += residual * scores[row] / last;
            }
            COMPARE_NEAR(sum, 0, 1e-8);
            COMPARE_NEAR(product, 0, 1e-8);
        }
    }

    void equalScoresCalibrateToTheShareOfPositives() {
        for (const CalibrationKind kind : {CalibrationKind::Platt, CalibrationKind::Isotonic}) {
            std::vector<double> scores(tied.labels.size(), 7);
            const Calibration calibration = fitCalibration(kind, scores, tied.labels);
            calibration.apply(scores);
            COMPARE_NEAR(shownScore(calibration.scale(ScoreScale::Margin), scores.front()), 0.3, 0.001);
        }
    }

    // scikit-learn: IsotonicRegression(out_of_bounds="clip")
    void isotonic() {
        std::vector<double> scores = {-9, 0, 0.55, 1.1, 1.9, 2.5, 3, 3.3, 9};
        const std::vector<double> expected = {
            0, 0.0809716599, 0.1238721805, 0.2173913043, 0.3478260870, 0.4795918367, 0.5454545455, 0.8441558442, 1};
        fitCalibration(CalibrationKind::Isotonic, rival.scores, rival.labels).apply(scores);
        for (std::size_t index = 0; index < scores.size(); ++index)
            COMPARE_NEAR(scores[index], expected[index], 1e-9);
    }

    // scikit-learn: calibration_curve
    void reliability() {
        const std::vector<ReliabilityBin> bins = reliabilityBins(logOdds, 4);
        QCOMPARE(bins.size(), 4U);
        COMPARE_NEAR(bins[1].observed, 0.288135593220339, 1e-12);
        COMPARE_NEAR(bins[1].predicted, 0.37562289388551906, 1e-12);
        COMPARE_NEAR(bins[3].observed, 0.7575757575757576, 1e-12);
        COMPARE_NEAR(bins[3].predicted, 0.8384450557734796, 1e-12);
        QVERIFY(reliabilityBins(tied.table(ScoreScale::Margin)).empty());
    }

    // NumPy: histogram
    void histogram() {
        const std::vector<ClassCounts> bins = scoreHistogram(tied.table(), std::vector{-2.0, -1.0, 0.0, 1.0, 2.5});
        QCOMPARE(bins.size(), 4U);
        QCOMPARE(bins.front().positives, 4U);
        QCOMPARE(bins.front().negatives, 36U);
        QCOMPARE(bins.back().positives, 26U);
        QCOMPARE(bins.back().negatives, 20U);
    }

    // scikit-learn: precision_score and confusion_matrix, with rows weighted to a prevalence of 2%
    void anotherPrevalence() {
        COMPARE_NEAR(*precisionAt(logOdds.at(0.5), 0.02), 0.037580201649862456, 1e-12);
        COMPARE_NEAR(*expectedCost(logOdds.at(0.5), 1, 5, 0.02), 0.38166666666666693, 1e-12);
    }

    // By their definitions, from the counts of scikit-learn's confusion_matrix
    void usefulness() {
        const Confusion counts = logOdds.at(0.5);
        COMPARE_NEAR(*expectedCost(counts, 1, 5), (50 + 5 * 19) / 200.0, 1e-12);
        COMPARE_NEAR(*netBenefit(counts, 0.2), (41 - 50 * 0.25) / 200, 1e-12);
        COMPARE_NEAR(*netBenefitOfAll(counts, 0.2), 0.3 - 0.7 * 0.25, 1e-12);
        COMPARE_NEAR(*shareCalled(counts), 91 / 200.0, 1e-12);
        COMPARE_NEAR(*lift(counts), 41 / 91.0 / 0.3, 1e-12);
        QVERIFY(!netBenefit(counts, 1));
    }
};

CUTPOINT_SUITE(StatisticsTest)

} // namespace cutpoint::test

#include "statistics_test.moc"
