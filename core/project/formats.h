#pragma once

#include "core/project/project.h"

// Older formats of experiments, projects and lessons. To add a format, raise `currentFormat`, add its step to
// `upgraded`, and save an example in tests/inputs/saved.
//
// Format 2 keeps each embedded file once, marks added rows, and records which row each other edit was made on.
// It also has other defaults: see format_1_defaults.h.

namespace cutpoint {

/// A file that names none has format 1. Throws an InputError for one that is too new.
int formatOf(const QJsonObject& json);

/// A saved project or lesson must show what it showed. A plain experiment takes today's defaults.
enum class Defaults { OfItsFormat, Current };

/// What was read from a file of that format, as the current format would hold it.
Project upgraded(Project project, int format, Defaults defaults = Defaults::OfItsFormat);

/// Ties painted edits that name only a row number to the rows that those numbers name now. Data that cannot be read
/// keeps them as they are.
Project withPlacedPainting(Project project);

} // namespace cutpoint
