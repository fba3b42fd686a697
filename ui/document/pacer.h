#pragma once

#include "core/base/job.h"

#include <condition_variable>
#include <mutex>

namespace cutpoint {

/// Holds the training thread between epochs, so that a class can watch. It never touches the result.
class Pacer {
public:
    /// Epochs a second; 0 is full speed.
    void setPace(double pace);
    double pace() const;
    void setPaused(bool paused);
    bool paused() const;
    /// Pauses, and lets one more epoch through.
    void step();

    bool holdsBack() const;
    /// For the training thread: returns when the next epoch may start, or the job is stopped or cancelled.
    void wait(const Job& job);

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    double pace_ = 0;
    bool paused_ = false;
    int steps_ = 0;
};

} // namespace cutpoint
