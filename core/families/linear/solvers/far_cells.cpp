#include "core/families/linear/solvers/far_cells.h"

#include "core/numeric/moments.h"
#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

double lowMedian(std::vector<double>& values) {
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

class BulkRule : public StoppingRule {
public:
    BulkRule(std::unique_ptr<StoppingRule> inner, const Objective& f, std::vector<Bulk> bulks, double tolerance)
        : inner_(std::move(inner)), f_(f), bulks_(std::move(bulks)), tolerance_(tolerance) {}

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        const std::optional<Termination> termination = inner_->judge(at, moved);
        if (termination != Termination::Converged || isFlat(at))
            return termination;
        return moved ? std::nullopt : std::optional(Termination::EpochLimit);
    }

private:
    bool isFlat(const Iterate& at) const {
        constexpr double attainable = 1e-6;
        Iterate point{.position = at.position};
        f_.evaluate(point);
        return std::ranges::all_of(bulks_, [&](const Bulk& bulk) {
            const double slope = point.gradient[bulk.column] / f_.basis.scales[bulk.column] +
                                 point.gradient[f_.x.columns] * (f_.basis.centres[bulk.column] - bulk.median);
            return std::abs(slope) < std::max(tolerance_, attainable) * bulk.spread;
        });
    }

    std::unique_ptr<StoppingRule> inner_;
    const Objective& f_;
    std::vector<Bulk> bulks_;
    double tolerance_;
};

} // namespace

std::vector<Bulk> dwarfedBulks(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads) {
    constexpr double dwarfed = 1e-3;
    if (x.columns > maxPairedColumns)
        return {};
    const std::size_t count = std::min<std::size_t>(x.rows, 101);
    std::vector<std::vector<double>> samples(x.columns, std::vector<double>(count));
    for (std::size_t i = 0; i < count; ++i)
        forEachCell(x, i * x.rows / count, [&](std::size_t j, double cell) { samples[j][i] = cell; });
    std::vector<Bulk> bulks;
    for (std::size_t j = 0; j < x.columns; ++j) {
        std::vector<double>& cells = samples[j];
        const double median = lowMedian(cells);
        std::erase(cells, median);
        if (cells.empty())
            continue;
        for (double& cell : cells)
            cell = std::abs(cell - median);
        if (const double spread = lowMedian(cells); spread < dwarfed * spreads[j].deviation)
            bulks.push_back({j, median, spread});
    }
    return bulks;
}

Basis centredOn(const std::vector<Bulk>& bulks, Basis basis, const DesignMatrix& x) {
    for (const Bulk& bulk : bulks) {
        basis.centre(x, bulk.column, bulk.median);
        basis.jumps[bulk.column] = 0; // it only seems to have two values
    }
    return basis;
}

Basis bulkBasis(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll) {
    const std::vector<ColumnSpread> spreads = columnSpreads(x, y, poll);
    return centredOn(dwarfedBulks(x, spreads), Basis::standard(x, spreads, 0, 0), x);
}

std::unique_ptr<StoppingRule> bulkRule(std::unique_ptr<StoppingRule> inner, const Objective& f, std::vector<Bulk> bulks,
                                       double tolerance) {
    if (bulks.empty())
        return inner;
    return std::make_unique<BulkRule>(std::move(inner), f, std::move(bulks), tolerance);
}

} // namespace cutpoint
