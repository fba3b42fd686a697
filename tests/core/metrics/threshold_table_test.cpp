#include "core/metrics/threshold_rule.h"
#include "tests/core/metrics/samples.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

namespace cutpoint::test {
namespace {

std::set<double, std::greater<>> distinctScores(const ScoreSample& sample) {
    return {sample.scores.begin(), sample.scores.end()};
}

double aucByPairs(const ScoreSample& sample) {
    double wins = 0;
    double pairs = 0;
    for (std::size_t i = 0; i < sample.scores.size(); ++i)
        for (std::size_t j = 0; j < sample.scores.size(); ++j)
            if (sample.labels[i] && !sample.labels[j]) {
                wins += sample.scores[i] == sample.scores[j] ? 0.5 : sample.scores[i] > sample.scores[j];
                ++pairs;
            }
    return wins / pairs;
}

double averagePrecisionBySteps(const ScoreSample& sample) {
    double sum = 0;
    double recall = 0;
    for (const double score : distinctScores(sample)) {
        const Confusion counts = sample.countAt(score);
        sum += (*valueOf(Metric::Recall, counts) - recall) * *valueOf(Metric::Precision, counts);
        recall = *valueOf(Metric::Recall, counts);
    }
    return sum;
}

/// The rule in the words of the manual; empty where its target is missed.
std::optional<double> goalOf(const Decision& decision, double score, const Confusion& counts) {
    const auto of = [&](Metric metric) { return *valueOf(metric, counts); };
    switch (decision.rule) {
    case Rule::MinPrecision:
        return of(Metric::Precision) >= decision.target ? std::optional(of(Metric::Recall)) : std::nullopt;
    case Rule::MinRecall:
        return of(Metric::Recall) >= decision.target ? std::optional(score) : std::nullopt;
    case Rule::MaxFpr:
        return of(Metric::Fpr) <= decision.target ? std::optional(of(Metric::Recall)) : std::nullopt;
    case Rule::MaxF1:
        return of(Metric::F1);
    case Rule::MaxAccuracy:
        return of(Metric::Accuracy);
    case Rule::Youden:
        return of(Metric::Recall) - of(Metric::Fpr);
    default:
        return -decision.fpCost * counts.fp - decision.fnCost * counts.fn;
    }
}

std::optional<double> chooseByTrying(const ScoreSample& sample, const Decision& decision) {
    std::optional<double> chosen;
    double best = -HUGE_VAL;
    const auto distinct = distinctScores(sample);
    std::vector<double> scores(distinct.begin(), distinct.end());
    if (decision.rule == Rule::Cost || decision.rule == Rule::MaxAccuracy)
        scores.insert(scores.begin(), std::nextafter(scores.front(), HUGE_VAL));
    for (const double score : scores)
        if (const auto goal = goalOf(decision, score, sample.countAt(score)); goal && *goal > best + 1e-12) {
            best = *goal;
            chosen = score;
        }
    return chosen;
}

} // namespace

class ThresholdTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithBruteForce() {
        for (int seed = 0; seed < 60; ++seed) {
            const ScoreSample sample = randomScores(seed, 4 + 3 * seed, 1 + seed % 7 * seed);
            const ThresholdTable table = sample.table();
            const std::vector<OperatingPoint> curve = table.curve();
            QCOMPARE(curve.size(), distinctScores(sample).size());
            for (const OperatingPoint& point : curve) {
                QCOMPARE(point.counts, sample.countAt(point.raw));
                QCOMPARE(table.at(point.raw + 1e-9), sample.countAt(point.raw + 1e-9));
            }
            COMPARE_NEAR(*rank(table).rocAuc, aucByPairs(sample), 1e-12);
            COMPARE_NEAR(*rank(table).averagePrecision, averagePrecisionBySteps(sample), 1e-12);
        }
    }

    void tiesThatSpanBlocksOfWorkCountOnce() {
        const ScoreSample once = randomScores(1, 300, 1);
        ScoreSample repeated;
        for (int copy = 0; copy < 1000; ++copy) {
            repeated.scores.insert(repeated.scores.end(), once.scores.begin(), once.scores.end());
            repeated.labels.insert(repeated.labels.end(), once.labels.begin(), once.labels.end());
        }
        const Ranking ranking = rank(repeated.table());
        COMPARE_NEAR(*ranking.rocAuc, aucByPairs(once), 1e-12);
        COMPARE_NEAR(*ranking.averagePrecision, averagePrecisionBySteps(once), 1e-12);
    }

    void tinyDifferencesBesideManyTiesStayInOrder() {
        Random random(1);
        ScoreSample sample{{}, BinaryLabels(50000)};
        for (std::size_t row = 0; row < sample.labels.size(); ++row)
            sample.scores.push_back(row % 50 ? 1e-20 : random.uniform() * 1e-20);
        const ThresholdTable table = sample.table();
        QVERIFY(std::ranges::is_sorted(table.negatives()));
    }

    void aThinnedCurveKeepsItsEndsAndItsArea() {
        const ThresholdTable table = randomScores(2, 50000, 1e9).table();
        const std::vector<OperatingPoint> curve = table.curve(400);
        QVERIFY(curve.size() <= 400);
        QCOMPARE(curve.front().counts.called(), 1U);
        QCOMPARE(curve.back().counts.called(), table.size());
        double area = 0;
        Confusion before;
        for (const OperatingPoint& point : curve) {
            area += (point.counts.fp - before.fp) * (point.counts.tp + before.tp) / 2.0;
            before = point.counts;
        }
        COMPARE_NEAR(area / before.positives() / before.negatives(), *rank(table).rocAuc, 2e-4);
    }

    void aShownScoreCallsItsOwnRowPositive() {
        Random random(3);
        for (int trial = 0; trial < 1000; ++trial) {
            const double raw = random.normal(0, 20);
            const double threshold = shownScore(ScoreScale::LogOdds, raw);
            const double cut = rawCut(ScoreScale::LogOdds, threshold);
            QVERIFY(cut <= raw);
            QVERIFY(shownScore(ScoreScale::LogOdds, std::nextafter(cut, -HUGE_VAL)) < threshold);
        }
    }

    void probabilitiesThatRoundToOneKeepTheirOrder() {
        const ThresholdTable table = ScoreSample{{50, 60, 70, -5}, {0, 1, 1, 0}}.table(ScoreScale::LogOdds);
        QCOMPARE(rank(table).rocAuc, 1.0);
        QCOMPARE(table.at(0).called(), 4U);
        QCOMPARE(table.at(*chooseThreshold(table, {.rule = Rule::MinPrecision, .target = 0.9})).called(), 2U);
    }

    void overflowedScoresAreStillRanked() {
        const ThresholdTable table = ScoreSample{{HUGE_VAL, NAN, 1, -HUGE_VAL}, {1, 0, 1, 0}}.table();
        QCOMPARE(table.at(0), (Confusion{2, 0, 0, 2}));
        QCOMPARE(rank(table).rocAuc, 1.0);
    }

    void undefinedMetricsAreEmpty() {
        const Ranking ofOneClass = rank(ScoreSample{{0.1, 0.2}, {0, 0}}.table());
        QVERIFY(!ofOneClass.rocAuc && !ofOneClass.averagePrecision && !ofOneClass.logLoss);
        QVERIFY(ThresholdTable().curve().empty());
        QVERIFY(!valueOf(Metric::Precision, {0, 0, 3, 4}));
        QVERIFY(!valueOf(Metric::Mcc, {0, 0, 3, 4}));
    }

    void rulesAgreeWithTryingEveryScore() {
        using enum Rule;
        for (int seed = 0; seed < 60; ++seed)
            for (const Rule rule : {MinPrecision, MinRecall, MaxFpr, MaxF1, MaxAccuracy, Youden, Cost}) {
                const ScoreSample sample = randomScores(seed, 10 + seed, 1 + seed % 5);
                const Decision decision{
                    .rule = rule, .target = seed % 11 / 10.0, .fpCost = 2, .fnCost = 1.0 + seed % 4};
                QCOMPARE(std::optional<double>(chooseThreshold(sample.table(), decision)),
                         chooseByTrying(sample, decision));
            }
    }

    void aRarerConditionRaisesTheCheapestThreshold() {
        const ThresholdTable table = tiedSample().table();
        QVERIFY(chooseThreshold(table, {.rule = Rule::Cost, .fnCost = 5, .prevalence = 0.01}) >
                chooseThreshold(table, {.rule = Rule::Cost, .fnCost = 5}));
    }

    void metricsShowTheirArithmetic() {
        const Confusion counts{44, 15, 10, 85};
        QCOMPARE(arithmeticOf(Metric::Precision, counts), "44 / (44 + 15)");
        QCOMPARE(arithmeticOf(Metric::BaselineAccuracy, counts), "(15 + 85) / (44 + 15 + 10 + 85)");
        for (const MetricInfo& metric : metricInfos())
            QCOMPARE(info(metric.metric).key, metric.key);
    }
};

CUTPOINT_SUITE(ThresholdTableTest)

} // namespace cutpoint::test

#include "threshold_table_test.moc"
