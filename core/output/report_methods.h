#pragma once

#include "core/pipeline/decide.h"

namespace cutpoint {

/// One paragraph that says exactly what was done, from the rows to the threshold.
QString methodsParagraph(const Run& run, const Decision& decision);

/// "pima.csv · Logistic regression, L2 0.01 · seed 1 · threshold 0.5", for the foot of a figure.
QString provenance(const Run& run, double threshold);

} // namespace cutpoint
