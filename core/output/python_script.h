#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// Writes a scikit-learn script for the run's experiment and, beside it, the rows that it reads. Returns the path of
/// those. `threshold` is a shown score. Throws an InputError or Cancelled.
QString writePythonScript(const Run& run, const Threshold& threshold, const QString& path, const Job& job);

} // namespace cutpoint
