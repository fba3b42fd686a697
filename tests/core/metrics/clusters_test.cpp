#include "core/base/random.h"
#include "core/metrics/class_intervals.h"
#include "core/metrics/class_table.h"
#include "core/metrics/distributions.h"
#include "core/metrics/score_test.h"
#include "core/metrics/uncertainty.h"
#include "tests/support/suite.h"

#include <QTest>

#include <algorithm>
#include <map>
#include <numbers>

namespace cutpoint::test {

class ClustersTest : public QObject {
    Q_OBJECT

    /// Scores are standard normal in each class, and 1 higher in the positive. Most of their variance is a patient's.
    struct Visits {
        Scores raw;
        Scores other; ///< as good, and independent of them
        BinaryLabels labels;
        Clusters clusters;

        Visits(Random random, int patients) {
            for (int patient = 0; patient < patients; ++patient) {
                const double own = random.normal(0, 0.8);
                const double otherOwn = random.normal(0, 0.8);
                const double risk = random.uniform() < 0.5 ? 0.1 : 0.9;
                Rows& rows = clusters.emplace_back();
                for (std::uint32_t left = 2 + random.below(12); left > 0; --left) {
                    rows.push_back(static_cast<Row>(raw.size()));
                    labels.push_back(random.uniform() < risk);
                    raw.push_back(random.normal(labels.back() + own, 0.6));
                    other.push_back(random.normal(labels.back() + otherOwn, 0.6));
                }
            }
        }
    };

    static double below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
    static bool holds(const Interval& interval, double truth) {
        return interval.low <= truth && truth <= interval.high;
    }

private Q_SLOTS:
    void studentsQuantile() {
        for (const auto& [degrees, quantile] :
             std::map<double, double>{{1, 12.706205}, {4, 2.776445}, {10, 2.228139}, {100, 1.983972}})
            COMPARE_NEAR(t95(degrees) / quantile, 1, 1e-3);
    }

    void everyThresholdHasTheCountsOfItsClusters() {
        Visits visits(Random(1), 40);
        for (double& score : visits.raw)
            score = std::round(10 * score);
        visits.raw[7] = NAN;
        const ThresholdTable table(visits.raw, visits.labels, ScoreScale::Margin, visits.clusters);
        for (int cut = -30; cut < 45; ++cut) {
            ClusteredCounts direct;
            for (const Rows& cluster : visits.clusters) {
                Confusion own;
                for (const Row row : cluster)
                    ++(visits.raw[row] >= cut ? (visits.labels[row] ? own.tp : own.fp)
                                              : (visits.labels[row] ? own.fn : own.tn));
                direct.add(own);
            }
            for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall, Metric::Npv})
                QCOMPARE(table.clustered(table.atRaw(cut)).designEffect(metric), direct.designEffect(metric));
        }
    }

    void rowsThatAreAllAlikeCountOnce() {
        ClusteredCounts alike;
        ClusteredCounts single;
        for (int patient = 0; patient < 10; ++patient) {
            alike.add(patient < 7 ? Confusion{.tp = 5} : Confusion{.fn = 5});
            alike.add({.tn = 5});
            single.add(patient < 7 ? Confusion{.tp = 1} : Confusion{.fn = 1});
        }
        COMPARE_NEAR(intervalOf(Metric::Recall, {35, 0, 15, 50}, alike)->low, wilson(0.7, 10).low, 1e-12);
        COMPARE_NEAR(intervalOf(Metric::Specificity, {35, 0, 15, 50}, alike)->low, wilson(1, 10).low, 1e-12);
        COMPARE_NEAR(alike.withClassesSwapped().designEffect(Metric::Specificity), 5, 1e-12);
        QCOMPARE(single.designEffect(Metric::Recall), 1);
    }

    void theBandsLowerEdgeNeverFalls() {
        const Visits visits(Random(5), 10);
        const std::vector band =
            rocBand(ThresholdTable(visits.raw, visits.labels, ScoreScale::Margin, visits.clusters));
        QVERIFY(std::ranges::is_sorted(band, {}, [](const RocBandPoint& point) { return point.recall.low; }));
    }

    void oneClusterGivesNoErrorOfTheAuc() {
        const Scores raw{1, 2, 3, 4};
        const BinaryLabels labels{0, 1, 0, 1};
        const Clusters one{{0, 1, 2, 3}};
        QVERIFY(!rankOrder(ThresholdTable(raw, labels, ScoreScale::Margin, one)).rocAucInterval);
        QVERIFY(!compareAucs(raw, Scores{4, 1, 2, 3}, labels, one));
    }

    void intervalsCoverTheTruth_data() {
        QTest::addColumn<int>("patients");
        QTest::newRow("few") << 12;
        QTest::newRow("many") << 50;
    }

    void intervalsCoverTheTruth() {
        QFETCH(const int, patients);
        constexpr int samples = 400;
        const double share = below(0.5);
        std::map<QString, int> covered;
        int asIndependent = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const Visits visits(Random(2).stream(sample), patients);
            const ThresholdTable table(visits.raw, visits.labels, ScoreScale::Margin, visits.clusters);
            const Confusion counts = table.atRaw(0.5);
            const auto check = [&](const QString& name, const std::optional<Interval>& interval, double truth) {
                covered[name] += !interval || holds(*interval, truth);
            };
            for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall, Metric::BalancedAccuracy})
                check(info(metric).key, intervalOf(metric, counts, table.clustered(counts)), share);
            check("LR+", intervalOf(Metric::LrPositive, counts, table.clustered(counts)), share / (1 - share));
            check("AUC", rankOrder(table).rocAucInterval, below(1 / std::numbers::sqrt2));
            check("band", rocBand(table, 3)[1].recall, below(1));
            const auto test = compareAucs(visits.raw, visits.other, visits.labels, visits.clusters);
            check("difference", test ? std::optional(test->interval) : std::nullopt, 0);
            asIndependent += holds(*intervalOf(Metric::Recall, counts, {}), share);
        }
        for (const auto& [name, count] : covered)
            QVERIFY2(count > 0.91 * samples && count < samples, qPrintable(QString("%1: %2").arg(name).arg(count)));
        QVERIFY(asIndependent < 0.8 * samples);
    }

    void testsFindNoDifferenceWhereThereIsNone() {
        constexpr int samples = 200;
        std::array<int, 3> alarms{};
        for (int sample = 0; sample < samples; ++sample) {
            Visits visits(Random(3).stream(sample), 40);
            Scores levels;
            for (std::size_t row = 0; row < visits.raw.size(); ++row) {
                visits.raw[row] -= visits.labels[row];
                levels.push_back(std::clamp(std::round(visits.raw[row]), -1.0, 1.0));
            }
            const ClassIds classes(visits.labels, 2);
            alarms[0] += clusteredMeansP(visits.raw, classes, visits.clusters).value() < 0.05;
            alarms[1] += clusteredRanksP(visits.raw, classes, visits.clusters).value() < 0.05;
            alarms[2] += clusteredLevelsP(levels, classes, visits.clusters).value_or(1) < 0.05;
        }
        for (const int count : alarms)
            QVERIFY2(count > 0 && count < 0.09 * samples, qPrintable(QString::number(count)));
    }

    /// Each patient has one row of each of four classes, and is either easy or hard.
    void meansOverClassesAllowForPatientsWithSeveral() {
        constexpr int patients = 60;
        ScoreMatrix raw(4 * std::size_t{patients}, 4);
        std::vector<std::uint8_t> ids;
        Clusters clusters(patients);
        for (Row row = 0; row < raw.rows(); ++row) {
            ids.push_back(row % 4);
            clusters[row / 4].push_back(row);
            for (Row id = 0; id < 4; ++id)
                raw.columns[id][row] = id == (row + (row / 4 % 3 == 0)) % 4;
        }
        const ClassIds classes(ids, 4);
        const ClassTable table(raw, classes, {}, clusters);
        const ClusteredClasses clustered = table.clusteredAtRaw(0);
        COMPARE_NEAR(clustered.accuracyDesignEffect(), 4, 1e-9);
        COMPARE_NEAR(clustered.inflationOfMeans(), 4, 1e-9);
        COMPARE_NEAR(averageInterval(Metric::Recall, table.atRaw(0), clustered)->low, wilson(2.0 / 3, patients).low,
                     1e-9);

        std::vector<ThresholdTable> tables;
        std::vector<Ranking> rankings(4);
        for (int id = 0; id < 4; ++id)
            rankings[id] = rankOrder(tables.emplace_back(raw.columns[id], classes.againstRest(id), ScoreScale::Margin));
        const auto width = [&](const Clusters& some) {
            const Interval interval = meanAuc(raw, classes, tables, rankings, some)->interval.value();
            return interval.high - interval.low;
        };
        COMPARE_NEAR(width(clusters) / width({}), 2 * t95(patients - 1) / z95, 1e-9);
    }

    void everyRuleHasTheCountsOfItsClusters_data() {
        QTest::addColumn<int>("clusterCount");
        QTest::newRow("one") << 1;
        QTest::newRow("large") << 6;
        QTest::newRow("small") << 150;
    }

    void everyRuleHasTheCountsOfItsClusters() {
        QFETCH(const int, clusterCount);
        constexpr int count = 4;
        Random random(6);
        ScoreMatrix raw(600, count);
        std::vector<std::uint8_t> ids;
        Clusters clusters(clusterCount);
        for (Row row = 0; row < raw.rows(); ++row) {
            const std::uint32_t cluster = random.below(clusterCount);
            clusters[cluster].push_back(row);
            ids.push_back(random.below(count));
            for (int id = 0; id < count; ++id)
                raw.columns[id][row] = std::round(random.normal(id == ids.back() ? cluster % 3 * 4 : 0, 4));
        }
        const ClassIds classes(ids, count);
        using enum ClassRule::Kind;
        for (const ClassRule::Kind kind : {Likeliest, Threshold, Confidence}) {
            const ClassTable table(raw, classes, {.kind = kind, .focus = 2}, clusters);
            for (int cut = -12; cut < 24; cut += 3) {
                const ClassConfusion all = table.atRaw(cut);
                std::array<ClusteredCounts, count> direct;
                ClusteredCounts right;
                double together = 0;
                double apart = 0;
                for (const Rows& cluster : clusters) {
                    ClassConfusion own(count);
                    for (const Row row : cluster)
                        own.add(classes[row], table.calls()[row].at(cut), 1);
                    right.add({own.right(), own.decided() - own.right()});
                    double sum = 0;
                    for (int id = 0; id < count; ++id) {
                        direct[id].add(own.againstRest(id));
                        const double rows = std::max<double>(1, all.actual(id));
                        const double influence = (own.count(id, id) - own.actual(id) * all.count(id, id) / rows) / rows;
                        sum += influence;
                        apart += influence * influence;
                    }
                    together += sum * sum;
                }
                const ClusteredClasses found = table.clusteredAtRaw(cut);
                QCOMPARE(found.accuracyDesignEffect(), right.designEffect(Metric::Accuracy));
                COMPARE_NEAR(found.inflationOfMeans(), apart > 0 ? std::max(1.0, together / apart) : 1, 1e-9);
                for (int id = 0; id < count; ++id)
                    for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall, Metric::Npv})
                        QCOMPARE(found.againstRest(id).designEffect(metric), direct[id].designEffect(metric));
            }
        }
    }

    void classesAgainstTheRestAgreeWithTwoClasses() {
        const Visits visits(Random(4), 30);
        ScoreMatrix raw(visits.raw.size(), 3);
        raw.columns = {visits.other, visits.raw, Scores(visits.raw.size(), 0.5)};
        std::vector<std::uint8_t> ids = visits.labels;
        for (std::size_t row = 0; row < ids.size(); row += 7)
            ids[row] = 2;
        const ClassIds classes(ids, 3);
        const ClassTable many(raw, classes, {.kind = ClassRule::Kind::Threshold, .focus = 1}, visits.clusters);
        const ThresholdTable two(visits.raw, classes.againstRest(1), ScoreScale::Margin, visits.clusters);
        for (const double cut : {0.0, 2.0})
            for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Specificity, Metric::Npv})
                COMPARE_NEAR(many.clusteredAtRaw(cut).againstRest(1).designEffect(metric),
                             two.clustered(two.atRaw(cut)).designEffect(metric), 1e-9);
    }
};

CUTPOINT_SUITE(ClustersTest)

} // namespace cutpoint::test

#include "clusters_test.moc"
