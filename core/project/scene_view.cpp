#include "core/project/scene_view.h"

#include "core/figures/pins.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/decide.h"

namespace cutpoint {

RunPtr tunedRun(Pipeline& pipeline, const Experiment& experiment, const Job& job, const Observer& observer) {
    const bool hasGoal = experiment.decision.rule != Rule::None;
    const RunPtr run = withRuleOf(pipeline.run(experiment.recipe, job, observer, hasGoal), experiment.decision);
    return hasGoal ? withTuningScores(run, job) : run;
}

View viewOf(const RunPtr& run, const Project& project, Pipeline& pipeline, const Job& job) {
    View view{.table = run->data->train.table,
              .run = run,
              .subset = project.subset,
              .recipe = run->recipe,
              .subgroups = project.experiment.decision.subgroups};
    for (const PinnedRecipe& pin : project.pins) {
        validate({pin.recipe});
        const Decision& decision = project.experiment.decision;
        const RunPtr pinned = tunedRun(pipeline, {pin.recipe, decision}, job);
        view.pins.push_back({pin.name, withRule(pinned, ruleOfPin(*pinned, pin.decision(), *run, decision)),
                             pin.confidence ? pin.confidence : pin.threshold});
    }
    return view;
}

TrainedScene trainScene(const Project& project, Pipeline& pipeline, const Job& job) {
    const Experiment& experiment = project.experiment;
    validate(experiment);
    const RunPtr run = tunedRun(pipeline, experiment, job);
    return {viewOf(run, project, pipeline, job), {thresholdFor(*run, experiment.decision), experiment.decision}};
}

std::optional<PanelView> withoutResults(PanelState state, View view) {
    const FigureKind* kind = findFigureKind(state.figure);
    if (!kind)
        return std::nullopt;
    if (kind->whileHidden.isEmpty()) {
        view.run.reset();
        view.pins.clear();
    }
    state.options.insert(kind->whileHidden);
    return kind->applies(view) ? std::optional(PanelView{std::move(state), std::move(view)}) : std::nullopt;
}

} // namespace cutpoint
