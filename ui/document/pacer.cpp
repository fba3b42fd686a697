#include "ui/document/pacer.h"

namespace cutpoint {

void Pacer::setPace(double pace) {
    const std::scoped_lock lock(mutex_);
    pace_ = pace;
}

double Pacer::pace() const {
    const std::scoped_lock lock(mutex_);
    return pace_;
}

void Pacer::setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused_ = paused;
    steps_ = 0;
    changed_.notify_all();
}

bool Pacer::paused() const {
    const std::scoped_lock lock(mutex_);
    return paused_;
}

void Pacer::step() {
    const std::scoped_lock lock(mutex_);
    paused_ = true;
    ++steps_;
    changed_.notify_all();
}

bool Pacer::holdsBack() const {
    const std::scoped_lock lock(mutex_);
    return paused_ || pace_ > 0;
}

void Pacer::wait(const Job& job) {
    const Stopwatch waited;
    std::unique_lock lock(mutex_);
    while (!job.stopped() && !job.cancelled()) {
        if (steps_ > 0) {
            --steps_;
            return;
        }
        if (!paused_ && (pace_ == 0 || waited.seconds() * pace_ >= 1))
            return;
        // Stopping or cancelling a job notifies nobody, so poll it.
        changed_.wait_for(lock, std::chrono::milliseconds(4));
    }
}

} // namespace cutpoint
