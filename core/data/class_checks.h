#pragma once

#include "core/data/dataset.h"

// Whether the training rows and the held-out rows have enough of each class.

namespace cutpoint {

/// For a label of two classes. Throws an InputError unless the training rows have both.
void requireTwoClasses(const Dataset& data, const Recipe& recipe);
/// For a label of two classes. Warns if the held-out rows lack one.
void noteOneClassHeldOut(Dataset& data, const ValidationSettings& validation);
/// Offers cross-validation if a holdout has few rows of some class.
void noteFewHeldOut(Dataset& data, const ValidationSettings& validation);

/// For a dataset of many classes whose rows have been divided. Throws an InputError unless the training rows have two
/// of them, or if keeping the file's order has left one to the held-out rows alone. Warns of classes that have too few
/// rows to be learned and judged.
void checkManyClasses(Dataset& data, const Recipe& recipe);

} // namespace cutpoint
