#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

struct ReportTable {
    QString title;
    Sheet sheet;
    QString note;
};

/// All that a report says, as plain text and values.
struct ReportContent {
    QString title;
    QString summary;
    QStringList warnings;
    std::vector<ReportTable> results;
    std::vector<FigurePtr> figures;
    Cursor cursor; ///< at which the figures are drawn
    QString methods;
    std::vector<ReportTable> appendix;
};

/// Of the view's run, on its held-out rows whichever the view shows.
ReportContent reportContent(View view, const Decision& decision, const Job& job);

} // namespace cutpoint
