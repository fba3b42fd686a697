#pragma once

#include "core/project/project.h"

namespace cutpoint {

/// A job that users come to do, and the settings, pins and panels for it.
struct Task {
    QString id;
    QString label;
    /// Is given the project with the panels on show, and the view of it.
    void (*setUp)(Project&, const View&) = nullptr;
    bool (*applies)(const Recipe&) = [](const Recipe&) { return true; };
};

const std::vector<Task>& tasks();

/// The experiment with another model. It keeps its threshold only if that means the same to the new model.
Experiment withModel(const Experiment& experiment, const ModelSettings& model, const SolverSettings& solver);

/// If the run chose its own kind of model and the setting is one of the winner's, the experiment with that model.
/// Otherwise it comes back as it is. `run` may be null.
Experiment withWinnerFor(const QString& key, const Experiment& experiment, const Run* run);

} // namespace cutpoint
