#pragma once

#include "core/figures/catalogue.h"
#include "core/pipeline/pipeline.h"
#include "core/project/project.h"

// The results of a project, away from the window.

namespace cutpoint {

/// With the tuning scores, if a threshold rule needs them.
RunPtr tunedRun(Pipeline& pipeline, const Experiment& experiment, const Job& job, const Observer& observer = {});
/// Trains the project's pins, to stand beside its run.
View viewOf(const RunPtr& run, const Project& project, Pipeline& pipeline, const Job& job);

struct TrainedScene {
    View view;
    Cursor cursor;
};
TrainedScene trainScene(const Project& project, Pipeline& pipeline, const Job& job);

struct PanelView {
    PanelState state;
    View view;
};
/// What a panel is built from while a class is guessing. Empty if it has nothing to show but results.
std::optional<PanelView> withoutResults(PanelState state, View view);

} // namespace cutpoint
