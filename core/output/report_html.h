#pragma once

#include "core/output/report_content.h"

namespace cutpoint {

/// A page that loads and runs nothing, in the part of HTML that QTextDocument can also lay out. `svgs` has a picture
/// for each of the content's figures, or else none, which leaves them out.
QString reportHtml(const ReportContent& content, const std::vector<QByteArray>& svgs = {});

} // namespace cutpoint
