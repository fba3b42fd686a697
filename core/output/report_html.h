#pragma once

#include "core/output/report_content.h"

namespace cutpoint {

/// A page that loads and runs nothing. `svgs` has a picture for each of the content's figures.
QString reportHtml(const ReportContent& content, const std::vector<QByteArray>& svgs);

/// Each heading with what stands under it, as HTML that QTextDocument can also lay out.
struct ReportSections {
    QStringList beforeFigures;
    QString figuresHeading;
    QStringList afterFigures;
};
ReportSections reportSections(const ReportContent& content);
/// The style sheet of the sections.
QString reportStyle();

} // namespace cutpoint
