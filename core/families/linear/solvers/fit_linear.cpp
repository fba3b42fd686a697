#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/descent.h"
#include "core/families/linear/solvers/plan.h"

namespace cutpoint {

LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks) {
    const SolverSettings settings = withDefaults(solver, x, y, model);
    const LinearModel start = hooks.warmStart ? *hooks.warmStart : LinearModel{std::vector<double>(x.columns)};
    EpochRecorder recorder(settings, hooks, x.columns + 1);
    const auto train = [&](const Poll& poll) {
        Descent descent(x, y, model, settings, random, poll);
        recorder.setFirstRate(descent.firstRate());
        return descent.run(start.weights, start.intercept, [&](int epoch) {
            recorder.record(epoch, {descent.weights(), descent.intercept()}, descent.objective());
        });
    };
    return recorder.run(job, train, [&] { recorder.record(0, start, objectiveAt(start, x, y, model)); });
}

double objectiveAt(const LinearModel& weights, const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model) {
    const Objective f(x, y, model, Basis::plain(x), [] {});
    Iterate at{.position = f.basis.coordinatesOf(weights.weights, weights.intercept)};
    f.measure(at);
    return at.objective;
}

} // namespace cutpoint
