#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// In the order of the menu. The first is the default.
const std::vector<ModelFamily>& families();

const ModelFamily& familyOf(const Recipe& recipe);

} // namespace cutpoint
