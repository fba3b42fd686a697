#pragma once

#include "core/data/label.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// The inputs that alone separate the classes: by a cut on a number, or with no level in both classes.
QStringList separatingColumns(const Encoder& encoder, const LabelledRows& rows);

} // namespace cutpoint
