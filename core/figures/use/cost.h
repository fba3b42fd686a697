#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/confusion.h"

namespace cutpoint {

/// "154 rows cost 93 in all: 177 less than flagging none, and 7 less than flagging all". Empty if undefined.
QString costSentence(const Confusion& counts, const Decision& decision);

} // namespace cutpoint
