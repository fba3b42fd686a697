#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// Reads `source.embedded`, or else `source.file` (a Qt resource path too), in whatever format it has.
/// Throws an InputError that names the file and the cause.
Table readTable(const DataSource& source, const Job& job);

/// The label file that goes with IDX images, given or found by name; empty for any other source.
QString labelFileOf(const DataSource& source);

} // namespace cutpoint
