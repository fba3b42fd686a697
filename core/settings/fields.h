#pragma once

#include "core/experiment/examples.h"

namespace cutpoint {

const std::vector<Field>& fields();
/// Throws an InputError that suggests the nearest key.
const Field& field(const QString& key);

/// The experiment after one edit. Settings that the edit contradicts give way: a threshold value ends a rule, one
/// way of cutting the label ends the others, a model drops a solver that cannot fit it.
Experiment edited(Experiment experiment, const QString& key, const QJsonValue& value);

/// The one table of which solver can fit which model.
bool canSolve(SolverKind solver, const ModelSettings& model);

/// Throws an InputError if settings contradict each other.
void validate(const Experiment& experiment);

const Choice& choiceOf(SolverKind kind);
const Choice& choiceOf(ModelKind kind);
const Choice& choiceOf(Rule rule);

/// A bundled or generated example with settings that suit it.
Experiment exampleExperiment(Example example);

} // namespace cutpoint
