#pragma once

#include "core/io/reading.h"
#include "core/io/words.h"

// The rules by which TableBuilder turns text into a column. docs/data-files.md states them for the user.

namespace cutpoint {

/// How to read one column of text.
struct WordRules {
    std::optional<ColumnType> type; ///< as the user or the format says
    QStringList missing;
    char mark = '.';
    bool storedNumbers = false;  ///< a bare number has a decimal point, whatever `mark` is
    bool guessesMissing = false; ///< NA among words is missing
    std::vector<double> codes;   ///< if the words are value labels, the number behind each; the levels take that order
};

/// The column has no name yet, and its stray words no lines.
Column columnOfWords(const Words& words, const WordRules& rules, const Job& job);

/// Whether the values are lists of different small numbers, such as "2" and "1,3". Lists of two could be decimals, and
/// count only in a file that `showsPoints`.
bool holdsOptionLists(const Words& words, bool showsPoints);

/// Whole numbers that rise by one each row, or are all distinct and of 13 digits or more.
bool numbersNameRows(std::span<const double> values, const Job& job);

} // namespace cutpoint
