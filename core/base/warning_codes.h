#pragma once

#include "core/base/problem.h"

namespace cutpoint {

namespace warning_codes {

inline constexpr WarningCode chosenSheet{"chosen-sheet"};
inline constexpr WarningCode constantColumn{"constant-column"};
inline constexpr WarningCode dataChanged{"data-changed"};
inline constexpr WarningCode diverged{"diverged"};
inline constexpr WarningCode doubtfulLabel{"doubtful-label"};
inline constexpr WarningCode guessedDecimal{"guessed-decimal"};
inline constexpr WarningCode guessedHeader{"guessed-header"};
inline constexpr WarningCode guessedLabel{"guessed-label"};
inline constexpr WarningCode identifierColumn{"identifier-column"};
inline constexpr WarningCode leakage{"leakage"};
inline constexpr WarningCode mergedLevels{"merged-levels"};
inline constexpr WarningCode missingLabel{"missing-label"};
inline constexpr WarningCode missingValues{"missing-values"};
inline constexpr WarningCode noHeldOutRows{"no-held-out-rows"};
inline constexpr WarningCode noLabelFile{"no-label-file"};
inline constexpr WarningCode notConverged{"not-converged"};
inline constexpr WarningCode oneClassHeldOut{"one-class-held-out"};
inline constexpr WarningCode optionLists{"option-lists"};
inline constexpr WarningCode paintingLeftOut{"painting-left-out"};
inline constexpr WarningCode redundantColumn{"redundant-column"};
inline constexpr WarningCode renamedColumn{"renamed-column"};
inline constexpr WarningCode separation{"separation"};
inline constexpr WarningCode shortRows{"short-rows"};
inline constexpr WarningCode skippedCells{"skipped-cells"};
inline constexpr WarningCode skippedLines{"skipped-lines"};
inline constexpr WarningCode targetUnreachable{"target-unreachable"};
inline constexpr WarningCode textColumn{"text-column"};
inline constexpr WarningCode totalsRow{"totals-row"};
inline constexpr WarningCode unitsRow{"units-row"};
inline constexpr WarningCode unseenLevel{"unseen-level"};
inline constexpr WarningCode weightedProbabilities{"weighted-probabilities"};

} // namespace warning_codes

} // namespace cutpoint
