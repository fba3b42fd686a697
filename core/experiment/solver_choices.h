#pragma once

#include "core/experiment/field.h"

namespace cutpoint {

/// In the order of the enumeration.
const std::vector<Choice>& solverChoices();
const Choice& choiceOf(SolverKind kind);

// Which of the solver's settings each solver reads.
bool takesLearningRate(SolverKind kind);
bool takesSchedule(SolverKind kind);
bool takesBatchSize(SolverKind kind);

} // namespace cutpoint
