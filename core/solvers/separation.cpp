#include "core/solvers/separation.h"

#include "core/numeric/algebra_kernels.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <atomic>

namespace cutpoint {
namespace {

bool harmsNoRow(const Objective& f, const Vector& step) {
    constexpr double cellRounding = 1.2e-7;
    constexpr double stepRounding = 1e-10;
    const Vector weights = f.basis.folded(step);
    std::atomic<bool> harmless = true;
    RowPass(f.x, f.poll).run([&](std::size_t, RowSpan chunk) {
        for (std::size_t i = 0; i < chunk.size() && harmless; ++i) {
            double change = weights[f.x.columns];
            double size = 0;
            forEachCell(f.x, chunk[i], [&](std::size_t column, double cell) {
                change += cell * weights[column];
                size += std::abs(cell * weights[column]);
            });
            if ((f.y[chunk[i]] ? -change : change) > cellRounding * size + stepRounding)
                harmless = false;
        }
    });
    return harmless;
}

} // namespace

bool aColumnSeparates(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads) {
    for (std::size_t j = 0; j < x.columns; ++j) {
        const auto& [mean, deviation, lowest, highest] = spreads[j];
        if (deviation * x.scales[j] != 0 && (highest[0] <= lowest[1] || highest[1] <= lowest[0]))
            return true;
    }
    return false;
}

Drift driftOf(const Objective& f, const Iterate& before, const Iterate& after) {
    constexpr double farMove = 0.5;
    constexpr double irrelevantMargin = 40;
    const auto movedFar = [&](std::size_t row) {
        return std::abs(after.margins[row] - before.margins[row]) > farMove &&
               std::abs(before.margins[row]) < irrelevantMargin;
    };
    std::size_t row = 0;
    while (row < f.x.rows && !movedFar(row))
        ++row;
    if (row == f.x.rows)
        return Drift::Settled;
    Vector step = after.position;
    addScaled(step, -1, before.position);
    return harmsNoRow(f, step) ? Drift::Separating : Drift::Moving;
}

} // namespace cutpoint
