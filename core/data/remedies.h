#pragma once

#include "core/base/problem.h"

// The remedies that several errors and warnings offer.

namespace cutpoint::remedies {

Remedy chooseLabel();
Remedy choosePositiveClass();
Remedy chooseClasses();
Remedy chooseFeatures();
Remedy shuffleRows();
Remedy countRowsOnce();

} // namespace cutpoint::remedies
