#pragma once

#include "core/experiment/examples.h"
#include "core/experiment/solver_choices.h"
#include "core/model/penalty.h"

namespace cutpoint {

const std::vector<Field>& fields();
/// Throws an InputError that suggests the nearest key.
const Field& field(const QString& key);

/// The experiment after one edit. Settings that the edit contradicts give way: a threshold value ends a rule, one
/// way of cutting the label ends the others, a model drops a solver that cannot fit it.
Experiment edited(Experiment experiment, const QString& key, const QJsonValue& value);

/// The recipe as training sees it: a setting that does not apply is back at its default, so that nothing hidden can
/// change a result, and a family's setting that was left out has its fallback.
Recipe inForce(Recipe recipe);
Penalty penaltyInForce(const Recipe& recipe);
/// The recipe whose training ends after so many steps, or after one if that is none.
Recipe endingAt(const Recipe& recipe, int step);

bool canSolve(SolverKind solver, const Recipe& recipe);

/// Throws an InputError if settings contradict each other.
void validate(const Experiment& experiment);

const Choice& choiceOf(Rule rule);

/// A bundled or generated example with settings that suit it.
Experiment exampleExperiment(Example example);

} // namespace cutpoint
