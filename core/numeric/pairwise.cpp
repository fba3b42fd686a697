#include "core/numeric/pairwise.h"

#include "core/base/index_range.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {

FloatMatrix floatRows(const DesignMatrix& x, std::size_t first, std::size_t count) {
    FloatMatrix matrix(count, x.columns);
    const FeatureReader reader(x);
    parallelBlocks(count, 256, [&](std::size_t begin, std::size_t end) {
        const Rows rows = indexRange(end - begin, first + begin);
        const MatrixView<float> block = matrix.view().someRows(begin, rows.size());
        reader.read(rows, block);
        clampValues(block.cells, block.rows * block.rowStride, largestFloatCell);
    });
    return matrix;
}

FloatMatrix gatherRows(FloatRows matrix, RowSpan rows) {
    FloatMatrix gathered(rows.size(), matrix.columns);
    for (std::size_t index = 0; index < rows.size(); ++index)
        std::copy_n(matrix.row(rows[index]), matrix.columns, gathered.view().row(index));
    return gathered;
}

std::vector<float> squaredNorms(FloatRows rows) {
    const std::vector<float> origin(paddedWidth(rows.columns));
    std::vector<float> norms(paddedWidth(rows.rows));
    parallelBlocks(rows.rows, 1024, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            norms[row] = squaredDistance(rows.row(row), origin.data(), rows.columns);
    });
    return norms;
}

PackedRows::PackedRows(FloatRows rows) : depth_(rows.columns), panels_(roundedUp(rows.rows, panelRows) * depth_) {
    parallelBlocks(rows.rows, panelRows, [&](std::size_t begin, std::size_t end) {
        float* next = panels_.data() + begin * depth_;
        for (std::size_t column = 0; column < depth_; ++column) {
            for (std::size_t row = begin; row < end; ++row)
                *next++ = rows.row(row)[column];
            next = std::fill_n(next, begin + panelRows - end, 0.0F);
        }
    });
}

void PackedRows::dot(FloatRows others, std::size_t first, MatrixView<float> products) const {
    for (std::size_t done = 0; done < products.columns; done += panelRows) {
        const std::size_t width = std::min(panelRows, products.columns - done);
        multiply(others, {panels_.data() + (first + done) * depth_, depth_, width, panelRows},
                 products.someColumns(done, width));
    }
}

} // namespace cutpoint
