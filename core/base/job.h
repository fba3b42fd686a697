#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>

namespace cutpoint {

struct Cancelled : std::exception {};

/// The link between long work and whoever waits for it. Safe to use from any thread.
class Job {
public:
    Job() = default;
    /// One step of a larger job: it is cancelled and stopped with the whole, and keeps its progress to itself.
    explicit Job(const Job* whole) : whole_(whole) {}

    /// Nobody wants the result any more: the next checkpoint throws.
    void cancel() { cancelled_ = true; }
    /// Training ends early and keeps the model that it has.
    void stop() { stopped_ = true; }

    bool cancelled() const { return cancelled_ || (whole_ && whole_->cancelled()); }
    bool stopped() const { return stopped_ || (whole_ && whole_->stopped()); }
    double progress() const { return progress_; }

    /// Call this at least every few tens of milliseconds.
    void checkpoint() const {
        if (cancelled())
            throw Cancelled();
    }
    /// A checkpoint that also says how far the current stage has come, from 0 to 1.
    void report(double fraction) const {
        progress_ = fraction;
        checkpoint();
    }

private:
    const Job* whole_ = nullptr;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> stopped_ = false;
    mutable std::atomic<double> progress_ = 0;
};

/// For loops whose steps are too short to ask the job each time.
inline void checkpointSeldom(const Job& job, std::size_t step) {
    if (step % 4096 == 0)
        job.checkpoint();
}

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

} // namespace cutpoint
