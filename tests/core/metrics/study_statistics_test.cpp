#include "core/metrics/correlation.h"
#include "core/metrics/cross_table.h"
#include "core/metrics/diagnostic.h"
#include "core/metrics/distributions.h"
#include "core/metrics/group_tests.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>
#include <numeric>

namespace cutpoint::test {

/// The expected values are from R 4.2, statsmodels and scikit-learn.
class StudyStatisticsTest : public QObject {
    Q_OBJECT

    static ValueTally sampleOf(std::vector<double> values, std::size_t zeros = 0) {
        return ValueTally::of(values, zeros);
    }

    static ValueTally counting(double from, std::size_t count) {
        std::vector<double> values(count);
        std::iota(values.begin(), values.end(), from);
        return sampleOf(values);
    }

    static std::optional<double> rankP(const std::vector<ValueTally>& groups) {
        return RankSums::of(groups, ValueTally::pooled(groups)).p();
    }

private Q_SLOTS:
    void metricsOfADiagnosticTest() {
        const Confusion counts{44, 15, 10, 85};
        const auto check = [&](Metric metric, double value, double low, double high) {
            COMPARE_NEAR(*valueOf(metric, counts), value, 1e-9);
            COMPARE_NEAR(intervalOf(metric, counts, {})->low, low, 1e-9);
            COMPARE_NEAR(intervalOf(metric, counts, {})->high, high, 1e-9);
        };
        check(Metric::Npv, 85.0 / 95, 0.8169794293520, 0.9418114757484);
        check(Metric::LrPositive, 5.432098765432, 3.349277794233, 8.810167089817);
        check(Metric::LrNegative, 0.217864923747, 0.123764220090, 0.383512496301);
        check(Metric::BalancedAccuracy, (44.0 / 54 + 0.85) / 2, 0.758188740086, 0.882059593112);
        COMPARE_NEAR(*valueOf(Metric::Kappa, counts), 0.650951949229, 1e-9);
        QCOMPARE(arithmeticOf(Metric::LrNegative, counts), "(10 / 54) / (85 / 100)");
    }

    void likelihoodRatiosWithAnEmptyCell() {
        const DiagnosticEstimate none = *diagnosticEstimate(Metric::LrPositive, {0, 6, 20, 24}, {});
        QCOMPARE(none.value, 0);
        QCOMPARE(none.interval.low, 0);
        COMPARE_NEAR(none.interval.high, 1.910021855448, 1e-9);

        const Confusion noFalseAlarm{12, 0, 8, 30};
        QVERIFY(!valueOf(Metric::LrPositive, noFalseAlarm));
        const DiagnosticEstimate endless = *diagnosticEstimate(Metric::LrPositive, noFalseAlarm, {});
        QVERIFY(std::isinf(endless.value));
        COMPARE_NEAR(endless.interval.low, 2.308153349103, 1e-9);
        QCOMPARE(predictiveValueAt(Metric::Precision, noFalseAlarm, {}, 0.1)->value, 1);

        const Interval allCalled = *intervalOf(Metric::LrPositive, {20, 30, 0, 0}, {});
        QVERIFY(allCalled.low < 1 && allCalled.high > 1);
        QVERIFY(!diagnosticEstimate(Metric::LrNegative, {20, 30, 0, 0}, {}));
    }

    /// By the formulas of Mercaldo, Lau and Zhou (2007).
    void predictiveValuesElsewhere() {
        const DiagnosticEstimate ppv = *predictiveValueAt(Metric::Precision, {44, 15, 10, 85}, {}, 0.02);
        COMPARE_NEAR(ppv.value, 0.09979587, 1e-8);
        COMPARE_NEAR(ppv.interval.low, 0.06397945, 1e-8);
        COMPARE_NEAR(ppv.interval.high, 0.15239823, 1e-8);
        const DiagnosticEstimate npv = *predictiveValueAt(Metric::Npv, {44, 15, 10, 85}, {}, 0.02);
        COMPARE_NEAR(npv.value, 0.995573458457, 1e-9);
        COMPARE_NEAR(npv.interval.low, 0.992233997200, 1e-9);
        COMPARE_NEAR(npv.interval.high, 0.997480563185, 1e-9);
    }

    void tailsOfDistributions() {
        COMPARE_NEAR(fTestP(2.5 * 2.5, 1, 1e6), 0.0124194895022, 1e-8);
        COMPARE_NEAR(fTestP(0.3 * 0.3, 1, 1e6), 0.764177217979, 1e-8);
        COMPARE_NEAR(fTestP(3.2, 4, 17.5), 0.0385231860538, 1e-10);
        COMPARE_NEAR(chiSquaredP(250, 198), 0.00720504228595, 1e-10);
        COMPARE_NEAR(chiSquaredP(90, 1) / 2.38160016440e-21, 1, 1e-9);
        QCOMPARE(fTestP(0, 1, 10), 1);
        QCOMPARE(fTestP(HUGE_VAL, 1, 10), 0);
        QCOMPARE(chiSquaredP(0, 1), 1);
    }

    void talliesCountTheirZeros() {
        const ValueTally tally = sampleOf({4, -1, 0, 4, 9}, 2);
        QCOMPARE(tally.values, (std::vector<double>{-1, 0, 4, 9}));
        QCOMPARE(tally.counts, (std::vector<std::size_t>{1, 3, 2, 1}));
        QCOMPARE(tally.quantile(0), -1);
        QCOMPARE(tally.quantile(0.5), 0);
        QCOMPARE(tally.quantile(0.625), 3);
        QCOMPARE(tally.quantile(1), 9);
        COMPARE_NEAR(sampleOf({1e300, -1e300, 0}).moments().deviation / 1e300, 1, 1e-12);
    }

    void theRankSumTestIsExactUnderFiftyRows() {
        COMPARE_NEAR(*rankP({sampleOf({1.1, 2.5, 3.2, 7, 9}), sampleOf({4, 5.5, 8, 10, 11, 12})}), 0.0822510822511,
                     1e-10);
        COMPARE_NEAR(*rankP({counting(1, 49), counting(6.5, 49)}), 0.0710044972166, 1e-10);
        COMPARE_NEAR(*rankP({counting(1, 49), {}, counting(1.5, 49)}), 0.8652103571528, 1e-10);
        COMPARE_NEAR(*rankP({counting(1, 50), counting(6.5, 49)}), 0.1007645950958, 1e-10);
    }

    void smallCountsGetFishersTest() {
        COMPARE_NEAR((CrossTable{{{3, 1}, {0, 0}, {1, 3}}}.test()->p), 0.4857142857143, 1e-10);
        const CrossTable::Test wider = *CrossTable{{{2, 3, 0}, {0, 4, 6}, {5, 1, 2}}}.test();
        QVERIFY(wider.isExact);
        COMPARE_NEAR(wider.p, 0.0104368588197, 1e-10);
        const CrossTable::Test large =
            *CrossTable{{{900, 800, 700}, {500, 600, 700}, {300, 300, 300}, {1, 0, 2}}}.test();
        QVERIFY(large.isApproximate && !large.isExact);
    }

    void oneRowOfARareLevelIsNoEvidence() {
        CrossTable table{std::vector(30, std::vector<std::size_t>{198, 2})};
        table.counts.push_back({0, 1}); // R's chisq.test gives 5e-9
        QVERIFY(table.test()->p > 0.9);
    }

    void theLastOfManyRareLevelsIsMergedToo() {
        // A hundred positive rows in 9,901, so levels of one row are merged by the hundred, and one is left over.
        CrossTable table{std::vector(9901, std::vector<std::size_t>{1, 0})};
        for (std::size_t level = 0; level < table.counts.size(); level += 100)
            table.counts[level] = {0, 1};
        QVERIFY(table.test()->p > 1 - 1e-6);
    }

    void aRareClassDoesNotHideWhatTheOthersShow() {
        CrossTable table{{std::vector<std::size_t>(30, 10), std::vector<std::size_t>(30, 90)}};
        table.counts[0][0] = 90;
        table.counts[1][0] = 10;
        table.counts[0].push_back(1);
        table.counts[1].push_back(2);
        QVERIFY(table.test().value().p < 1e-10);
    }

    void eachFoldIsRankedByTheOthers() {
        // The first fold has 3 of its 6 pairs in order and 2 tied; its last level is new, and scores 1 / 2.
        const std::vector<CrossTable> folds{{{{2, 1}, {0, 1}, {1, 0}}}, {{{2, 0}, {0, 2}, {0, 0}}}};
        COMPARE_NEAR(*crossValidatedAuc(folds, 1), (3 + 2 / 2.0 + 4) / (6 + 4), 1e-12);
    }

    void whatIsUndefinedHasNoValue() {
        const std::vector constant{sampleOf({2, 2}), sampleOf({2, 2, 2})};
        QVERIFY(!rankP(constant));
        QVERIFY(!rankP({counting(1, 5), {}}));
        QVERIFY(!welchP({constant[0].moments(), constant[1].moments()}));
        QVERIFY(!welchP({counting(1, 1).moments(), counting(1, 5).moments()}));
        QVERIFY(!standardisedDifference({constant[0].moments(), sampleOf({3, 3}).moments()}));
        QVERIFY(!(CrossTable{{{4, 6}}}.test()));
        QVERIFY(!(CrossTable{{{4, 0}, {0, 6}}}.standardisedDifference()));
        const CorrelatedColumn rising({1, 2, 3, NAN}, CorrelationKind::Pearson);
        QVERIFY(!rising.with({{0.1, 0.1, 0.1, 7}, CorrelationKind::Pearson}).value);
    }
};

CUTPOINT_SUITE(StudyStatisticsTest)

} // namespace cutpoint::test

#include "study_statistics_test.moc"
