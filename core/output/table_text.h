#pragma once

#include "core/figures/figure.h"

// A table as a reader sees it, for the clipboard and for pages.

namespace cutpoint {

struct TitledSheet {
    QString title;
    Sheet sheet;
    QString note;
};

/// A cell that a short row leaves out is empty.
const Sheet::Cell& cellOf(const std::vector<Sheet::Cell>& row, qsizetype column);
/// What a file holds in place of the text. Empty for words, and for text that says more, such as "45 (30.2%)".
std::optional<double> numberForFiles(const Sheet::Cell& cell);
/// Removes the columns of histograms, which text cannot show.
Sheet withoutHistograms(Sheet sheet);

/// Tabs between the cells. Text that a spreadsheet would run as a formula has an apostrophe in front.
QString toTabbedText(const Sheet& sheet);
/// A `table` element for the report's style sheet. Numbers, and text up to the length below, stay on one line.
QString toHtmlTable(Sheet sheet);
constexpr qsizetype longestUnbrokenText = 24;
/// A page that brings its own style, with the rules of a journal's table. Spreadsheets keep its text as text.
QString toPastableHtml(const TitledSheet& table);

/// An element that shows `text` as it is.
QString htmlElement(const QString& tag, const QString& text, const QString& attributes = {});

} // namespace cutpoint
