#pragma once

#include "core/data/dataset.h"

namespace cutpoint {

/// For a dataset of many classes whose rows have been divided. Throws an InputError unless the training rows have two
/// of them, or if keeping the file's order has left one to the held-out rows alone. Warns of classes that have too few
/// rows to be learned and judged.
void checkManyClasses(Dataset& data, const Recipe& recipe);

} // namespace cutpoint
