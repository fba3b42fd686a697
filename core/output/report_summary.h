#pragma once

#include "core/output/table_text.h"
#include "core/pipeline/decide.h"

namespace cutpoint {

/// The main metrics against the baseline, in one paragraph.
QString summaryOf(const Run& run, const Verdict& verdict);

// For a reader who only decides.

/// What the model was tested on, what it does to every hundred rows, and what that costs.
QStringList plainSummaryOf(const Run& run, const Decision& decision, const Verdict& verdict);
/// Of two classes: the chief metrics in plain words.
TitledSheet plainMetricsOf(const Run& run, const Decision& decision, const Verdict& verdict);

bool weighsCosts(const Decision& decision);

} // namespace cutpoint
