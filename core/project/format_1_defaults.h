#pragma once

#include "core/project/project.h"

namespace cutpoint {

/// Writes out what format 1 assumed or guessed where a project said nothing, so that it shows what it showed. If a
/// file cannot be read, the guesses about it wait, and `Project::awaitsData` says so.
Project withFormat1Defaults(Project project);

} // namespace cutpoint
