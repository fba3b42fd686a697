#pragma once

#include "core/model/option.h"

// The settings that all families of trees share.

namespace cutpoint {

const Option<int>& treesOption();
const Option<int>& maxDepthOption();
const Option<int>& minLeafOption();

} // namespace cutpoint
