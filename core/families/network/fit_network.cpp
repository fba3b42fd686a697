#include "core/families/network/fit_network.h"

#include "core/base/index_range.h"
#include "core/families/network/network_objective.h"
#include "core/numeric/parallel.h"
#include "core/optimise/stopping.h"

#include <algorithm>
#include <deque>
#include <numeric>

namespace cutpoint {
namespace {

SolverSettings withNetworkDefaults(SolverSettings settings) {
    if (settings.kind == SolverKind::Auto)
        settings.kind = SolverKind::Adam;
    // A network can stall for a long time and then improve, so a plateau is no reason to lower its rate.
    if (settings.schedule == Schedule::Auto && isStochastic(settings.kind))
        settings.schedule = Schedule::Constant;
    settings.epochs = settings.epochs.value_or(5000);
    settings.tolerance = settings.tolerance.value_or(1e-4);
    return settings;
}

double defaultNetworkRate(SolverKind kind, const Architecture& shape) {
    if (updateRuleOf(kind) == UpdateRule::Plain)
        return kind == SolverKind::Sgd ? 0.01 : 0.1;
    // These rules move every weight by about the rate, so a neuron with many inputs needs a lower one.
    const auto inputs = static_cast<double>(*std::max_element(shape.widths.begin(), shape.widths.end() - 1));
    return std::clamp(0.05 / std::sqrt(inputs), 0.001, 0.01);
}

/// How many epochs without progress end training: about a thousand steps.
std::size_t patienceFor(const SolverSettings& settings, std::size_t rows) {
    const std::size_t steps = isStochastic(settings.kind) ? rows / batchSizeOf(settings, rows) : 1;
    return settings.kind == SolverKind::Lbfgs ? 50 : std::clamp<std::size_t>(1000 / steps, 4, 500);
}

/// What all the networks of one fit share.
struct Task {
    const NetworkSettings& settings;
    SolverSettings solver; ///< with its defaults
    FeatureReader reader;
    SoftmaxLoss loss;
    Network start;
    Random random;

    NetworkObjective objective(Rows rows, Penalty penalty, const Poll& poll) const {
        return {settings.shape, reader, loss, std::move(rows), penalty, poll};
    }
    Vector startPosition() const {
        return Eigen::VectorXf::Map(start.weights.data(), std::ssize(start.weights)).cast<double>();
    }
};

/// One network in training.
struct Learner {
    Learner(const Task& task, Rows rows, const Poll& poll)
        : f(task.objective(std::move(rows), task.settings.penalty, poll)), at{.position = task.startPosition()} {
        const SolverSettings& settings = task.solver;
        const double rate = settings.learningRate.value_or(defaultNetworkRate(settings.kind, f.shape));
        if (isStochastic(settings.kind)) {
            solver = makeStochastic(makeNetworkSteps(f, batchSizeOf(settings, f.rows.size())), f.rows, settings, rate,
                                    task.random);
            f.measure(at);
        } else {
            solver = settings.kind == SolverKind::Gd ? makeGradientDescent(f, settings, rate) : makeLbfgs(f, 10);
            f.evaluate(at);
        }
    }
    Learner(const Learner&) = delete;

    NetworkObjective f;
    Iterate at;
    std::unique_ptr<Solver> solver;
};

/// A network for each fold trains ahead of the one that is judged, which goes on only as far as the epoch of their
/// least held-out loss. So it learns from every row, and never has to be taken back.
class EarlyStopping : public StoppingRule {
public:
    EarlyStopping(const Task& task, std::size_t patience, const Poll& poll)
        : patience_(patience), limit_(*task.solver.epochs) {
        for (const Split& fold : task.settings.earlyStoppingFolds) {
            learners_.emplace_back(task, fold.train, poll);
            heldOut_.push_back(task.objective(fold.test, {}, poll));
        }
    }

    std::optional<Termination> judge(Iterate&, bool moved) override {
        ++judged_;
        while (bestEpoch_ <= judged_ && epoch_ < bestEpoch_ + patience_ && epoch_ <= limit_)
            advance();
        return moved && bestEpoch_ > judged_ ? std::nullopt : std::optional(Termination::LevelledOff);
    }

private:
    void advance() {
        std::vector<double> losses(learners_.size());
        parallelFor(learners_.size(), [&](std::size_t fold) {
            Learner& learner = learners_[fold];
            learner.solver->advance(learner.at);
            Iterate tested{.position = learner.at.position};
            heldOut_[fold].measure(tested);
            losses[fold] = tested.value;
        });
        ++epoch_;
        // A smaller gain than this is not worth more epochs.
        const double loss = std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(losses.size());
        if (loss < 0.998 * bestLoss_ - 1e-4) {
            bestLoss_ = loss;
            bestEpoch_ = epoch_;
        }
    }

    std::deque<Learner> learners_;
    std::vector<NetworkObjective> heldOut_;
    std::size_t patience_;
    std::size_t limit_;
    std::size_t judged_ = 0;
    std::size_t epoch_ = 0; ///< of the learners
    std::size_t bestEpoch_ = 0;
    double bestLoss_ = HUGE_VAL;
};

} // namespace

NetworkFit fitNetwork(const DesignMatrix& x, const ClassIds& y, const NetworkSettings& settings, Random random,
                      const Job& job, const SolverHooks<NetworkPtr>& hooks) {
    const Task task{settings,
                    withNetworkDefaults(settings.solver),
                    FeatureReader(x),
                    SoftmaxLoss(y, settings.classWeight == ClassWeight::Balanced),
                    initialNetwork(settings.shape, random.stream(0)),
                    random.stream(1)};
    const Rows rows = indexRange(x.rows);
    // Floats take half the room of the doubles that the history is sized for.
    EpochRecorder recorder(task.solver, hooks, settings.shape.size() / 2);
    const auto record = [&](int epoch, const Iterate& at) {
        recorder.record(epoch,
                        std::make_shared<Network>(Network{settings.shape, {at.position.begin(), at.position.end()}}),
                        at.objective);
    };
    const auto train = [&](const Poll& poll) {
        Learner learner(task, rows, poll);
        recorder.setFirstRate(learner.solver->firstRate());
        const double start = learner.at.objective;
        const std::size_t patience = patienceFor(task.solver, x.rows);
        const std::unique_ptr<StoppingRule> rule =
            settings.earlyStoppingFolds.empty()
                ? plateau(learner.f, *learner.solver, start, *task.solver.tolerance, patience)
                : std::make_unique<EarlyStopping>(task, patience, poll);
        // Noisy steps on labels that cannot be learned may end a little above the start.
        return minimise(*learner.solver, *rule, task.solver, 1.2 * start, learner.at,
                        [&](int epoch) { record(epoch, learner.at); });
    };
    return recorder.run(job, train, [&] {
        Iterate start{.position = task.startPosition()};
        task.objective(rows, settings.penalty, [] {}).measure(start);
        record(0, start);
    });
}

} // namespace cutpoint
