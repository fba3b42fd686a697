#include "core/figures/shared_contest.h"

#include "core/families/list.h"
#include "core/pipeline/training.h"
#include "core/settings/fields.h"

namespace cutpoint {

std::shared_ptr<SharedContest> SharedContest::of(const Run& run) {
    static std::mutex mutex;
    static std::shared_ptr<SharedContest> latest;
    Recipe recipe = run.recipe;
    recipe.model = {.classWeight = run.fit->recipe.model.classWeight};
    recipe.solver = {};
    const std::scoped_lock lock(mutex);
    if (!latest || latest->table_.lock() != run.data->train.table || latest->recipe_ != recipe)
        latest = std::make_shared<SharedContest>(run, recipe);
    return latest;
}

SharedContest::SharedContest(const Run& run, Recipe recipe)
    : table_(run.data->train.table), recipe_(std::move(recipe)),
      contest_(run.fit->contest && run.fit->contest->finished()
                   ? *run.fit->contest
                   : Contest(families(), recipe_, run.data->train, run.fit->encoder)) {}

Contest SharedContest::reaching(std::size_t standings, const Dataset& data, const Job& job) {
    for (;;) {
        const std::unique_lock turn(training_, std::try_to_lock);
        std::unique_lock lock(mutex_);
        job.report(contest_.progress());
        if (contest_.standings().size() >= standings || contest_.finished())
            return contest_;
        if (!turn) {
            // The wait is short, so that this caller notices being cancelled.
            advanced_.wait_for(lock, std::chrono::milliseconds(20));
            continue;
        }
        Contest contest = contest_;
        lock.unlock();
        contest.advance(tunerOn(data.train, data.features, recipe_, job));
        lock.lock();
        contest_ = std::move(contest);
        advanced_.notify_all();
    }
}

FitPtr SharedContest::fitOf(const Standing& standing, const Dataset& data, const Job& job) {
    if (const std::scoped_lock lock(mutex_); fits_.contains(standing.family))
        return fits_[standing.family];
    const auto fitted = std::make_shared<Fit>(fit(data.train, data.features, inForce(standing.recipe), Job(&job)));
    const std::scoped_lock lock(mutex_);
    return fits_[standing.family] = fitted;
}

} // namespace cutpoint
