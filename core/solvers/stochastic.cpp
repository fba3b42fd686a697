#include "core/numeric/row_kernels.h"
#include "core/solvers/solver.h"
#include "core/solvers/step_size.h"
#include "core/solvers/update_kernels.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutpoint {
namespace {

/// The rows of an epoch. One far row would force a tiny rate on all, so it comes several times with a part of its
/// weight.
struct Visits {
    Rows order;
    Buffer<float> counts;     ///< for each row; empty if all come once
    double meanCurvature = 0; ///< the bound for one visit
    double mostCurvature = 0;
};

Visits plainVisits(const Objective& f) {
    Visits visits{Rows(f.x.rows)};
    std::iota(visits.order.begin(), visits.order.end(), 0);
    return visits;
}

Visits evenVisits(const Objective& f) {
    Vector curvatures = f.rowNorms();
    for (std::size_t row = 0; row < f.x.rows; ++row)
        curvatures[row] *= steepestCurvature * f.loss.classWeights[f.y[row]];
    Visits visits{.counts = Buffer<float>(f.x.rows)};
    visits.meanCurvature = std::reduce(curvatures.begin(), curvatures.end()) / static_cast<double>(f.x.rows);
    for (Row row = 0; row < f.x.rows; ++row) {
        const double count = std::max(1.0, std::ceil(curvatures[row] / (3 * visits.meanCurvature)));
        visits.counts[row] = static_cast<float>(count);
        visits.order.insert(visits.order.end(), static_cast<std::size_t>(count), row);
        visits.mostCurvature = std::max(visits.mostCurvature, curvatures[row] / count);
    }
    return visits;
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

UpdateRule ruleOf(SolverKind kind) {
    if (kind == SolverKind::Rmsprop || kind == SolverKind::Adam)
        return UpdateRule::Adaptive;
    return kind == SolverKind::Saga ? UpdateRule::Saga : UpdateRule::Plain;
}

/// Shuffles the rows each epoch, and takes one step for each batch of them.
class Stochastic : public Solver {
public:
    Stochastic(const Objective& f, const SolverSettings& settings, Random random)
        : f_(f), settings_(settings), random_(random), visits_(settings.learningRate ? plainVisits(f) : evenVisits(f)),
          touched_(f.basis), state_(f.x.columns), update_{.rule = ruleOf(settings.kind)} {
        const bool single = settings.kind == SolverKind::Sgd || settings.kind == SolverKind::Saga;
        batchSize_ = single ? 1 : std::min<std::size_t>(settings.batchSize, visits_.order.size());
        slopes_.resize(batchSize_);
        labels_.resize(batchSize_);
        lastSlopes_.assign(update_.rule == UpdateRule::Saga ? f.x.rows : 0, 0.0);
        firstRate_ = rate_ = settings.learningRate ? *settings.learningRate : chosenRate();
    }

    bool advance(Iterate& at) override {
        startEpoch(at.position);
        const RowSpan order = visits_.order;
        const std::size_t lookAhead = batchSize_ == 1 ? 4 : batchSize_;
        for (std::size_t first = 0; first < order.size(); first += batchSize_) {
            if (first % 16 < batchSize_)
                f_.poll();
            if (first + lookAhead + batchSize_ <= order.size())
                prefetchRows(f_.x, order.subspan(first + lookAhead, std::min<std::size_t>(batchSize_, 128)));
            step(order.subspan(first, std::min(batchSize_, order.size() - first)));
        }
        // Coordinates that sat out the last steps catch up.
        update_.slopeSum = 0;
        updateAll(f_, update_, state_);
        at.position = state_.position;
        f_.measure(at);
        adaptRate(at.value);
        return true;
    }

    std::optional<double> firstRate() const override { return firstRate_; }

private:
    double chosenRate() const {
        if (update_.rule == UpdateRule::Saga)
            return 1 / (2 * visits_.mostCurvature);
        const auto batch = static_cast<double>(batchSize_);
        const double steps = static_cast<double>(visits_.order.size()) / batch;
        const double shared = batchSize_ > 1 ? largestCurvature(f_) : 0;
        // With very many steps in an epoch, a rate near the limit of stability would add noise and no speed.
        constexpr double longestEpoch = 1000;
        const double rate = std::min(1 / (shared + 2 * visits_.meanCurvature / batch), longestEpoch / steps);
        if (update_.rule == UpdateRule::Plain)
            return rate;
        const double typicalGradient = std::sqrt(steepestCurvature / batch);
        return rate * typicalGradient;
    }

    void startEpoch(const Vector& position) {
        random_.shuffle(visits_.order);
        state_.position = state_.unshrunk = position;
        state_.folded = f_.basis.folded(position);
        bias_ = state_.folded[f_.x.columns];
        std::ranges::fill(state_.exposure, 0);
        update_.rate = rate_ * scheduled(settings_.schedule, epochs_++);
    }

    void step(RowSpan batch) {
        update_.now += static_cast<double>(batch.size()) / static_cast<double>(batchSize_);
        findSlopes(batch);
        const auto slopes = std::span(slopes_).first(batch.size());
        // Hinge loss is flat for most rows.
        if (update_.rule == UpdateRule::Plain && std::ranges::all_of(slopes, [](double slope) { return slope == 0; }))
            return;
        update_.slopeSum = std::accumulate(slopes.begin(), slopes.end(), 0.0);
        addRows(f_.x, batch, slopes.data(), state_.sums.data());
        const auto* sparse = std::get_if<SparseRows>(&f_.x.storage);
        bias_ = sparse ? updateSome(f_, update_, state_, touched_.of(*sparse, batch)) : updateAll(f_, update_, state_);
        if (update_.rule == UpdateRule::Adaptive)
            lengthenMemories();
    }

    void findSlopes(RowSpan batch) {
        for (std::size_t i = 0; i < batch.size(); ++i)
            labels_[i] = f_.y[batch[i]];
        dotRows(f_.x, batch, state_.folded.data(), bias_, slopes_.data());
        lossSlopes(f_.loss, LabelSpan(labels_).first(batch.size()), slopes_.data(), slopes_.data());
        if (update_.rule == UpdateRule::Saga) {
            slopes_[0] -= std::exchange(lastSlopes_[batch[0]], slopes_[0]);
            update_.rowShare = visitsTo(batch[0]) / static_cast<double>(visits_.order.size());
        }
        const double share = static_cast<double>(visits_.order.size()) / static_cast<double>(f_.x.rows * batchSize_);
        for (std::size_t i = 0; i < batch.size(); ++i)
            if (slopes_[i] != 0)
                slopes_[i] *= share / visitsTo(batch[i]);
    }

    double visitsTo(Row row) const { return visits_.counts.empty() ? 1 : visits_.counts[row]; }

    /// Memories that grow from nothing are Adam's correction for the first steps. RMSprop's usual short memory would
    /// mute the rare large gradients of a rare class, and so end away from the optimum: only a typed rate gets it.
    void lengthenMemories() {
        const bool adam = settings_.kind == SolverKind::Adam;
        update_.meanMemory = (adam ? 0.9 : 0) * (update_.meanMemory + 1);
        update_.squareMemory = (adam || !settings_.learningRate ? 0.999 : 0.9) * (update_.squareMemory + 1);
    }

    /// Left to itself, the rate halves whenever noise outweighs progress.
    void adaptRate(double value) {
        const bool free = !settings_.learningRate && settings_.schedule == Schedule::Auto;
        if (free && value > lastValue_)
            rate_ /= 2;
        lastValue_ = value;
    }

    const Objective& f_;
    SolverSettings settings_;
    Random random_;
    Visits visits_;
    TouchedCoordinates touched_;
    UpdateState state_;
    Update update_;
    std::size_t batchSize_ = 1;
    Vector slopes_;
    Labels labels_;
    Vector lastSlopes_; ///< SAGA's memory of each row
    double bias_ = 0;
    double firstRate_ = 0;
    double rate_ = 0;
    double lastValue_ = HUGE_VAL;
    int epochs_ = 0;
};

} // namespace

std::unique_ptr<Solver> makeStochastic(const Objective& f, const SolverSettings& settings, Random random) {
    return std::make_unique<Stochastic>(f, settings, random);
}

} // namespace cutpoint
