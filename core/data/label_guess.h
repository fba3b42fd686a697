#pragma once

#include "core/data/column_summary.h"

// The label and its positive class, where the user names neither. docs/first-answer.md states the rules.

namespace cutpoint {

/// The format's own label, else the column that clearly leads by its name, its place and its number of values.
/// If none does, throws an InputError whose remedy offers the candidates.
const Column& guessLabelColumn(const Table& table);

/// Whether a value is the yes of a pair such as yes and no, or 1 and 0. Projects of format 1 rely on this very
/// rule, so new words belong in `guessPositive`.
bool meansYes(const QString& value, const QString& other);
bool areYesAndNo(const QString& first, const QString& second);

/// Of a column's two values, given in its own order.
QString guessPositive(const Column& column, const ValueCount& first, const ValueCount& second);

} // namespace cutpoint
