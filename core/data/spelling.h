#pragma once

#include <QString>

#include <optional>

// What the text of a value means, however it is spelt.

namespace cutpoint {

std::optional<double> finiteNumber(const QString& text);
bool isNumberOrBlank(const QString& text);
/// NA, null and the like.
bool spellsMissing(const QString& value);

/// Spellings that differ only in letter case, outer spaces or number form have the same key.
QString spellingKey(const QString& value);

} // namespace cutpoint
