#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/descent.h"
#include "core/families/linear/solvers/feature_sum.h"
#include "core/families/linear/solvers/plan.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

struct TrainingStopped : std::exception {};

/// Keeps a fit up to date as the epochs pass.
class EpochRecorder {
public:
    EpochRecorder(LinearFit& fit, const LinearHooks& hooks, std::size_t columns)
        : fit_(fit), hooks_(hooks), capacity_(std::clamp<std::size_t>(2'000'000 / (columns + 1), 8, 201)) {}

    void record(int epoch, LinearModel model, double objective) {
        const double now = clock_.seconds();
        fit_.model = model;
        fit_.epochs = epoch;
        fit_.objective = objective;
        makeRoom();
        fit_.history.push_back({epoch, now - waited_, std::move(model), objective});
        if (hooks_.onEpoch)
            hooks_.onEpoch(fit_);
        waited_ += clock_.seconds() - now;
    }

private:
    /// Most happens in the first epochs, so they all stay. The rest are evenly spaced, ever further apart.
    bool keeps(const Checkpoint& checkpoint) const {
        return std::cmp_less(checkpoint.epoch, capacity_ / 6) || checkpoint.epoch % spacing_ == 0;
    }

    void makeRoom() {
        if (!fit_.history.empty() && !keeps(fit_.history.back()))
            fit_.history.pop_back();
        if (fit_.history.size() < capacity_)
            return;
        spacing_ *= 2;
        std::erase_if(fit_.history, [this](const Checkpoint& checkpoint) { return !keeps(checkpoint); });
    }

    LinearFit& fit_;
    const LinearHooks& hooks_;
    std::size_t capacity_;
    int spacing_ = 1;
    Stopwatch clock_;
    double waited_ = 0;
};

} // namespace

Scores margins(const LinearModel& model, const DesignMatrix& x) {
    const Basis basis = Basis::plain(x);
    const Vector weights = basis.folded(basis.coordinatesOf(model.weights, model.intercept));
    Scores scores(x.rows);
    RowPass(x, [] {}).run(
        [&](std::size_t, RowSpan chunk) { dotRows(x, chunk, weights.data(), weights[x.columns], &scores[chunk[0]]); });
    return scores;
}

std::vector<double> weightedRowSum(const DesignMatrix& x, std::span<const double> rowWeights) {
    const RowPass pass(x, [] {});
    FeatureSum sum(x, pass);
    pass.run([&](std::size_t part, RowSpan chunk) { sum.add(part, chunk, &rowWeights[chunk[0]]); });
    const Basis basis = Basis::plain(x);
    return basis.weightsAt(sum.times(1, basis));
}

LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks) {
    const SolverSettings settings = withDefaults(solver, x, y, model);
    const LinearModel start = hooks.warmStart ? *hooks.warmStart : LinearModel{std::vector<double>(x.columns)};
    LinearFit fit{.solver = settings.kind, .epochLimit = *settings.epochs, .tolerance = *settings.tolerance};
    EpochRecorder recorder(fit, hooks, x.columns);
    try {
        Descent descent(x, y, model, settings, random, [&job] {
            job.checkpoint();
            if (job.stopped())
                throw TrainingStopped();
        });
        fit.learningRate = descent.firstRate();
        fit.termination = descent.run(start.weights, start.intercept, [&](int epoch) {
            recorder.record(epoch, {descent.weights(), descent.intercept()}, descent.objective());
        });
    } catch (const TrainingStopped&) {
        fit.termination = Termination::Stopped;
        if (fit.history.empty())
            recorder.record(0, start, objectiveAt(start, x, y, model));
    }
    return fit;
}

double objectiveAt(const LinearModel& weights, const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model) {
    const Objective f(x, y, model, Basis::plain(x), [] {});
    Iterate at{.position = f.basis.coordinatesOf(weights.weights, weights.intercept)};
    f.measure(at);
    return at.objective;
}

} // namespace cutpoint
