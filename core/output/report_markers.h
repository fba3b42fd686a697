#pragma once

#include "core/figures/markers/marker_study.h"

// What a report says of a marker study.

namespace cutpoint {

/// Paragraphs: the rows, each marker at its cut-off, and their differences.
QStringList markerSummary(const MarkerStudy& study, const Job& job);
/// For the methods text: the rows, directions, cut-offs, intervals and tests.
QStringList markerSentences(const MarkerStudy& study);

} // namespace cutpoint
