#pragma once

#include "core/base/job.h"
#include "core/experiment/solver_settings.h"
#include "core/numeric/poll.h"
#include "core/optimise/termination.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace cutpoint {

template <class Weights>
struct EpochState {
    int epoch = 0;
    double seconds = 0; ///< of the solver's own work so far
    Weights model;
    std::optional<double> objective; ///< on the training rows
};

/// What a solver has done so far.
template <class Weights>
struct SolverRun {
    Weights model;
    SolverKind solver = SolverKind::Auto; ///< the one that ran
    Termination termination = Termination::EpochLimit;
    int epochs = 0;
    int epochLimit = 0;
    double tolerance = 0;
    std::optional<double> learningRate; ///< the first step, typed or chosen
    double objective = 0;
    std::vector<EpochState<Weights>> history; ///< from epoch 0 to the last; thinned on long runs
};

template <class Weights>
struct SolverHooks {
    /// Called at epoch 0 and after each epoch with the run so far. It may block; its time is not counted.
    std::function<void(const SolverRun<Weights>&)> onEpoch;
    const Weights* warmStart = nullptr;
};

/// Keeps a run up to date as the epochs pass, and ends it when its job is stopped.
template <class Weights>
class EpochRecorder {
public:
    /// `settings` must have their defaults filled in. The more weights a model has, the fewer epochs are kept.
    EpochRecorder(const SolverSettings& settings, const SolverHooks<Weights>& hooks, std::size_t weightCount)
        : run_{.solver = settings.kind, .epochLimit = *settings.epochs, .tolerance = *settings.tolerance},
          hooks_(hooks), capacity_(std::clamp<std::size_t>(2'000'000 / weightCount, 8, 201)) {}

    /// Calls `train(poll)`, which records the epochs and returns how they ended. If the job is stopped before epoch 0,
    /// `recordStart()` must record that.
    SolverRun<Weights> run(const Job& job, const std::function<Termination(const Poll&)>& train,
                           const std::function<void()>& recordStart) {
        try {
            run_.termination = train([&job] {
                job.checkpoint();
                if (job.stopped())
                    throw Stopped();
            });
        } catch (const Stopped&) {
            run_.termination = Termination::Stopped;
            if (run_.history.empty())
                recordStart();
        }
        return std::move(run_);
    }

    void setFirstRate(std::optional<double> rate) { run_.learningRate = rate; }

    void record(int epoch, Weights model, double objective) {
        const double now = clock_.seconds();
        run_.model = model;
        run_.epochs = epoch;
        run_.objective = objective;
        makeRoom();
        run_.history.push_back({epoch, now - waited_, std::move(model), objective});
        if (hooks_.onEpoch)
            hooks_.onEpoch(run_);
        waited_ += clock_.seconds() - now;
    }

private:
    struct Stopped : std::exception {};

    /// Most happens in the first epochs, so they all stay. The rest are evenly spaced, ever further apart.
    bool keeps(const EpochState<Weights>& state) const {
        return std::cmp_less(state.epoch, capacity_ / 6) || state.epoch % spacing_ == 0;
    }

    void makeRoom() {
        if (!run_.history.empty() && !keeps(run_.history.back()))
            run_.history.pop_back();
        if (run_.history.size() < capacity_)
            return;
        spacing_ *= 2;
        std::erase_if(run_.history, [this](const EpochState<Weights>& state) { return !keeps(state); });
    }

    SolverRun<Weights> run_;
    const SolverHooks<Weights>& hooks_;
    std::size_t capacity_;
    int spacing_ = 1;
    Stopwatch clock_;
    double waited_ = 0;
};

} // namespace cutpoint
