#pragma once

#include "ui/charts/render.h"

#include <QPainter>
#include <QPdfWriter>

namespace cutpoint {

/// The size at which a report draws a figure, in logical pixels. Most take half the width of the page.
QSizeF sizeInReport(const Figure& figure, const Cursor& cursor);
bool takesWholeWidth(const Figure& figure, const Cursor& cursor);

/// Numbered A4 pages, filled from the top with text and figures. The file ends when this does.
class PdfPages {
public:
    PdfPages(QIODevice& file, const QString& title);

    /// HTML in the style of the report. It stays on one page where it fits one, and shrinks if it is too wide.
    void addText(const QString& html, const Job& job);
    /// As vectors, two across where they fit. A heading, if any, stays with the first if one page holds both.
    void addFigures(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Job& job,
                    const QString& headingHtml = {});
    /// A page of its own without a number: text, one row of figures and more text, shrunk if need be to fit.
    void addSinglePage(const QString& above, const std::vector<FigurePtr>& figures, const Cursor& cursor,
                       const QString& below, const Job& job);

private:
    QSizeF room() const;
    /// Returns the top of a band of this height: below the last, or else on a new page.
    double reserveBand(double height);
    void newPage();
    void newNumberedPage();
    void paintFigure(const FigurePtr& figure, const Cursor& cursor, QPointF corner, QSizeF size, double scale,
                     const Job& job);

    QPdfWriter pdf_;
    QPainter painter_;
    int pageCount_ = 0;
    double nextTop_ = 0; ///< where the next band goes on this page
};

} // namespace cutpoint
