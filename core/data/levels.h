#pragma once

#include "core/data/spelling.h"
#include "core/data/table.h"

#include <map>

namespace cutpoint {

/// New names by old ones. Values that get the same name merge, and "" is missing.
using LevelNames = std::map<QString, QString>;

/// The entry for a value: by its exact spelling, or else whatever its letter case and number form. Null if none.
const LevelNames::value_type* entryFor(const LevelNames& names, const QString& value);

/// A column of numbers with a level for each value, in rising order. Stray words follow them.
Column asCategory(Column column, std::size_t rows);

/// Numbers stay numbers unless one of the names is a word. Levels that stand for numbers keep their order, and others
/// are sorted again.
Column withLevelsNamed(Column column, std::size_t rows, const LevelNames& names);

Column withoutUnusedLevels(Column column);

} // namespace cutpoint
