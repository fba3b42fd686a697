#include "core/families/linear/solvers/fit_softmax.h"

#include "core/base/index_range.h"
#include "core/families/linear/solvers/descent.h"
#include "core/families/linear/solvers/plan.h"
#include "core/families/linear/solvers/separation.h"
#include "core/families/linear/solvers/softmax_objective.h"
#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

Vector positionOf(const SoftmaxModel& model, const LinearObjective& f) {
    Vector position(f.l1.size());
    for (std::size_t k = 0; k < f.outputs; ++k)
        f.block(position, k) = f.basis.coordinatesOf(model[k].weights, model[k].intercept);
    return position;
}

/// Adding one number to every class changes no probability. Where no penalty settles that number, the sum is made zero.
SoftmaxModel modelAt(const Vector& position, const LinearObjective& f) {
    const Vector mean = Eigen::MatrixXd::Map(position.data(), position.size() / f.outputs, f.outputs).rowwise().mean();
    const Vector shift = f.penalised ? paddedZeros(f.x.columns) : mean;
    const double meanIntercept = f.basis.interceptAt(mean);
    SoftmaxModel model;
    for (std::size_t k = 0; k < f.outputs; ++k)
        model.push_back({f.basis.weightsAt(f.block(position, k) - shift),
                         f.basis.interceptAt(f.block(position, k)) - meanIntercept});
    return model;
}

/// If one class is separated from the rest, the softmax has no finite optimum either.
bool anyClassSeparates(const ClassIds& y, const std::function<bool(BinaryLabelSpan)>& separates) {
    return std::ranges::any_of(std::views::iota(0, y.classCount()),
                               [&](int id) { return y.counts()[id] > 0 && separates(y.againstRest(id)); });
}

/// The same holds for a group of classes. The groups to try are those that the fitted model never mixes up.
bool anyGroupSeparates(const SoftmaxObjective& f, const ClassIds& y, Iterate at) {
    f.evaluate(at);
    const auto margins = Eigen::MatrixXd::Map(at.margins.data(), f.x.rows, f.outputs);
    std::vector<int> groupOf = indexRange<int>(f.outputs);
    for (Row row = 0; row < f.x.rows; ++row) {
        int likeliest = 0;
        margins.row(row).maxCoeff(&likeliest);
        if (const int from = groupOf[likeliest], to = groupOf[y[row]]; from != to)
            std::ranges::replace(groupOf, from, to);
    }
    return std::ranges::any_of(std::views::iota(0, y.classCount()), [&](int group) {
        BinaryLabels inGroup(f.x.rows);
        for (Row row = 0; row < f.x.rows; ++row)
            inGroup[row] = groupOf[y[row]] == group;
        return std::ranges::count(groupOf, group) > 1 && std::ranges::count(inGroup, 0) > 0 &&
               newtonFindsSeparation(f.x, inGroup, {}, f.poll);
    });
}

Termination descend(const SoftmaxObjective& f, const ClassIds& y, Solver& solver, const SolverSettings& settings,
                    Iterate& at, const std::function<void(int)>& onEpoch) {
    const double atZero = std::log(f.outputs);
    std::unique_ptr<StoppingRule> rule = isStochastic(settings.kind) ? plateau(f, solver, atZero, *settings.tolerance)
                                                                     : smallGradient(f, solver, *settings.tolerance);
    f.evaluate(at);
    const double worst = std::max(at.objective, atZero);
    if (f.penalised)
        return minimise(solver, *rule, settings, worst, at, onEpoch);

    const bool known =
        anyClassSeparates(y,
                          [&](BinaryLabelSpan labels) {
                              return !columnsThatSeparate(f.x, columnSpreads(f.x, labels, f.poll)).empty();
                          }) ||
        anyClassSeparates(y, [&](BinaryLabelSpan labels) { return newtonFindsSeparation(f.x, labels, {}, f.poll); });
    SeparationRule separation(std::move(rule), solver, known, patienceOf(settings.kind), *settings.tolerance);
    const Termination termination = minimise(solver, separation, settings, worst, at, onEpoch);
    if (termination == Termination::Diverged)
        return termination;
    return separation.isProved() || anyGroupSeparates(f, y, at) ? Termination::Separated : termination;
}

} // namespace

std::vector<Scores> margins(const SoftmaxModel& model, const DesignMatrix& x, const Job& job) {
    const Basis basis = Basis::plain(x);
    Eigen::MatrixXd weights(basis.scales.size(), model.size());
    std::vector<Scores> columns(model.size());
    for (std::size_t k = 0; k < model.size(); ++k) {
        weights.col(k) = basis.folded(basis.coordinatesOf(model[k].weights, model[k].intercept));
        columns[k].resize(x.rows);
    }
    RowPass(
        x, [&job] { job.checkpoint(); }, model.size())
        .run([&](std::size_t, RowSpan chunk) {
            Eigen::MatrixXd values(chunk.size(), model.size());
            dotRows(x, chunk, model.size(), {weights.data(), weights.size() / model.size()},
                    {values.data(), chunk.size()});
            for (std::size_t k = 0; k < model.size(); ++k)
                std::copy_n(&values(0, k), chunk.size(), &columns[k][chunk[0]]);
        });
    return columns;
}

SoftmaxFit fitSoftmax(const DesignMatrix& x, const ClassIds& y, const LinearSettings& model,
                      const SolverSettings& solver, Random random, const Job& job,
                      const SolverHooks<SoftmaxModel>& hooks) {
    const SolverSettings settings = withDefaults(solver, x, y, model);
    const SoftmaxModel start =
        hooks.warmStart ? *hooks.warmStart : SoftmaxModel(y.classCount(), {std::vector<double>(x.columns)});
    EpochRecorder recorder(settings, hooks, start.size() * (x.columns + 1));
    const auto train = [&](const Poll& poll) {
        const SoftmaxObjective f(x, y, model,
                                 basisFor(settings, x, columnSpreads(x, BinaryLabels(x.rows), poll), model), poll);
        const auto descent =
            settings.kind == SolverKind::Newton ? makeBlockNewton(f) : makeFirstOrder(f, settings, random);
        recorder.setFirstRate(descent->firstRate());
        Iterate at{.position = positionOf(start, f)};
        return descend(f, y, *descent, settings, at,
                       [&](int epoch) { recorder.record(epoch, modelAt(at.position, f), at.objective); });
    };
    return recorder.run(job, train, [&] {
        const SoftmaxObjective f(x, y, model, Basis::plain(x), [] {});
        Iterate at{.position = positionOf(start, f)};
        f.measure(at);
        recorder.record(0, start, at.objective);
    });
}

} // namespace cutpoint
