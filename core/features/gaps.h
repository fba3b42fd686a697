#pragma once

#include "core/features/encoder.h"

// Cells that an encoder has to make good. Each function gives one warning, or none.

namespace cutpoint {

Warnings missingCellWarnings(const Encoder& encoder, const Table& table, RowSpan rows);
/// A missing category counts here if training had none.
Warnings unseenLevelWarnings(const Encoder& encoder, const Table& table, RowSpan rows);

} // namespace cutpoint
