#include "core/trees/bins.h"
#include "tests/core/numeric/matrices.h"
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
};

CUTPOINT_SUITE(BinsTest)

} // namespace cutpoint::test

#include "bins_test.moc"
