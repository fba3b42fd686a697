#include "core/families/linear/solvers/plan.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The most columns for which Newton's method forms a matrix for each output: 128 MB for one, and at most 8 of those.
std::size_t maxNewtonColumns(std::size_t outputs) {
    return std::min(maxPairedColumns,
                    static_cast<std::size_t>(maxPairedColumns * std::sqrt(8 / static_cast<double>(outputs))));
}

SolverKind fastestSolver(const DesignMatrix& x, const LinearSettings& model, std::size_t outputs) {
    if (model.firth || x.columns <= maxNewtonColumns(outputs) / 2)
        return SolverKind::Newton;
    return model.l1 > 0 && model.loss == Loss::Logistic && outputs == 1 ? SolverKind::Cd : SolverKind::Lbfgs;
}

void refuseTooWide(const DesignMatrix& x, const LinearSettings& model, std::size_t outputs) {
    if (x.columns <= maxNewtonColumns(outputs))
        return;
    const QString limit = formatCount(maxNewtonColumns(outputs));
    if (model.firth)
        throw InputError(Text::tr("Firth's estimate (model.firth) takes at most %1 terms, and there are %2. Use an L2 "
                                  "penalty instead, or fewer features.")
                             .arg(limit, formatCount(x.columns)),
                         Remedy{Text::tr("Turn off Firth's estimate"), keys::modelFirth, false});
    throw InputError(Text::tr("Newton's method takes at most %1 terms, and there are %2. Choose another solver "
                              "(solver.kind), or fewer features.")
                         .arg(limit, formatCount(x.columns)),
                     Remedy{Text::tr("Use the automatic solver"), keys::solverKind, "auto"});
}

int defaultEpochs(SolverKind kind) {
    if (kind == SolverKind::Gd || kind == SolverKind::Lbfgs)
        return 5000;
    return isStochastic(kind) ? 2000 : 500;
}

double defaultTolerance(SolverKind kind, double rarestShare, const LinearSettings& model) {
    if (model.loss == Loss::Hinge)
        return isStochastic(kind) ? 1e-3 : kind == SolverKind::Newton ? 1e-6 : 1e-4;
    if (isStochastic(kind))
        return kind == SolverKind::Saga ? 1e-8 : 1e-4;
    // All gradients are as small as the rarer class is rare.
    const double rarity = std::clamp(10 * rarestShare, 1e-6, 1.0);
    return rarity * (kind == SolverKind::Gd ? 1e-6 : 1e-8);
}

bool takesRate(SolverKind kind) {
    return kind == SolverKind::Gd || isStochastic(kind);
}

SolverSettings filledIn(SolverSettings settings, const DesignMatrix& x, const LinearSettings& model,
                        std::size_t outputs, double rarestShare) {
    if (settings.kind == SolverKind::Auto)
        settings.kind = fastestSolver(x, model, outputs);
    if (settings.kind == SolverKind::Newton)
        refuseTooWide(x, model, outputs);
    if (!takesRate(settings.kind))
        settings.learningRate.reset();
    if (settings.kind == SolverKind::Saga)
        settings.schedule = Schedule::Constant;
    settings.epochs = settings.epochs.value_or(defaultEpochs(settings.kind));
    settings.tolerance = settings.tolerance.value_or(defaultTolerance(settings.kind, rarestShare, model));
    return settings;
}

} // namespace

SolverSettings withDefaults(const SolverSettings& settings, const DesignMatrix& x, BinaryLabelSpan y,
                            const LinearSettings& model) {
    const double share = static_cast<double>(std::ranges::count(y, 1)) / static_cast<double>(y.size());
    return filledIn(settings, x, model, 1, std::min(share, 1 - share));
}

SolverSettings withDefaults(const SolverSettings& settings, const DesignMatrix& x, const ClassIds& y,
                            const LinearSettings& model) {
    if (model.firth)
        throw InputError(Text::tr("Firth's estimate (model.firth) is for two classes. Use an L2 penalty instead."),
                         Remedy{Text::tr("Turn off Firth's estimate"), keys::modelFirth, false});
    if (settings.kind == SolverKind::Cd)
        throw InputError(Text::tr("Coordinate descent is for two classes. Choose another solver (solver.kind)."),
                         Remedy{Text::tr("Use the automatic solver"), keys::solverKind, "auto"});
    const std::size_t rarest = std::max<std::size_t>(y.rarest(), 1);
    return filledIn(settings, x, model, y.classCount(), static_cast<double>(rarest) / static_cast<double>(y.size()));
}

std::size_t patienceOf(SolverKind kind) {
    return kind == SolverKind::Newton || kind == SolverKind::Cd ? 2 : 20;
}

Basis basisFor(const SolverSettings& settings, const DesignMatrix& x, const std::vector<ColumnSpread>& spreads,
               const LinearSettings& model) {
    Basis basis = settings.learningRate ? Basis::plain(x) : Basis::standard(x, spreads, model.l1, model.l2);
    // A centred column moves at every step. One that is mostly zeros is near its centre as it is.
    if (isStochastic(settings.kind) && std::holds_alternative<SparseRows>(x.storage))
        for (std::size_t j = 0; j < x.columns; ++j)
            if (std::abs(spreads[j].mean) <= spreads[j].deviation / 2)
                basis.centre(x, j, 0);
    return basis;
}

std::unique_ptr<Solver> makeFirstOrder(const LinearObjective& f, const SolverSettings& settings, Random random) {
    if (settings.kind == SolverKind::Gd)
        return makeGradientDescent(f, settings,
                                   settings.learningRate ? *settings.learningRate : 1 / f.lipschitzConstant());
    if (settings.kind != SolverKind::Lbfgs)
        return makeStochastic(f, settings, random);
    // As many pairs as cost less than a pass over the rows.
    return makeLbfgs(f, std::clamp<std::size_t>(storedCells(f.x) / (2 * f.x.columns + 1), 10, 40));
}

std::unique_ptr<Solver> makeSolver(const Objective& f, const LinearSettings& model, const SolverSettings& settings,
                                   Random random) {
    if (settings.kind == SolverKind::Newton)
        return model.firth ? makeFirth(f) : makeNewton(f);
    return settings.kind == SolverKind::Cd ? makeCoordinateDescent(f) : makeFirstOrder(f, settings, random);
}

} // namespace cutpoint
