#include "core/model/stepped_training.h"

namespace cutpoint {

SteppedTraining::SteppedTraining(const Train& train, const Job& job)
    : job_(&job), thread_([this, train] { run(train); }) {}

SteppedTraining::~SteppedTraining() {
    job_.cancel();
    giveTurn(true);
    thread_.join();
}

void SteppedTraining::advance() {
    if (finished_)
        return;
    giveTurn(true);
    awaitTurn(false);
    if (error_)
        std::rethrow_exception(error_);
}

void SteppedTraining::run(const Train& train) {
    const auto resume = [this] {
        awaitTurn(true);
        job_.checkpoint();
    };
    const auto pause = [&](int step, const std::function<ModelPtr()>& model) {
        job_.checkpoint();
        step_ = step;
        modelSoFar_ = &model;
        giveTurn(false);
        resume();
    };
    try {
        resume();
        result_ = train(pause, job_);
    } catch (...) {
        error_ = std::current_exception();
    }
    finished_ = true;
    giveTurn(false);
}

void SteppedTraining::giveTurn(bool toTraining) {
    const std::scoped_lock lock(mutex_);
    trainingHasTurn_ = toTraining;
    turnChanged_.notify_one();
}

void SteppedTraining::awaitTurn(bool ofTraining) {
    std::unique_lock lock(mutex_);
    turnChanged_.wait(lock, [&] { return trainingHasTurn_ == ofTraining; });
}

} // namespace cutpoint
