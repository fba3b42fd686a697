#include "core/trees/bins.h"
#include "tests/core/numeric/matrices.h"
#include "tests/core/trees/tree_data.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class BinsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongColumnKeepsItsRareValuesAndEvenBins() {
        constexpr std::size_t rows = 310'000;
        Random random(2);
        Cells cells(rows);
        for (std::size_t row = 0; row < rows; ++row)
            cells[row] = {row == 1 ? 0.5 : random.below(2), random.uniform()};
        const std::vector<BinnedColumn> columns = binColumns(matrixOf(cells), Job());
        QCOMPARE(columns[0].binCount(), 3);
        std::vector<std::size_t> counts(maxBins);
        for (const std::uint8_t bin : columns[1].bins)
            ++counts[bin];
        QVERIFY(std::ranges::max(counts) < rows / 130 && counts.front() < rows / 5000);
    }

    void rowsThatAlternateShareTheBins() {
        Random random(2);
        const auto cell = [&](std::size_t row, std::size_t) { return random.uniform() + (row % 2 == 0 ? 0 : 10); };
        const std::vector<float> edges = binColumns(denseOf<float>(400'000, 1, cell), Job()).front().edges;
        QVERIFY(std::ranges::count_if(edges, [](float edge) { return edge < 1; }) > 120);
        QVERIFY(std::ranges::count_if(edges, [](float edge) { return edge > 10; }) > 120);
    }
};

CUTPOINT_SUITE(BinsTest)

} // namespace cutpoint::test

#include "bins_test.moc"
