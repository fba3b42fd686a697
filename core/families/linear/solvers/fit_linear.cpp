#include "core/families/linear/solvers/fit_linear.h"

#include "core/families/linear/solvers/descent.h"
#include "core/families/linear/solvers/plan.h"
#include "core/numeric/orthogonal_columns.h"
#include "core/numeric/row_pass.h"

#include <numbers>

namespace cutpoint {
namespace {

/// On a tall matrix, the optimum of a sample costs less than a pass over all rows, and saves several. Empty where the
/// sample would be too small to tell much.
std::optional<LinearModel> optimumOfSample(const DesignMatrix& x, BinaryLabelSpan y, LinearSettings model,
                                           const Job& job) {
    constexpr std::size_t stride = 23; // a prime, which no cycle in the order of the rows is likely to match
    constexpr std::size_t minRows = 200'000;
    if (x.rows < minRows || model.loss != Loss::Logistic || model.firth || model.l1 > 0)
        return std::nullopt;
    BinaryLabels some;
    for (std::size_t row = 0; row < x.rows; row += stride)
        some.push_back(y[row]);
    const auto positives = static_cast<std::size_t>(std::ranges::count(some, 1));
    if (std::min(positives, some.size() - positives) < 50 * x.columns)
        return std::nullopt;
    // A slight penalty holds the weight of a level that happens to separate the sample.
    model.l2 += 1 / static_cast<double>(some.size());
    return fitLinear(everyNthRow(x, stride), some, model, {.tolerance = 1e-3}, Random(0), job).model;
}

} // namespace

LinearFit fitLinear(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& solver,
                    Random random, const Job& job, const LinearHooks& hooks) {
    const SolverSettings settings = withDefaults(solver, x, y, model);
    const LinearModel start = hooks.warmStart ? *hooks.warmStart : LinearModel{std::vector<double>(x.columns)};
    EpochRecorder recorder(settings, hooks, x.columns + 1);
    // Newton's method takes the same steps in any coordinates, so it may have those in which floats lose nothing.
    std::optional<OrthogonalColumns> orthogonal;
    if (!x.exact.empty() && settings.kind == SolverKind::Newton && !model.isPenalised())
        orthogonal.emplace(x, job);
    const bool maySample = solver.kind == SolverKind::Auto && !hooks.warmStart && !orthogonal && settings.epochs > 0;
    const auto train = [&](const Poll& poll) {
        constexpr double lossAtZero = std::numbers::ln2;
        const std::optional<LinearModel> guess = maySample ? optimumOfSample(x, y, model, job) : std::nullopt;
        Descent descent(orthogonal ? orthogonal->matrix() : x, y, model, settings, random, poll);
        recorder.setFirstRate(descent.firstRate());
        if (guess)
            descent.startAt(*guess);
        // The sample's optimum is the first epoch, unless an outlier that the sample missed makes it worse than zero.
        const bool guessHelps = guess && descent.objective() < lossAtZero;
        if (guessHelps)
            recorder.record(0, start, lossAtZero);
        else
            descent.startAt(orthogonal ? orthogonal->fitting(margins(start, x)) : start);
        return descent.run(guessHelps ? 1 : 0, [&](int epoch) {
            recorder.record(epoch, orthogonal ? orthogonal->original(descent.reached()) : descent.reached(),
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
