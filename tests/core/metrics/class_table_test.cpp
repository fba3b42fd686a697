#include "core/base/random.h"
#include "core/metrics/class_table.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class ClassTableTest : public QObject {
    Q_OBJECT

    /// The rule as the manual states it.
    static int callOf(const ScoreMatrix& scores, std::size_t row, const ClassRule& rule, double cut) {
        const bool byThreshold = rule.kind == ClassRule::Kind::Threshold;
        if (byThreshold && scores.columns[rule.focus][row] >= cut)
            return rule.focus;
        int best = -1;
        for (int id = 0; id < scores.classCount(); ++id)
            if ((!byThreshold || id != rule.focus) && (best < 0 || scores.columns[id][row] > scores.columns[best][row]))
                best = id;
        return rule.kind == ClassRule::Kind::Confidence && scores.columns[best][row] < cut ? scores.classCount() : best;
    }

    static std::optional<double> metric(const QString& key, const ClassConfusion& counts) {
        return std::ranges::find(classMetrics(), key, &ClassMetric::key)->value(counts);
    }

private Q_SLOTS:
    void equalsBruteForceAmongTies() {
        constexpr std::size_t rows = 600;
        Random random(3);
        for (const int count : {3, 7, 100}) {
            ScoreMatrix scores(rows, count);
            for (Scores& column : scores.columns)
                std::ranges::generate(column, [&] { return random.below(9) - 4.0; });
            std::vector<std::uint8_t> ids(rows);
            std::ranges::generate(ids, [&] { return random.below(count); });
            const ClassIds classes(ids, count);

            using enum ClassRule::Kind;
            for (const ClassRule rule : {ClassRule{Likeliest, 1}, {Threshold, 0}, {Threshold, 2}, {Confidence, 1}}) {
                const ClassTable table(scores, classes, rule);
                for (const double cut : {-HUGE_VAL, -4.0, 0.0, 2.5, 4.0, 5.0}) {
                    ClassConfusion expected(count);
                    for (std::size_t row = 0; row < rows; ++row)
                        expected.add(classes[row], callOf(scores, row, rule, cut), 1);
                    QVERIFY(table.atRaw(cut) == expected);
                }
            }
        }
    }

    void metricsOfAWorkedMatrix() {
        ClassConfusion counts(3);
        const std::size_t cells[3][4] = {{5, 1, 0, 2}, {2, 3, 1, 0}, {0, 0, 8, 1}};
        for (int truth = 0; truth < 3; ++truth)
            for (int called = 0; called < 4; ++called)
                counts.add(truth, called, cells[truth][called]);

        // The true classes have 6, 6 and 8 decided rows, and the calls 7, 4 and 9.
        QCOMPARE(counts.undecided(), 3U);
        QVERIFY((counts.againstRest(1) == Confusion{3, 1, 3, 13}));
        QCOMPARE(*metric("accuracy", counts), 16.0 / 20);
        QCOMPARE(*metric("baseline_accuracy", counts), 8.0 / 20);
        QCOMPARE(*metric("balanced_accuracy", counts), (5.0 / 6 + 3.0 / 6 + 1) / 3);
        QCOMPARE(*metric("macro_f1", counts), (10.0 / 13 + 6.0 / 10 + 16.0 / 17) / 3);
        QCOMPARE(*metric("kappa", counts), (0.8 - 138.0 / 400) / (1 - 138.0 / 400));
        QCOMPARE(*metric("mcc", counts), (320 - 138) / std::sqrt((400.0 - 146) * (400 - 136)));
    }

    void aClassThatIsNeverCalledLowersTheMeanPrecision() {
        ClassConfusion counts(4); // the last class has no rows
        counts.add(0, 0, 6);
        counts.add(1, 1, 2);
        counts.add(2, 0, 2);
        QCOMPARE(*macroAverage(Metric::Precision, counts), (0.75 + 1 + 0) / 3);
        QCOMPARE(*macroAverage(Metric::Precision, counts, true), (6 * 0.75 + 2) / 10);
    }

    void nothingIsDefinedWithoutDecidedRows() {
        ClassConfusion counts(3);
        counts.add(0, 3, 5);
        for (const ClassMetric& each : classMetrics())
            QVERIFY(!each.value(counts) && !each.interval(counts, {}));
    }
};

CUTPOINT_SUITE(ClassTableTest)

} // namespace cutpoint::test

#include "class_table_test.moc"
