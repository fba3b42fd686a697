#pragma once

#include "core/experiment/field.h"
#include "core/output/table_text.h"

#include <QSet>

namespace cutpoint {

/// In the order of the report.
enum class ReportSection { Summary, Warnings, Methods, Panels, Results, Figures, Notes, Columns, Settings };
/// Their names and labels, in the same order.
std::vector<Choice> reportSectionChoices();

struct ReportOptions {
    QString title; ///< if empty, it names the data
    QString date;  ///< as it is to be printed, if at all
    bool onePage = false;
    QSet<ReportSection> omitted; ///< from the full report
    std::vector<PanelState> panels;
    QSet<QString> dismissed; ///< the messages of warnings that the user has put away

    bool has(ReportSection section) const { return !omitted.contains(section); }
};

/// All that a report says, as plain text and values.
struct ReportContent {
    QString title;
    QString date;
    bool onePage = false;
    QStringList summary; ///< paragraphs
    QStringList warnings;
    QString methods;
    std::vector<TitledSheet> results;
    std::vector<FigurePtr> figures;
    Cursor cursor; ///< at which the figures are drawn
    QStringList notes;
    std::vector<TitledSheet> appendix;
    QString footer;
};

QString usualReportTitle(const QString& dataName, const std::vector<PanelState>& panels);

/// Of the view's run, on its held-out rows whichever the view shows. If the panels compare markers and show no model,
/// it is of those markers.
ReportContent reportContent(View view, const Decision& decision, const ReportOptions& options, const Job& job);

} // namespace cutpoint
