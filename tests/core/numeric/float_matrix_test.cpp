#include "core/numeric/float_matrix.h"
#include "tests/core/numeric/matrices.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

FloatMatrix floatsOf(const Cells& cells) {
    FloatMatrix matrix(cells.size(), cells[0].size());
    for (std::size_t row = 0; row < cells.size(); ++row)
        std::ranges::copy(cells[row], matrix.view().row(row));
    return matrix;
}

void verifyProduct(MatrixView<const float> a, MatrixView<const float> b) {
    FloatMatrix product(a.rows, b.columns);
    FloatMatrix sparse(a.rows, b.columns);
    multiply(a, b, product.view());
    multiplySparse(a, b, sparse.view());
    for (std::size_t i = 0; i < a.rows; ++i) {
        for (std::size_t j = 0; j < b.columns; ++j) {
            float sum = 0;
            for (std::size_t k = 0; k < b.rows; ++k)
                sum += a(i, k) * b(k, j);
            QCOMPARE(product.view()(i, j), sum);
            QCOMPARE(sparse.view()(i, j), sum);
        }
    }
}

} // namespace

class FloatMatrixTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void productsMatchPlainLoopsInEveryShape() {
        for (const std::size_t rows : {1, 2, 5, 6, 15}) {
            for (const std::size_t columns : {1, 16, 17, 48, 64, 121}) {
                const FloatMatrix a = floatsOf(randomCells(rows, 37, 0.15));
                const FloatMatrix flipped = floatsOf(randomCells(37, rows, 0.15));
                const FloatMatrix b = floatsOf(randomCells(37, columns));
                verifyProduct(a.view(), b.view());
                verifyProduct(flipped.view().transposed(), b.view());
            }
        }
    }

    void featuresAreScaledAndPaddedWithZeros() {
        const Cells cells = randomCells(6, 19);
        const Rows rows{5, 0, 3};
        for (const Storage storage : allStorages) {
            DesignMatrix x = matrixOf(cells, storage);
            x.offsets.assign(19, 2);
            x.scales.assign(19, 0.5);
            FloatMatrix features(rows.size(), x.columns);
            FeatureReader(x).read(rows, features.view());
            for (std::size_t i = 0; i < rows.size(); ++i)
                for (std::size_t j = 0; j < paddedWidth(x.columns); ++j)
                    QVERIFY(features.view()(i, j) == (j < x.columns ? (cells[rows[i]][j] - 2) / 2 : 0));
        }
    }
};

CUTPOINT_SUITE(FloatMatrixTest)

} // namespace cutpoint::test

#include "float_matrix_test.moc"
