#include "core/base/random.h"
#include "core/trees/gini.h"
#include "core/trees/growth.h"
#include "tests/support/suite.h"

#include <QTest>
#include <hwy/targets.h>

namespace cutpoint::test {

class BinKernelsTest : public QObject {
    Q_OBJECT

    static std::vector<DrawnRow> randomRows(std::size_t count, Random& random) {
        std::vector<DrawnRow> rows(count);
        for (Row row = 0; row < count; ++row)
            rows[row] = {row, static_cast<std::uint16_t>(1 + random.below(3)),
                         static_cast<std::uint16_t>(row < 2 ? row : random.below(2))};
        return rows;
    }

    /// The best gain above `best`, and its cut, of rows that lie in the bins in turn. With few to a bin, many cuts tie.
    static std::pair<double, std::size_t> bestCut(std::vector<DrawnRow> rows, std::size_t binCount,
                                                  double positiveWeight, double best, bool atOnce) {
        TwoClassGini gini(std::array{1.0, positiveWeight});
        gini.start(rows);
        TwoClassGini::Histogram histogram;
        for (const DrawnRow& drawn : rows)
            histogram.add(drawn.row % binCount, TwoClassGini::tallyOf(drawn));
        BinList list;
        const auto cuts = occupiedBins(histogram.marks(), binCount, list).first(binCount - 1);
        std::size_t found = maxBins;
        const auto offer = [&](std::size_t index, GiniGain gain) {
            if (gain.numerator > best * gain.denominator)
                std::tie(best, found) = std::pair(gain.numerator / gain.denominator, index);
        };
        TwoClassGini::Sweep sweep = gini.sweep();
        if (atOnce)
            sweep.takeAll(histogram, cuts, best, offer);
        else
            for (std::size_t index = 0; index < cuts.size(); ++index)
                offer(index, sweep.take(histogram, cuts[index]));
        return {best, found};
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<qint64>("target");
        for (const auto target : hwy::SupportedAndGeneratedTargets())
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
    }

    void init() {
        QFETCH_GLOBAL(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void theShortListOfCutsHoldsTheBest() {
        Random random(1);
        for (std::size_t binCount = 2; binCount <= maxBins; ++binCount)
            for (const double positiveWeight : {1.0, 0.37, 1000.0}) {
                const std::vector<DrawnRow> rows = randomRows(binCount * (1 + random.below(3)), random);
                const auto [gain, cut] = bestCut(rows, binCount, positiveWeight, -1, false);
                QVERIFY(cut < binCount);
                for (const double toBeat : {-1.0, gain * (1 - 1e-9), gain, gain * 1.01})
                    QVERIFY(bestCut(rows, binCount, positiveWeight, toBeat, true) ==
                            bestCut(rows, binCount, positiveWeight, toBeat, false));
            }
    }

    void drawnRowsArePartedInOrder() {
        Random random(2);
        for (const std::size_t count : {0, 127, 128, 129, 1000})
            for (const std::uint8_t last : {0, 90, 255}) {
                std::vector<DrawnRow> rows = randomRows(count, random);
                std::vector<std::uint8_t> bins(count);
                std::ranges::generate(bins, [&] { return static_cast<std::uint8_t>(random.below(maxBins)); });
                std::vector<DrawnRow> expected = rows;
                const auto right =
                    std::ranges::stable_partition(expected, [&](DrawnRow one) { return bins[one.row] <= last; });
                std::vector<DrawnRow> spare(count);
                QCOMPARE(partitionByBin(rows, spare.data(), bins.data(), last), count - right.size());
                const auto fields = [](DrawnRow one) { return std::tuple(one.row, one.draws, one.classId); };
                QVERIFY(std::ranges::equal(rows, expected, {}, fields, fields));
            }
    }
};

CUTPOINT_SUITE(BinKernelsTest)

} // namespace cutpoint::test

#include "bin_kernels_test.moc"
