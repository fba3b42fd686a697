#pragma once

#include "core/experiment/field.h"

namespace cutpoint {

/// In the order of the enumeration.
const std::vector<Choice>& exampleChoices();
const Choice& choiceOf(Example example);

} // namespace cutpoint
