#pragma once

#include "core/model/contest.h"
#include "core/pipeline/run.h"

#include <condition_variable>
#include <map>
#include <mutex>

namespace cutpoint {

/// A contest on one table that several figures advance and read, from any thread. It is still valid once the user has
/// adopted one of its models.
class SharedContest {
public:
    /// The one for the run's data and features. Only the latest is kept.
    static std::shared_ptr<SharedContest> of(const Run& run);
    SharedContest(const Run& run, Recipe recipe);

    /// The contest once it has at least so many standings, or has finished. One caller trains while the others wait.
    Contest reaching(std::size_t standings, const Dataset& data, const Job& job);
    /// The standing's recipe, fitted on all training rows.
    FitPtr fitOf(const Standing& standing, const Dataset& data, const Job& job);

private:
    std::weak_ptr<const Table> table_;
    Recipe recipe_;
    std::mutex training_;
    std::mutex mutex_; ///< guards the members below
    std::condition_variable advanced_;
    Contest contest_;
    std::map<const ModelFamily*, FitPtr> fits_;
};

} // namespace cutpoint
