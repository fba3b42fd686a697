#include "core/figures/optimum.h"

#include <deque>
#include <mutex>

namespace cutpoint {
namespace {

struct KnownOptimum {
    std::weak_ptr<const Dataset> data;
    FeatureSettings features;
    ModelSettings model;
    double objective = 0;
};

double solveExactly(const Run& run, const Job& job) {
    constexpr double tolerance = 1e-8;
    const LabelledRows& rows = run.data->train;
    const Fit& fit = *run.fit;
    Recipe exact = fit.recipe;
    exact.solver = {.tolerance = tolerance};
    return *fit.family->train({rows, fit.encoder, fit.encoder.encode(*rows.table, rows.rows, job), exact}, job)
                ->progress()
                .objective;
}

} // namespace

double optimumOf(const Run& run, const Job& job) {
    constexpr std::size_t remembered = 16;
    static std::mutex mutex;
    static std::deque<KnownOptimum> known;

    std::unique_lock lock(mutex);
    for (const KnownOptimum& each : known)
        if (each.data.lock() == run.data && each.features == run.fit->recipe.features &&
            each.model == run.fit->recipe.model)
            return each.objective;
    lock.unlock();
    const double objective = solveExactly(run, job);
    lock.lock();
    known.push_front({run.data, run.fit->recipe.features, run.fit->recipe.model, objective});
    known.resize(std::min(known.size(), remembered));
    return objective;
}

} // namespace cutpoint
