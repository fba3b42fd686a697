#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// The levels that lack a class, and the numbers that by themselves part one class from the rest. Quick.
QStringList termsThatSeparateAlone(const TrainingSet& set, const Job& job);

/// For classes that are known to separate: the start of a sentence that says what separates them.
QString separationCause(const TrainingSet& set, const Job& job);

} // namespace cutpoint
