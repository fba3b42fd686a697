#pragma once

#include "core/base/job.h"
#include "core/base/problem.h"

#include <QThread>

#include <functional>
#include <memory>

namespace cutpoint {

/// Runs one task at a time in a QThread of its own. A new task cancels the one in hand, and a cancelled task is never
/// heard from again. Destroying the worker cancels and waits, so declare it after whatever its tasks use.
class Worker {
public:
    using Callback = std::function<void()>;
    using Failure = std::function<void(const InputError&)>;

    Worker();
    ~Worker();

    /// Runs `work(job)` in the thread, then `done(result)` or `failed(error)` on the UI thread.
    template <class Work, class Done>
    void start(Work work, Done done, Failure failed) {
        launch(
            [work = std::move(work), done = std::move(done)](const Job& job) -> Callback {
                if constexpr (std::is_void_v<decltype(work(job))>) {
                    work(job);
                    return done;
                } else {
                    return [done, result = work(job)] { done(result); };
                }
            },
            std::move(failed));
    }

    /// For a task to call: runs `callback` on the UI thread, unless the task is cancelled by then.
    void post(const Job& job, Callback callback);

    void cancel();
    /// The task in hand, or null.
    Job* job() const { return job_.get(); }
    bool busy() const { return job_ != nullptr; }

private:
    void launch(std::function<Callback(const Job&)> task, Failure failed);

    QThread thread_;
    QObject onUiThread_; ///< calls queued for this and the next run on the thread that each lives in
    QObject onWorkerThread_;
    std::shared_ptr<Job> job_;     ///< the latest task; used only on the UI thread
    std::shared_ptr<Job> running_; ///< the task that is running; used only on the worker thread
};

} // namespace cutpoint
