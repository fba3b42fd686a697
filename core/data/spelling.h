#pragma once

#include <QString>

#include <optional>

// What the text of a value means, however it is spelt.

namespace cutpoint {

std::optional<double> finiteNumber(const QString& text);
bool isNumberOrBlank(const QString& text);
/// NA, null and the like.
bool spellsMissing(const QString& value);

/// With full-width letters, digits and signs as their usual selves. Other look-alikes stay: m² is not m2.
QString inUsualWidth(const QString& value);
/// Dots that pad a code, as in "G30..", are no full stop.
QString withoutFinalStop(const QString& value);

/// Spellings that differ only in letter case, width, spacing or number form have the same key.
QString spellingKey(const QString& value);

} // namespace cutpoint
