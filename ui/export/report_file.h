#pragma once

#include "core/output/report_content.h"

namespace cutpoint {

/// The report on `view.run`: a PDF if `path` ends in ".pdf", and otherwise one self-contained HTML file.
/// Throws an InputError or Cancelled.
void writeReport(const View& view, const Decision& decision, const ReportOptions& options, const QString& path,
                 const Job& job);

} // namespace cutpoint
