#include "core/optimise/stochastic.h"

#include "core/optimise/learning_rate.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cutpoint {
namespace {

/// The epochs that make a plateau: the usual ten, or fewer if each has very many steps.
int patienceFor(std::size_t stepsInEpoch) {
    return std::clamp(static_cast<int>(10'000 / stepsInEpoch), 1, 10);
}

class Stochastic : public Solver {
public:
    Stochastic(std::unique_ptr<BatchSteps> steps, Rows rows, const SolverSettings& settings, double rate, Random random)
        : steps_(std::move(steps)), order_(std::move(rows)), settings_(settings),
          rate_(settings, rate, patienceFor(order_.size() / batchSizeOf(settings, order_.size()))), random_(random),
          update_{.rule = updateRuleOf(settings.kind)} {}

    bool advance(Iterate& at) override {
        random_.shuffle(order_);
        steps_->startEpoch(at.position);
        update_.rate = rate_.current();
        update_.rateSum = 0;
        const std::size_t batchSize = batchSizeOf(settings_, order_.size());
        for (std::size_t first = 0; first < order_.size(); first += batchSize) {
            const std::size_t size = std::min(batchSize, order_.size() - first);
            update_.steps = static_cast<double>(size) / static_cast<double>(batchSize);
            update_.now += update_.steps;
            update_.rateSum += update_.steps * update_.rate;
            steps_->step(RowSpan(order_).subspan(first), size, update_);
            if (update_.rule == UpdateRule::Adaptive)
                lengthenMemories();
        }
        update_.steps = 0;
        const double before = std::exchange(at, steps_->endEpoch(update_)).value;
        rate_.endEpoch(at.value);
        std::shift_right(recentChanges_.begin(), recentChanges_.end(), 1);
        recentChanges_[0] = std::abs(at.value - before) / at.value;
        return true;
    }

    /// A rate that falls will reduce the noise, so it is worth waiting for. An adaptive one falls quickly.
    bool settled() const override {
        if (hasAdaptiveRate(settings_))
            return std::ranges::max(recentChanges_) < 2 * *settings_.tolerance;
        return settings_.schedule != Schedule::Decaying || recentChanges_[0] < 10 * *settings_.tolerance;
    }
    std::optional<double> firstRate() const override { return rate_.first(); }

private:
    /// The weight of the past starts at 0 and grows to β / (1 − β), which equals Adam's bias correction. RMSprop's
    /// usual β of 0.9 would mute the few large gradients of a rare class, and so end away from the optimum: only a
    /// typed rate gets it.
    void lengthenMemories() {
        const bool adam = settings_.kind == SolverKind::Adam;
        update_.meanMemory = adam ? 0.9 * (update_.meanMemory + 1) : 0;
        update_.squareMemory = (adam || !settings_.learningRate ? 0.999 : 0.9) * (update_.squareMemory + 1);
    }

    std::unique_ptr<BatchSteps> steps_;
    Rows order_;
    SolverSettings settings_;
    LearningRate rate_;
    Random random_;
    Update update_;
    std::array<double, 8> recentChanges_{}; ///< relative changes of the objective, the newest first
};

} // namespace

bool isStochastic(SolverKind kind) {
    using enum SolverKind;
    return kind == Sgd || kind == Minibatch || kind == Rmsprop || kind == Adam || kind == Saga;
}

UpdateRule updateRuleOf(SolverKind kind) {
    if (kind == SolverKind::Rmsprop || kind == SolverKind::Adam)
        return UpdateRule::Adaptive;
    return kind == SolverKind::Saga ? UpdateRule::Saga : UpdateRule::Plain;
}

std::size_t batchSizeOf(const SolverSettings& settings, std::size_t rows) {
    const bool single = settings.kind == SolverKind::Sgd || settings.kind == SolverKind::Saga;
    return single ? 1 : std::min<std::size_t>(settings.batchSize, rows);
}

std::unique_ptr<Solver> makeStochastic(std::unique_ptr<BatchSteps> steps, Rows rows, const SolverSettings& settings,
                                       double rate, Random random) {
    return std::make_unique<Stochastic>(std::move(steps), std::move(rows), settings, rate, random);
}

} // namespace cutpoint
