#pragma once

#include "core/features/encoder.h"

// Warnings about missing cells and unseen levels. Each function gives one warning, or none.

namespace cutpoint {

Warnings missingCellWarnings(const Encoder& encoder, const Table& table, RowSpan rows);
/// A missing category counts here if training had none.
Warnings unseenLevelWarnings(const Encoder& encoder, const Table& table, RowSpan rows);

} // namespace cutpoint
