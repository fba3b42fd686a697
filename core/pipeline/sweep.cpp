#include "core/pipeline/sweep.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/features/products.h"
#include "core/model/solver_summary.h"
#include "core/pipeline/tuner.h"
#include "core/settings/fields.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

SweepPlan planDegree(const Recipe& recipe, const Fit& fit) {
    constexpr double maxTerms = 500;
    FeatureSettings settings = recipe.features;
    SweepPlan plan{.recipe = recipe, .key = keys::featuresDegree, .current = settings.degree, .logarithmic = false};
    const std::vector<Input>& inputs = fit.encoder.inputs;
    const std::size_t numbers = inputs.size() - std::ranges::count_if(inputs, &Input::isCategory);
    for (settings.degree = 1; settings.degree <= 10; ++settings.degree)
        if (settings.degree <= 2 || termCount(numbers, settings) <= maxTerms)
            plan.values.push_back(settings.degree);
    return plan;
}

/// Its values depend on the rows, and are filled in once those are known.
SweepPlan planTrainingSize(const Recipe& recipe, const Fit&) {
    return {recipe};
}

SweepPlan withCurrentValue(SweepPlan plan) {
    if (plan.current && std::ranges::count(plan.values, *plan.current) == 0)
        plan.values.insert(std::ranges::upper_bound(plan.values, *plan.current), *plan.current);
    return plan;
}

/// From the largest value down: a path starts where the penalty is strong, and the first members of an ensemble are
/// an ensemble.
Candidates candidatesOf(const SweepPlan& plan) {
    Candidates candidates{.warmStart = plan.warmStart};
    for (const double value : plan.values | std::views::reverse) {
        Experiment experiment{plan.recipe};
        field(plan.key).set(experiment, value);
        candidates.recipes.push_back(std::move(experiment.recipe));
    }
    return candidates;
}

/// `trials` are from the largest value down.
Sweep sweepOf(const SweepPlan& plan, const Trials& trials) {
    Sweep swept{plan.key.isEmpty() ? Text::tr("Training rows") : field(plan.key).label, plan.key, plan.logarithmic,
                plan.current};
    for (std::size_t index = 0; index < trials.size(); ++index)
        if (const std::optional<Trial>& trial = trials[trials.size() - 1 - index])
            swept.points.push_back({plan.values[index], *trial});
    return swept;
}

/// The splits on which a run is swept, if it has no held-out rows of its own.
Splits sweptFolds(const Run& run) {
    const Recipe& recipe = run.fit->recipe;
    const Splitter splitter(recipe);
    return recipe.validation.kind == ValidationKind::KFold
               ? splitter.folds(run.data->train, foldCount(recipe.validation, run.data->train))
               : splitter.innerFolds(run.data->train);
}

Trials trySettings(const SweepPlan& plan, const Dataset& data, const Splits& folds, const Job& job) {
    const Candidates candidates = candidatesOf(plan);
    if (!folds.empty())
        return tryOnSplits(candidates, data.train, folds, data.features, job);
    return TrialRunner(data.train, *data.test, data.features, job).run(candidates, [&](std::size_t index, const Fit&) {
        job.report((index + 1.0) / plan.values.size());
    });
}

Trials trySizes(const SweepPlan& plan, const Dataset& data, const Splits& folds, const Job& job) {
    std::vector<Trials> trials(std::max<std::size_t>(folds.size(), 1));
    for (std::size_t fold = 0; fold < trials.size(); ++fold) {
        const LabelledRows train = folds.empty() ? data.train : data.train.at(folds[fold].train);
        const LabelledRows test = folds.empty() ? *data.test : data.train.at(folds[fold].test);
        for (const double size : plan.values | std::views::reverse) {
            job.report((fold + 1.0 * trials[fold].size() / plan.values.size()) / trials.size());
            const LabelledRows sample = train.at(samplePositions(train.classes, std::lround(size), plan.recipe.seed));
            try {
                trials[fold].push_back(TrialRunner(sample, test, data.features, job).run({{plan.recipe}}).front());
            } catch (const InputError&) {
                if (trials[fold].empty()) // a few rows may be too few, but all of them must work
                    throw;
                trials[fold].emplace_back();
            }
        }
    }
    return meanTrials(trials);
}

} // namespace

std::vector<SweepKind> possibleSweeps(const Fit& fit) {
    std::vector<SweepKind> kinds = fit.family->sweeps;
    std::erase_if(kinds, [&](const SweepKind& kind) { return kind.applies && !kind.applies(fit.recipe); });
    if (fit.family->input(fit.recipe).usesFeatures())
        kinds.insert(kinds.end(), {{"degree", Text::tr("Degree"), nullptr, planDegree},
                                   {"size", Text::tr("Training size"), nullptr, planTrainingSize}});
    return kinds;
}

Sweep sweep(const SweepKind& kind, const Run& shown, const Job& job) {
    const Run& run = shown.unwound();
    const Dataset& data = *run.data;
    const Splits folds = data.test ? Splits() : sweptFolds(run);
    // The fit may be of another family than the recipe names, if that one only chooses among families.
    SweepPlan plan = kind.plan(run.fit->family == &familyOf(run.recipe) ? run.recipe : run.fit->recipe, *run.fit);
    if (plan.key.isEmpty()) {
        const auto rows = static_cast<double>(folds.empty() ? data.train.rows.size() : folds.front().train.size());
        plan.values = roundValues(std::max(10.0, rows / 1000), 0.9 * rows);
        plan.current = rows;
    }
    plan = withCurrentValue(std::move(plan));
    job.report(0);
    Sweep swept = sweepOf(plan, (plan.key.isEmpty() ? trySizes : trySettings)(plan, data, folds, job));
    swept.heldOut =
        folds.empty() ? Text::tr("the held-out rows") : Text::tr("%1 folds of the training rows").arg(folds.size());
    return swept;
}

Sweep weightPath(const Run& shown, const Job& job) {
    const Run& run = shown.unwound();
    const SweepPlan plan = withCurrentValue(penaltySweep().plan(run.fit->recipe, *run.fit));
    Sweep path = sweepOf(plan, {});
    TrialRunner(run.data->train, {}, run.data->features, job)
        .run(candidatesOf(plan), [&](std::size_t index, const Fit& fit) {
            job.report((index + 1.0) / plan.values.size());
            SweepPoint& point =
                path.points.emplace_back(SweepPoint{.value = plan.values[plan.values.size() - 1 - index]});
            path.terms = fit.encoder.termNames();
            if (const LinearModel* linear = fit.model->linear()) {
                point.weights = linear->weights;
                return;
            }
            const QStringList terms = std::exchange(path.terms, {});
            for (qsizetype id = 0; const LinearModel& own : fit.model->linearByClass()) {
                point.weights.insert(point.weights.end(), own.weights.begin(), own.weights.end());
                const QString name = isolated(run.data->label.classNames().at(id++));
                for (const QString& term : terms)
                    path.terms << name + ": " + term;
            }
        });
    std::ranges::reverse(path.points);
    return path;
}

ChosenPenalty choosePenalty(const Recipe& recipe, const Dataset& data, const Job& job) {
    const Fit untrained{&familyOf(recipe), inForce(recipe)};
    const SweepPlan plan = withCurrentValue(penaltySweep().plan(recipe, untrained));
    const Splits folds = Splitter(untrained.recipe).innerFolds(data.train);
    // The strongest comes first, so a tie goes to the simpler model.
    const Trials trials = tryOnSplits(candidatesOf(plan), data.train, folds, data.features, job);
    const std::size_t best = leastLoss(trials);
    const double value = plan.values[trials.size() - 1 - best];
    return {plan.key, value,
            Text::tr("Of %1 values, %2 gave the least loss (%3) over %4 folds of the training rows.")
                .arg(formatCount(trials.size()), formatNumber(value), formatNumber(trials[best]->test.loss),
                     formatCount(folds.size()))};
}

} // namespace cutpoint
