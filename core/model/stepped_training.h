#pragma once

#include "core/model/family.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace cutpoint {

/// A training that takes one step each time it is asked to, so that several can be watched side by side. It waits on a
/// thread of its own, and never runs at the same time as its owner.
class SteppedTraining {
public:
    /// Trains with the given `onStep` and job.
    using Train = std::function<ModelPtr(const StepCallback&, const Job&)>;

    SteppedTraining(const Train& train, const Job& job);
    /// Cancels it, if it has not finished.
    ~SteppedTraining();
    Q_DISABLE_COPY_MOVE(SteppedTraining)

    /// Runs it to its next step or its end. Throws what it throws.
    void advance();

    // After the first advance.
    bool finished() const { return finished_; }
    int step() const { return step_; }
    ModelPtr model() const { return finished_ ? result_ : (*modelSoFar_)(); }

private:
    void run(const Train& train);
    void giveTurn(bool toTraining);
    void awaitTurn(bool ofTraining);

    Job job_;
    std::mutex mutex_;
    std::condition_variable turnChanged_;
    bool trainingHasTurn_ = false;
    bool finished_ = false;
    int step_ = 0;
    const std::function<ModelPtr()>* modelSoFar_ = nullptr;
    ModelPtr result_;
    std::exception_ptr error_;
    std::thread thread_; ///< last, as it uses all the others
};

} // namespace cutpoint
