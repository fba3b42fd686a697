#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// If the model's columns were renamed or computed: defines `read_rows`, which makes them from a file like the original
/// one, and scores the file that the command line names. `scores` is an expression in the prepared rows, `new`.
void addNewRows(PythonCode& code, const Run& run, const QString& scores);

} // namespace cutpoint
