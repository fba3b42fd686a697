#pragma once

#include "core/experiment/solver_settings.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

/// Whether the solver may change its rate in answer to the objective.
inline bool hasAdaptiveRate(const SolverSettings& settings) {
    return !settings.learningRate && settings.schedule == Schedule::Auto;
}

/// The learning rate of each epoch. It never depends on the epoch limit, so a short run is the start of a long one.
class LearningRate {
public:
    /// An adaptive rate is halved after `patience` epochs without a new best objective.
    LearningRate(const SolverSettings& settings, double first, int patience = 10)
        : schedule_(settings.schedule), adaptive_(hasAdaptiveRate(settings)), patience_(patience), first_(first),
          rate_(first) {}

    double first() const { return first_; }
    double current() const { return rate_; }

    void endEpoch(double objective) {
        ++epochs_;
        if (schedule_ == Schedule::Decaying)
            rate_ = first_ * (10.0 / (10 + epochs_));
        else if (adaptive_)
            reduceOnPlateau(objective);
    }

private:
    /// Patience grows in a long run, where noise can hide slow progress for longer.
    void reduceOnPlateau(double objective) {
        if (objective < best_) {
            best_ = objective;
            idleEpochs_ = 0;
        } else if (++idleEpochs_ >= std::max(patience_, epochs_ / 10)) {
            rate_ /= 2;
            best_ = objective;
            idleEpochs_ = 0;
        }
    }

    Schedule schedule_;
    bool adaptive_;
    int patience_;
    double first_;
    double rate_;
    double best_ = HUGE_VAL;
    int epochs_ = 0;
    int idleEpochs_ = 0;
};

} // namespace cutpoint
