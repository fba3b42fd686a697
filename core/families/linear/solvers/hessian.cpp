#include "core/families/linear/solvers/hessian.h"

#include "core/base/index_range.h"
#include "core/base/random.h"
#include "core/numeric/parallel.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {

WeightedRows meanWeights(const RowValues& weights) {
    WeightedRows rows;
    rows.reserve(weights.size());
    for (Row row = 0; row < weights.size(); ++row)
        if (weights[row] > 0)
            rows.push_back({row, weights[row] / static_cast<double>(weights.size())});
    return rows;
}

Moments HessianSampler::at(const Iterate& point, const ColumnList& columns, double damping, std::size_t output) {
    // Costs are in multiplications of the Hessian's kernel, which takes about 8 for each cell of a pass.
    constexpr double negligibleCost = 1e7;
    const auto rows = static_cast<double>(f_.x.rows);
    const auto width = static_cast<double>(columns.size());
    const double rowCells = static_cast<double>(storedCells(f_.x)) / rows;
    const double passCost = 8 * rows * (rowCells + 16);
    const double rowCost =
        std::holds_alternative<SparseRows>(f_.x.storage) ? 16 * rowCells * (rowCells + 4) : width * (width / 2 + 40);
    const double size = enlargement_ * std::max(5 * width, std::max(passCost / 4, negligibleCost) / (rowCost + 200));
    sampled_ = 2 * size < rows;
    // Weighing every row's chance takes three passes, so a first Hessian of very many rows goes without.
    constexpr double minEvenSize = 10 * RowPass::maxChunkRows;
    const bool evenly = samples_ == 0 && size >= minEvenSize && 12 * size < rows;
    const WeightedRows chosen = evenly     ? evenSample(point, 3 * size, output)
                                : sampled_ ? sample(point, size, output)
                                           : meanWeights(f_.curvatures(point, output));
    const double cost = static_cast<double>(chosen.size()) * rowCost + width * width * width / 4;
    lifetime_ = cost < 2 * std::max(passCost, negligibleCost) ? 1 : static_cast<int>(2 * std::sqrt(cost / passCost));

    Moments hessian = momentsOf(f_.x, chosen, columns, f_.basis.centres, f_.basis.scales, f_.poll);
    hessian.total += damping;
    hessian.matrix.cells().diagonal().array() += f_.l2(columns).array() + damping;
    if (!f_.penalised)
        boundJumps(hessian, f_.block(point.gradient, output), columns);
    return hessian;
}

/// A rare level has next to no curvature once its rows are fitted, or if the sample misses them, and Newton's step
/// would then send its weight out to 1e15. This adds enough to keep the step to a few log-odds, and fades with the
/// gradient.
void HessianSampler::boundJumps(Moments& hessian, const Vector& gradient, const ColumnList& columns) const {
    constexpr double maxMove = 3;
    constexpr double aboveRounding = 1e-13;
    const Vector slopes = gradient(columns) - gradient[f_.x.columns] * hessian.means;
    const Vector jumps = f_.basis.jumps(columns);
    hessian.matrix.cells().diagonal().array() += jumps.array() * (slopes.array().abs() / maxMove + aboveRounding);
}

/// Runs of neighbouring rows, at even intervals.
WeightedRows HessianSampler::evenSample(const Iterate& point, double size, std::size_t output) {
    constexpr std::size_t runRows = RowPass::maxChunkRows;
    const std::size_t runs = static_cast<std::size_t>(size) / runRows;
    WeightedRows chosen(runs * runRows);
    parallelFor(runs, [&](std::size_t run) {
        const Rows rows = indexRange(runRows, static_cast<Row>(run * f_.x.rows / runs));
        RowPass::ChunkValues curvatures;
        f_.chunkCurvatures(point, output, rows, curvatures.data());
        for (std::size_t i = 0; i < runRows; ++i)
            chosen[run * runRows + i] = {rows[i], curvatures[i] / static_cast<double>(chosen.size())};
    });
    ++samples_;
    return chosen;
}

/// A row's chance follows its curvature and its length, so that the few rows that hold a rare feature are not missed.
WeightedRows HessianSampler::sample(const Iterate& point, double size, std::size_t output) {
    const auto rows = static_cast<double>(f_.x.rows);
    if (norms_.empty()) {
        norms_ = f_.rowNorms();
        normSum_ = std::reduce(norms_.begin(), norms_.end());
    }
    const RowPass pass(f_.x, f_.poll);
    std::vector<double> totals(pass.parts());
    curvatures_.resize(f_.x.rows);
    pass.run([&](std::size_t part, RowSpan chunk) {
        const auto curvatures = std::span(curvatures_).subspan(chunk[0], chunk.size());
        f_.chunkCurvatures(point, output, chunk, curvatures.data());
        totals[part] += asVector(curvatures).dot(asVector(norms_).segment(chunk[0], chunk.size()));
    });
    const double total = std::accumulate(totals.begin(), totals.end(), 0.0);
    const double floor = 0.1 * total / normSum_;
    const double spacing = 1.1 * total / size;

    // Systematic sampling: rows are laid end to end, each as long as its chance, and picked at even intervals.
    const Random source = Random(0).stream(samples_++);
    std::vector<WeightedRows> parts(pass.parts());
    pass.run([&](std::size_t part, RowSpan chunk) {
        double untilCut = spacing * source.stream(chunk[0]).uniform();
        for (std::size_t row = chunk.front(); row <= chunk.back(); ++row) {
            const double length = std::min((curvatures_[row] + floor) * norms_[row], spacing);
            untilCut -= length;
            if (untilCut >= 0)
                continue;
            untilCut += spacing;
            if (curvatures_[row] > 0)
                parts[part].push_back({static_cast<Row>(row), curvatures_[row] * spacing / (length * rows)});
        }
    });
    WeightedRows chosen;
    for (const WeightedRows& part : parts)
        chosen.insert(chosen.end(), part.begin(), part.end());
    return chosen;
}

} // namespace cutpoint
