#pragma once

#include "core/pipeline/run.h"

// The sentences of the methods text on how the table was changed, and how its rows were divided.

namespace cutpoint {

QStringList changeSentences(const Run& run);
QStringList validationSentences(const Run& run);

} // namespace cutpoint
