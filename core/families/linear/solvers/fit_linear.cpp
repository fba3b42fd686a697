#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/descent.h"
#include "core/families/linear/solvers/plan.h"
#include "core/numeric/orthogonal_columns.h"

namespace cutpoint {

LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks) {
    const SolverSettings settings = withDefaults(solver, x, y, model);
    const LinearModel start = hooks.warmStart ? *hooks.warmStart : LinearModel{std::vector<double>(x.columns)};
    EpochRecorder recorder(settings, hooks, x.columns + 1);
    // Newton's method takes the same steps in any coordinates, so it may have those in which floats lose nothing.
    std::optional<OrthogonalColumns> orthogonal;
    if (!x.exact.empty() && settings.kind == SolverKind::Newton && !model.isPenalised())
        orthogonal.emplace(x, job);
    const auto train = [&](const Poll& poll) {
        Descent descent(orthogonal ? orthogonal->matrix() : x, y, model, settings, random, poll);
        recorder.setFirstRate(descent.firstRate());
        const LinearModel first = orthogonal ? orthogonal->fitting(margins(start, x)) : start;
        return descent.run(first.weights, first.intercept, [&](int epoch) {
            LinearModel reached{descent.weights(), descent.intercept()};
            recorder.record(epoch, orthogonal ? orthogonal->original(reached) : std::move(reached),
                            descent.objective());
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
