#include "core/families/linear/solvers/plan.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/numeric/moments.h"
#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

SolverKind fastestSolver(const DesignMatrix& x, const LinearSettings& model) {
    constexpr std::size_t maxForNewton = 2000;
    if (model.firth || x.columns <= maxForNewton)
        return SolverKind::Newton;
    return model.l1 > 0 && model.loss == Loss::Logistic ? SolverKind::Cd : SolverKind::Lbfgs;
}

void refuseTooWide(const DesignMatrix& x, const LinearSettings& model) {
    if (x.columns <= maxPairedColumns)
        return;
    const QString limit = formatCount(maxPairedColumns);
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

double defaultTolerance(SolverKind kind, BinaryLabelSpan y, const LinearSettings& model) {
    if (model.loss == Loss::Hinge)
        return isStochastic(kind) ? 1e-3 : kind == SolverKind::Newton ? 1e-6 : 1e-4;
    if (isStochastic(kind))
        return kind == SolverKind::Saga ? 1e-8 : 1e-4;
    // All gradients are as small as the rarer class is rare.
    const double share = static_cast<double>(std::ranges::count(y, 1)) / static_cast<double>(y.size());
    const double rarity = std::clamp(10 * std::min(share, 1 - share), 1e-6, 1.0);
    return rarity * (kind == SolverKind::Gd ? 1e-6 : 1e-8);
}

bool takesRate(SolverKind kind) {
    return kind == SolverKind::Gd || isStochastic(kind);
}

} // namespace

SolverSettings withDefaults(SolverSettings settings, const DesignMatrix& x, BinaryLabelSpan y,
                            const LinearSettings& model) {
    if (settings.kind == SolverKind::Auto)
        settings.kind = fastestSolver(x, model);
    if (settings.kind == SolverKind::Newton)
        refuseTooWide(x, model);
    if (!takesRate(settings.kind))
        settings.learningRate.reset();
    if (settings.kind == SolverKind::Saga)
        settings.schedule = Schedule::Constant;
    settings.epochs = settings.epochs.value_or(defaultEpochs(settings.kind));
    settings.tolerance = settings.tolerance.value_or(defaultTolerance(settings.kind, y, model));
    return settings;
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
                basis.uncentre(x, j);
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
