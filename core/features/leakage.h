#pragma once

#include "core/data/label.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// The inputs that alone separate all the classes: by cuts on a number, or with no level in two classes.
QStringList separatingColumns(const Encoder& encoder, const LabelledRows& rows);

} // namespace cutpoint
