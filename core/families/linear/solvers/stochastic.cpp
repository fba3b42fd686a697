#include "core/families/linear/solvers/solver.h"
#include "core/families/linear/solvers/step_size.h"
#include "core/families/linear/solvers/update_kernels.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutpoint {
namespace {

constexpr Row rowsBetweenPolls = 1 << 16;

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
    RowValues curvatures = f.rowNorms();
    for (std::size_t row = 0; row < f.x.rows; ++row)
        curvatures[row] *= steepestCurvature * f.loss.classWeights[f.y[row]];
    Visits visits{.counts = Buffer<float>(f.x.rows)};
    visits.order.reserve(f.x.rows + f.x.rows / 3 + 1);
    visits.meanCurvature = std::reduce(curvatures.begin(), curvatures.end()) / static_cast<double>(f.x.rows);
    for (Row row = 0; row < f.x.rows; ++row) {
        if (row % rowsBetweenPolls == 0)
            f.poll();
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
        lastSlopes_.assign(update_.rule == UpdateRule::Saga ? f.x.rows : 0, 0.0);
        firstRate_ = rate_ = settings.learningRate ? *settings.learningRate : chosenRate();
    }

    bool advance(Iterate& at) override {
        startEpoch(pursuit_ ? state_.position : at.position);
        for (std::size_t first = 0; first < visits_.order.size(); first += batchSize_)
            step(first, std::min(first + batchSize_, visits_.order.size()));
        // Coordinates that sat out the last steps catch up.
        update_.slopeSum = 0;
        update_.rate = rateAt(0);
        updateAll(f_, update_, state_);
        ++epochs_;
        Iterate last{.position = state_.position};
        f_.measure(last);
        if (pursuit_) {
            pursue(at, last);
            return true;
        }
        const double before = std::exchange(at, std::move(last)).value;
        if (isFree())
            adaptRate(at.value < before);
        // A rate that falls will calm the noise, so it is worth waiting for.
        const double calm = *settings_.tolerance * at.value * (isFree() ? 1 : 10);
        settled_ = (!isFree() && settings_.schedule != Schedule::Decaying) || std::abs(at.value - before) < calm;
        return true;
    }

    void aimAt(double optimum) override { pursuit_ = {optimum, state_.position}; }
    bool settled() const override { return settled_ || pursuit_; }
    std::optional<double> firstRate() const override { return firstRate_; }

private:
    struct Pursuit {
        double optimum;
        Vector average;
        int epochs = 0;
    };

    static constexpr std::size_t chunkRows = 16;
    static constexpr double mostGrowth = 32;  ///< of a free rate
    static constexpr double adamMomentum = 9; ///< in steps: a decay of 0.9

    double chosenRate() const {
        if (update_.rule == UpdateRule::Saga)
            return 1 / (2 * visits_.mostCurvature);
        const auto batch = static_cast<double>(batchSize_);
        const double steps = static_cast<double>(visits_.order.size()) / batch;
        const double shared = batchSize_ > 1 ? largestCurvature(f_) : 0;
        // Noise adds about 1 / (4·quiet) to the loss. The less the rate may fall, the lower it must start.
        const double quiet = isFree() ? 4 : settings_.schedule == Schedule::Decaying ? 16 : 64;
        // With very many steps in an epoch, a rate near the limit of stability would add noise and no speed.
        constexpr double longestEpoch = 1000;
        const double rate = std::min(1 / (shared + quiet * visits_.meanCurvature / batch), longestEpoch / steps);
        if (update_.rule == UpdateRule::Plain)
            return rate;
        const double typicalGradient = std::sqrt(steepestCurvature / batch);
        return rate * typicalGradient;
    }

    /// Millions of rows take long enough to need polls, which `Random::shuffle` does not make.
    void shuffleVisits() {
        for (auto left = static_cast<Row>(visits_.order.size()); left > 1; --left) {
            if (left % rowsBetweenPolls == 0)
                f_.poll();
            std::swap(visits_.order[left - 1], visits_.order[random_.below(left)]);
        }
    }

    void startEpoch(const Vector& position) {
        shuffleVisits();
        state_.position = state_.unshrunk = position;
        state_.folded = f_.basis.folded(position);
        bias_ = state_.folded[f_.x.columns];
        state_.exposure.setZero();
        update_.exposure = 0;
    }

    void step(std::size_t begin, std::size_t end) {
        const RowSpan order = visits_.order;
        const double steps = static_cast<double>(end - begin) / static_cast<double>(batchSize_);
        update_.now += steps;
        update_.rate = rateAt(begin);
        update_.exposure += steps * update_.rate;
        update_.slopeSum = 0;
        bool sloped = false;
        for (std::size_t first = begin; first < end; first += chunkRows) {
            const std::size_t count = std::min(chunkRows, end - first);
            if (first % chunkRows < count)
                f_.poll();
            if (first + chunkRows + count <= order.size())
                prefetchRows(f_.x, order.subspan(first + chunkRows, count));
            sloped |= addSlopes(order.subspan(first, count));
        }
        if (!sloped && update_.rule == UpdateRule::Plain)
            return;
        const auto* sparse = std::get_if<SparseRows>(&f_.x.storage);
        bias_ = sparse ? updateSome(f_, update_, state_, touched_.of(*sparse, order.subspan(begin, end - begin)))
                       : updateAll(f_, update_, state_);
        if (update_.rule == UpdateRule::Adaptive)
            lengthenMemories();
    }

    /// Returns false if the loss is flat for all of the rows, as hinge loss mostly is.
    bool addSlopes(RowSpan rows) {
        std::array<double, chunkRows> slopes;
        std::array<std::uint8_t, chunkRows> labels;
        for (std::size_t i = 0; i < rows.size(); ++i)
            labels[i] = f_.y[rows[i]];
        dotRows(f_.x, rows, state_.folded.data(), bias_, slopes.data());
        lossSlopes(f_.loss, BinaryLabelSpan(labels).first(rows.size()), slopes.data(), slopes.data());
        const auto visits = static_cast<double>(visits_.order.size());
        if (update_.rule == UpdateRule::Saga) {
            slopes[0] -= std::exchange(lastSlopes_[rows[0]], slopes[0]);
            update_.rowShare = visitsTo(rows[0]) / visits;
        }
        if (std::ranges::all_of(std::span(slopes).first(rows.size()), [](double slope) { return slope == 0; }))
            return false;
        const double share = visits / static_cast<double>(f_.x.rows * batchSize_);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            slopes[i] *= share / visitsTo(rows[i]);
            update_.slopeSum += slopes[i];
        }
        addRows(f_.x, rows, slopes.data(), state_.sums.data());
        return true;
    }

    double visitsTo(Row row) const { return visits_.counts.empty() ? 1 : visits_.counts[row]; }

    /// Memories that grow from nothing are Adam's correction for the first steps. RMSprop's usual short memory would
    /// mute the rare large gradients of a rare class, and so end away from the optimum: only a typed rate gets it.
    void lengthenMemories() {
        const bool adam = settings_.kind == SolverKind::Adam;
        update_.meanMemory = adam ? std::min(0.9 * (update_.meanMemory + 1), momentum_) : 0;
        update_.squareMemory = (adam || !settings_.learningRate ? 0.999 : 0.9) * (update_.squareMemory + 1);
    }

    bool isFree() const { return hasFreeRate(settings_); }

    /// A free rate seeks the level at which progress still outweighs noise.
    void adaptRate(bool improved) {
        rate_ = improved ? std::min(1.15 * rate_, mostGrowth * firstRate_) : rate_ / 2;
        // Momentum that has carried the weights uphill would go on doing so.
        momentum_ = improved ? std::min(1.15 * momentum_, adamMomentum) : momentum_ / 2;
    }

    /// Where noise hides a long, gentle slope, `adaptRate` lowers the rate too soon. Once the gap is known, the rate is
    /// instead held where the noise adds half as much again, and an average of the epochs takes the noise out.
    void pursue(Iterate& best, const Iterate& last) {
        constexpr double noiseInGaps = 1.5;
        constexpr double recency = 3;
        auto& [optimum, average, epochs] = *pursuit_;
        average += (last.position - average) * recency / (recency + epochs++);
        // The zeros that L1 leaves must stay exact.
        Iterate averaged{.position = (last.position.array() != 0).select(average, 0)};
        f_.measure(averaged);
        best = std::min({best, last, averaged}, [](const Iterate& a, const Iterate& b) { return a.value < b.value; });
        if (last.value - optimum > noiseInGaps * (best.value - optimum))
            rate_ /= 1.15;
        else if (fadeAt(0) == 1)
            rate_ = std::min(1.15 * rate_, mostGrowth * firstRate_);
    }

    /// A free rate also fades over the last quarter of the epochs, so that even a short run ends quietly.
    double fadeAt(std::size_t visit) const {
        const double done = epochs_ + static_cast<double>(visit) / static_cast<double>(visits_.order.size());
        return std::min(1.0, 4 * (1 - done / *settings_.epochs));
    }

    double rateAt(std::size_t visit) const {
        return rate_ * (isFree() ? fadeAt(visit) : scheduled(settings_.schedule, epochs_));
    }

    const Objective& f_;
    SolverSettings settings_;
    Random random_;
    Visits visits_;
    TouchedCoordinates touched_;
    UpdateState state_;
    Update update_;
    std::optional<Pursuit> pursuit_;
    std::size_t batchSize_ = 1;
    RowValues lastSlopes_; ///< SAGA's memory of each row
    double bias_ = 0;
    double firstRate_ = 0;
    double rate_ = 0;
    double momentum_ = adamMomentum;
    int epochs_ = 0;
    bool settled_ = true;
};

} // namespace

std::unique_ptr<Solver> makeStochastic(const Objective& f, const SolverSettings& settings, Random random) {
    return std::make_unique<Stochastic>(f, settings, random);
}

} // namespace cutpoint
