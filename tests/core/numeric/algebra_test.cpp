#include "core/numeric/column_spread.h"
#include "core/numeric/loss_kernels.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_kernels.h"
#include "tests/core/numeric/matrices.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>

namespace cutpoint::test {
namespace {

const Poll carryOn = [] {};

Moments momentsOfAll(const Cells& cells, Storage storage) {
    const DesignMatrix x = matrixOf(cells, storage);
    WeightedRows rows;
    for (Row row = 0; row < x.rows; ++row)
        rows.push_back({row, 1.0 + row % 3});
    return momentsOf(x, rows, allColumns(x), Vector::Constant(x.columns, 2.0), Vector::Constant(x.columns, 0.5),
                     carryOn);
}

} // namespace

class AlgebraTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowKernelsMatchPlainLoopsAtEveryWidth() {
        const Rows rows{6, 0, 3, 5, 1, 6, 2};
        const std::vector<double> factors{1, -2, 3, 0.5, 4, -1, 2};
        for (std::size_t columns = 1; columns <= 41; ++columns) {
            const Cells cells = randomCells(7, columns);
            Vector weights = paddedZeros(columns);
            std::iota(weights.begin(), weights.end(), -3); // what lies past the columns must not count
            for (const Storage storage : allStorages) {
                std::vector<double> dots(rows.size());
                Vector sums = paddedZeros(columns);
                dotRows(matrixOf(cells, storage), rows, weights.data(), 7, dots.data());
                addRows(matrixOf(cells, storage), rows, factors.data(), sums.data());
                for (std::size_t i = 0; i < rows.size(); ++i) {
                    const auto& row = cells[rows[i]];
                    QCOMPARE(dots[i], std::inner_product(row.begin(), row.end(), weights.begin(), 7.0));
                    sums.head(columns) -= factors[i] * asVector(row);
                }
                QVERIFY(sums == paddedZeros(columns));
            }
        }
    }

    void lossHoldsAtAnyMargin() {
        const std::vector<double> margins{-1e300, -800, -30, -1, -1e-9, 0, 0.5, 2, 30, 800, 1e300};
        for (const double margin : margins) {
            const std::vector<double> same(11, margin);
            std::vector<double> slopes(same.size());
            const LossSums sums = sumLoss({.classWeights = {3, 1}}, BinaryLabels(11, 0), same.data(), slopes.data());
            const double loss = std::max(margin, 0.0) + std::log1p(std::exp(-std::abs(margin)));
            COMPARE_NEAR((sums.hinge + sums.smoothing) / 33, loss, 1e-14 * (1 + loss));
            COMPARE_NEAR(slopes.front(), 3 / (1 + std::exp(-margin)), 1e-14);
            QCOMPARE(slopes.back(), slopes.front());
            QCOMPARE(sums.mistakes, margin >= 0 ? 11 : 0);
        }
    }

    void spreadsCountTheZerosThatSparseRowsLeaveOut() {
        for (const Storage storage : allStorages) {
            const DesignMatrix x = matrixOf({{0, 7}, {4, 7}, {2, 7}, {2, 7}}, storage);
            const auto spreads = columnSpreads(x, BinaryLabels{0, 0, 1, 1}, carryOn);
            QCOMPARE(spreads[0].mean, 2);
            QCOMPARE(spreads[0].deviation, std::sqrt(2));
            QVERIFY((spreads[0].lowest == std::array{0.0, 2.0} && spreads[0].highest == std::array{4.0, 2.0}));
            QVERIFY(spreads[1].deviation == 0);
        }
    }

    void momentsMatchTheirDefinition() {
        const Cells cells = randomCells(5000, 30);
        double total = 0, left = 0, right = 0, product = 0;
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const double weight = 1.0 + static_cast<double>(row % 3);
            total += weight;
            left += weight * cells[row][3];
            right += weight * cells[row][28];
            product += weight * cells[row][3] * cells[row][28];
        }
        for (const Storage storage : allStorages) {
            const Moments moments = momentsOfAll(cells, storage);
            QCOMPARE(moments.total, total);
            COMPARE_NEAR(moments.means[3], (left / total - 2) / 2, 1e-12);
            COMPARE_NEAR(moments.matrix.cells()(3, 28), (product - left * right / total) / 4, 1e-8);
        }
    }

    void choleskySolvesAndDropsWhatIsExplained() {
        Cells cells = randomCells(400, 230);
        for (auto& row : cells)
            row[100] = row[2] + 2 * row[60];
        SquareMatrix matrix = momentsOfAll(cells, Storage::Floats).matrix;
        matrix.mirror(carryOn);
        const Cholesky factor(matrix, carryOn, Vector::Constant(matrix.size(), 1e-9));
        QCOMPARE(factor.dropped(), std::vector<std::size_t>{100});

        const Vector column = matrix.cells().col(200);
        QVERIFY(factor.solve(column).isApprox(Vector::Unit(matrix.size(), 200), 1e-10));
        COMPARE_NEAR(factor.squaredLengths(column)[0], column[200], 1e-8);
    }
};

CUTPOINT_SUITE(AlgebraTest)

} // namespace cutpoint::test

#include "algebra_test.moc"
