#include "core/families/linear/solvers/plan.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {
namespace {

SolverKind fastestSolver(const DesignMatrix& x, const LinearSettings& model) {
    constexpr std::size_t mostForNewton = 2000;
    if (model.firth || x.columns <= mostForNewton)
        return SolverKind::Newton;
    return model.l1 > 0 && model.loss == Loss::Logistic ? SolverKind::Cd : SolverKind::Lbfgs;
}

void refuseTooWide(const DesignMatrix& x, const LinearSettings& model) {
    if (x.columns <= mostPairedColumns)
        return;
    const QString limit = formatCount(mostPairedColumns);
    if (model.firth)
        throw InputError(Text::tr("Firth's estimate (model.firth) takes at most %1 terms, and there are %2. Use an L2 "
                                  "penalty instead, or fewer features.")
                             .arg(limit, formatCount(x.columns)),
                         Remedy{Text::tr("Turn off Firth's estimate"), "model.firth", false});
    throw InputError(Text::tr("Newton's method takes at most %1 terms, and there are %2. Choose another solver "
                              "(solver.kind), or fewer features.")
                         .arg(limit, formatCount(x.columns)),
                     Remedy{Text::tr("Use the automatic solver"), "solver.kind", "auto"});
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

bool isStochastic(SolverKind kind) {
    using enum SolverKind;
    return kind == Sgd || kind == Minibatch || kind == Rmsprop || kind == Adam || kind == Saga;
}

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

std::unique_ptr<Solver> makeSolver(const Objective& f, const LinearSettings& model, const SolverSettings& settings,
                                   Random random) {
    switch (settings.kind) {
    case SolverKind::Gd:
        return makeGradientDescent(f, settings);
    case SolverKind::Lbfgs:
        return makeLbfgs(f);
    case SolverKind::Newton:
        return model.firth ? makeFirth(f) : makeNewton(f);
    case SolverKind::Cd:
        return makeCoordinateDescent(f);
    default:
        return makeStochastic(f, settings, random);
    }
}

} // namespace cutpoint
