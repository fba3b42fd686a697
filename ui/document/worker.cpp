#include "ui/document/worker.h"

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace cutpoint {

// Several workers may be busy at once. At a low priority they leave the UI thread a core whenever it wants one.
Worker::Worker() {
    onWorkerThread_.moveToThread(&thread_);
#ifdef Q_OS_LINUX
    // Linux ignores a QThread's priority, but gives each thread a niceness of its own.
    QObject::connect(&thread_, &QThread::started, &onWorkerThread_, [] { setpriority(PRIO_PROCESS, 0, 6); });
#endif
}

Worker::~Worker() {
    cancel();
    thread_.quit();
    thread_.wait();
}

void Worker::cancel() {
    if (job_)
        std::exchange(job_, nullptr)->cancel();
}

void Worker::post(const Job& job, Callback callback) {
    if (job.cancelled())
        return;
    QMetaObject::invokeMethod(
        &onUiThread_,
        [owner = running_, callback = std::move(callback)] {
            if (!owner->cancelled())
                callback();
        },
        Qt::QueuedConnection);
}

void Worker::launch(std::function<Callback(const Job&)> task, Failure failed) {
    cancel();
    job_ = std::make_shared<Job>();
    thread_.start(QThread::LowPriority);
    QMetaObject::invokeMethod(
        &onWorkerThread_,
        [this, job = job_, task = std::move(task), failed = std::move(failed)] {
            running_ = job;
            Callback outcome;
            try {
                job->checkpoint();
                outcome = task(*job);
            } catch (...) {
                outcome = [failed, error = currentProblem()] { failed(error); };
            }
            post(*job, [this, outcome = std::move(outcome)] {
                job_.reset();
                outcome();
            });
        },
        Qt::QueuedConnection);
}

} // namespace cutpoint
