#include "core/optimise/stochastic.h"

#include "core/base/index_range.h"
#include "core/families/linear/solvers/solvers.h"
#include "core/families/linear/solvers/update_kernels.h"
#include "core/numeric/prefetch.h"
#include "core/numeric/row_kernels.h"
#include "core/optimise/learning_rate.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutpoint {
namespace {

/// The rows of an epoch. With importance sampling a row may come several times, each with a part of its weight.
struct Visits {
    Rows order;
    Buffer<float> counts;     ///< for each row; empty if all come once
    double meanCurvature = 0; ///< the bound for one visit
    double maxCurvature = 0;
};

/// One row that is far out or heavily weighted would otherwise force a tiny rate on all.
Visits importanceVisits(const LinearObjective& f) {
    constexpr Row rowsBetweenPolls = 1 << 16;
    RowValues curvatures = f.rowNorms();
    for (Row row = 0; row < f.x.rows; ++row)
        curvatures[row] *= f.curvatureBound() * f.rowWeight(row);
    Visits visits{.counts = Buffer<float>(f.x.rows)};
    visits.order.reserve(f.x.rows + f.x.rows / 3 + 1);
    visits.meanCurvature = std::reduce(curvatures.begin(), curvatures.end()) / static_cast<double>(f.x.rows);
    for (Row row = 0; row < f.x.rows; ++row) {
        if (row % rowsBetweenPolls == 0)
            f.poll();
        const double count = std::max(1.0, std::ceil(curvatures[row] / (3 * visits.meanCurvature)));
        visits.counts[row] = static_cast<float>(count);
        visits.order.insert(visits.order.end(), static_cast<std::size_t>(count), row);
        visits.maxCurvature = std::max(visits.maxCurvature, curvatures[row] / count);
    }
    return visits;
}

/// The first learning rate, where none is typed.
double defaultRate(const LinearObjective& f, const SolverSettings& settings, const Visits& visits) {
    if (settings.kind == SolverKind::Saga)
        return 1 / (2 * visits.maxCurvature);
    const auto batch = static_cast<double>(batchSizeOf(settings, visits.order.size()));
    const double steps = static_cast<double>(visits.order.size()) / batch;
    const double shared = batch > 1 ? f.lipschitzConstant() : 0;
    // Noise adds about 1 / (4·quiet) to the loss. The less the rate may fall, the lower it must start.
    const double quiet = hasAdaptiveRate(settings) ? 4 : settings.schedule == Schedule::Decaying ? 16 : 64;
    // With very many steps in an epoch, a rate near the limit of stability would add noise and no speed.
    constexpr double longestEpoch = 1000;
    const double rate = std::min(1 / (shared + quiet * visits.meanCurvature / batch), longestEpoch / steps);
    if (updateRuleOf(settings.kind) == UpdateRule::Plain)
        return rate;
    const double typicalGradient = std::sqrt(f.curvatureBound() / batch);
    return rate * typicalGradient;
}

/// The coordinates that a batch of sparse rows moves.
class TouchedCoordinates {
public:
    explicit TouchedCoordinates(const Basis& basis) : listed_(basis.columns + 1, 0) {
        for (std::uint32_t j = 0; j <= basis.columns; ++j)
            if (basis.centres[j] != 0)
                list(j);
        always_ = coordinates_.size();
    }

    std::span<const std::uint32_t> of(const SparseRows& matrix, RowSpan batch) {
        for (; coordinates_.size() > always_; coordinates_.pop_back())
            listed_[coordinates_.back()] = 0;
        for (const Row row : batch)
            for (std::size_t k = matrix.starts[row]; k < matrix.starts[row + 1]; ++k)
                list(matrix.columns[k]);
        return coordinates_;
    }

private:
    void list(std::uint32_t coordinate) {
        if (!std::exchange(listed_[coordinate], 1))
            coordinates_.push_back(coordinate);
    }

    std::vector<std::uint8_t> listed_;
    std::vector<std::uint32_t> coordinates_;
    std::size_t always_ = 0;
};

class LinearSteps : public BatchSteps {
public:
    LinearSteps(const LinearObjective& f, const SolverSettings& settings, Buffer<float> visitCounts, std::size_t visits)
        : f_(f), visitCounts_(std::move(visitCounts)), visits_(static_cast<double>(visits)),
          share_(visits_ / static_cast<double>(f.x.rows * batchSizeOf(settings, visits))), touched_(f.basis),
          outputs_(f.outputs, FoldedState(f.block(f.l1, 0), f.block(f.l2, 0))), slopes_(f.outputs * chunkRows),
          lastSlopes_(settings.kind == SolverKind::Saga ? f.x.rows * f.outputs : 0, 0.0) {}

    void startEpoch(const Vector& position) override {
        for (std::size_t k = 0; k < outputs_.size(); ++k) {
            FoldedState& output = outputs_[k];
            output.state.startEpoch(f_.block(position, k));
            output.folded = f_.basis.folded(output.state.position);
            output.bias = output.folded[f_.x.columns];
        }
    }

    void step(RowSpan left, std::size_t size, const Update& update) override {
        bool sloped = false;
        for (std::size_t first = 0; first < size; first += chunkRows) {
            const std::size_t count = std::min(chunkRows, size - first);
            if ((left.size() - first) % chunkRows < count)
                f_.poll();
            if (first + chunkRows + count <= left.size())
                fetchAhead(left.subspan(first + chunkRows, count));
            sloped |= addSlopes(left.subspan(first, count));
        }
        if (update.rule == UpdateRule::Saga) {
            Update withShare = update;
            withShare.rowShare = visitsTo(left[0]) / visits_;
            apply(withShare, left.first(size));
        } else if (sloped || update.rule != UpdateRule::Plain) {
            apply(update, left.first(size));
        }
    }

    Iterate endEpoch(const Update& update) override {
        Iterate at{.position = Vector(f_.l1.size())};
        for (std::size_t k = 0; k < outputs_.size(); ++k) {
            updateAll(f_.basis, update, outputs_[k]);
            f_.block(at.position, k) = outputs_[k].state.position;
        }
        f_.measure(at);
        return at;
    }

private:
    static constexpr std::size_t chunkRows = 16;

    double visitsTo(Row row) const { return visitCounts_.empty() ? 1 : visitCounts_[row]; }

    void fetchAhead(RowSpan rows) const {
        prefetchRows(f_.x, rows);
        for (const Row row : rows) {
            if (!visitCounts_.empty())
                hwy::Prefetch(&visitCounts_[row]);
            if (!lastSlopes_.empty())
                prefetch(&lastSlopes_[row * outputs_.size()], outputs_.size() - 1);
        }
    }

    /// Returns false if the loss is flat for all of the rows, as hinge loss mostly is.
    bool addSlopes(RowSpan rows) {
        for (std::size_t k = 0; k < outputs_.size(); ++k)
            dotRows(f_.x, rows, outputs_[k].folded.data(), outputs_[k].bias, &slopes_[k * chunkRows]);
        f_.toSlopes(rows, slopes_.data(), chunkRows);
        bool sloped = false;
        for (std::size_t k = 0; k < outputs_.size(); ++k) {
            const std::span slopes(&slopes_[k * chunkRows], rows.size());
            if (!lastSlopes_.empty())
                slopes[0] -= std::exchange(lastSlopes_[rows[0] * outputs_.size() + k], slopes[0]);
            if (std::ranges::all_of(slopes, [](double slope) { return slope == 0; }))
                continue;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                slopes[i] *= share_ / visitsTo(rows[i]);
                outputs_[k].slopeSum += slopes[i];
            }
            addRows(f_.x, rows, slopes.data(), outputs_[k].sums.data());
            sloped = true;
        }
        return sloped;
    }

    void apply(const Update& update, RowSpan batch) {
        if (const auto* sparse = std::get_if<SparseRows>(&f_.x.storage)) {
            const auto coordinates = touched_.of(*sparse, batch);
            for (FoldedState& output : outputs_)
                updateSome(f_.basis, update, output, coordinates);
        } else {
            for (FoldedState& output : outputs_)
                updateAll(f_.basis, update, output);
        }
    }

    const LinearObjective& f_;
    Buffer<float> visitCounts_;
    double visits_;
    double share_; ///< of one row in the gradient of a batch
    TouchedCoordinates touched_;
    std::vector<FoldedState> outputs_;
    std::vector<double> slopes_;
    RowValues lastSlopes_; ///< SAGA's memory of each row
};

} // namespace

std::unique_ptr<Solver> makeStochastic(const LinearObjective& f, const SolverSettings& settings, Random random) {
    Visits visits = settings.learningRate ? Visits{indexRange(f.x.rows)} : importanceVisits(f);
    const double rate = settings.learningRate ? *settings.learningRate : defaultRate(f, settings, visits);
    auto steps = std::make_unique<LinearSteps>(f, settings, std::move(visits.counts), visits.order.size());
    return makeStochastic(std::move(steps), std::move(visits.order), settings, rate, random);
}

} // namespace cutpoint
