#pragma once

#include "core/base/problem.h"

namespace cutpoint {

namespace warning_codes {

inline constexpr WarningCode automaticPenalty{"automatic-penalty", WarningCode::Note};
inline constexpr WarningCode chosenSheet{"chosen-sheet", WarningCode::Note};
inline constexpr WarningCode constantColumn{"constant-column", WarningCode::Note};
inline constexpr WarningCode countedRows{"counted-rows", WarningCode::Note};
inline constexpr WarningCode dataChanged{"data-changed"};
inline constexpr WarningCode decisionMisfit{"decision-misfit"};
inline constexpr WarningCode differsFromTraining{"differs-from-training"};
inline constexpr WarningCode diverged{"diverged"};
inline constexpr WarningCode doubtfulLabel{"doubtful-label"};
inline constexpr WarningCode farCell{"far-cell"};
inline constexpr WarningCode fewHeldOut{"few-held-out", WarningCode::Note};
inline constexpr WarningCode filteredRows{"filtered-rows", WarningCode::Note};
inline constexpr WarningCode formulaUndefined{"formula-undefined", WarningCode::Note};
inline constexpr WarningCode groupedRows{"grouped-rows", WarningCode::Note};
inline constexpr WarningCode guessedDecimal{"guessed-decimal"};
inline constexpr WarningCode guessedHeader{"guessed-header", WarningCode::Note};
inline constexpr WarningCode guessedLabel{"guessed-label", WarningCode::Note};
inline constexpr WarningCode identifierColumn{"identifier-column", WarningCode::Note};
inline constexpr WarningCode leakage{"leakage"};
inline constexpr WarningCode mergedLevels{"merged-levels", WarningCode::Note};
inline constexpr WarningCode missingCode{"missing-code", WarningCode::Note};
inline constexpr WarningCode missingForClass{"missing-for-class"};
inline constexpr WarningCode missingLabel{"missing-label", WarningCode::Note};
inline constexpr WarningCode missingTime{"missing-time", WarningCode::Note};
inline constexpr WarningCode missingValues{"missing-values", WarningCode::Note};
inline constexpr WarningCode nearLeakage{"near-leakage"};
inline constexpr WarningCode noHeldOutRows{"no-held-out-rows"};
inline constexpr WarningCode noLabelFile{"no-label-file"};
inline constexpr WarningCode notConverged{"not-converged"};
inline constexpr WarningCode omittedTerm{"omitted-term", WarningCode::Note};
inline constexpr WarningCode oneClassHeldOut{"one-class-held-out"};
inline constexpr WarningCode optionLists{"option-lists", WarningCode::Note};
inline constexpr WarningCode paintingLeftOut{"painting-left-out"};
inline constexpr WarningCode possibleCodes{"possible-codes", WarningCode::Note};
inline constexpr WarningCode rareClass{"rare-class"};
inline constexpr WarningCode redundantColumn{"redundant-column", WarningCode::Note};
inline constexpr WarningCode renamedColumn{"renamed-column", WarningCode::Note};
inline constexpr WarningCode separation{"separation"};
inline constexpr WarningCode shortRows{"short-rows"};
inline constexpr WarningCode skippedCells{"skipped-cells", WarningCode::Note};
inline constexpr WarningCode skippedLines{"skipped-lines", WarningCode::Note};
inline constexpr WarningCode targetUnreachable{"target-unreachable"};
inline constexpr WarningCode textColumn{"text-column", WarningCode::Note};
inline constexpr WarningCode totalsRow{"totals-row", WarningCode::Note};
inline constexpr WarningCode unitsRow{"units-row", WarningCode::Note};
inline constexpr WarningCode unmatchedName{"unmatched-name"};
inline constexpr WarningCode unseenLevel{"unseen-level", WarningCode::Note};
inline constexpr WarningCode weightedProbabilities{"weighted-probabilities"};

} // namespace warning_codes

} // namespace cutpoint
