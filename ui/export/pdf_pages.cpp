#include "ui/export/pdf_pages.h"

#include "core/output/report_html.h"
#include "ui/charts/figure_painter.h"
#include "ui/export/figure_files.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextLayout>

#include <algorithm>

namespace cutpoint {
namespace {

constexpr QSizeF halfWidthFigure(430, 370);
constexpr double fullWidth = 2 * halfWidthFigure.width();
constexpr double bandGap = 14;

QFont reportFont() {
    QFont font;
    font.setPixelSize(12);
    return font;
}

/// HTML laid out to a width, which it exceeds only where a table must.
class PrintedText : public QTextDocument {
public:
    PrintedText(const QString& html, QPaintDevice& device, double width) {
        QTextOption wholeWords;
        wholeWords.setWrapMode(QTextOption::WordWrap);
        documentLayout()->setPaintDevice(&device);
        setDefaultTextOption(wholeWords);
        setDefaultFont(reportFont());
        setDocumentMargin(0);
        setDefaultStyleSheet(reportStyle());
        setHtml(html);
        setTextWidth(width);
    }

    void paint(QPainter& painter, const QRectF& part, double top, double scale) const {
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Theme().colour(Ink::Text));
        context.clip = part.adjusted(0, 1, 0, -1); // not the lines that only touch it
        painter.save();
        painter.translate(0, top);
        painter.scale(scale, scale);
        painter.translate(-part.topLeft());
        painter.setClipRect(part);
        // Of a paragraph that began on an earlier page, Qt would draw a line too many: clipped, but there to be copied.
        QList<QTextBlock> continued;
        for (QTextBlock block = begin(); block.isValid(); block = block.next())
            if (paintIfContinued(painter, block, part)) {
                block.setVisible(false);
                continued << block;
            }
        documentLayout()->draw(&painter, context);
        for (QTextBlock& block : continued)
            block.setVisible(true);
        painter.restore();
    }
    void paintWhole(QPainter& painter, double top, double scale) const { paint(painter, {{}, size()}, top, scale); }

private:
    bool paintIfContinued(QPainter& painter, const QTextBlock& block, const QRectF& part) const {
        const QTextLayout& lines = *block.layout();
        if (lines.lineCount() < 2)
            return false;
        const QPointF origin = documentLayout()->blockBoundingRect(block).topLeft();
        const auto middleOf = [&](int line) { return origin.y() + lines.lineAt(line).rect().center().y(); };
        if (middleOf(0) > part.top() || middleOf(lines.lineCount() - 1) < part.top())
            return false;
        painter.setPen(Theme().colour(Ink::Text));
        for (int line = 1; line < lines.lineCount() && middleOf(line) < part.bottom(); ++line)
            if (middleOf(line) > part.top())
                lines.lineAt(line).draw(&painter, origin);
        return true;
    }
};

} // namespace

QSizeF sizeInReport(const Figure& figure, const Cursor& cursor) {
    const Overlay overlay = overlayOf(figure, cursor);
    constexpr double tallest = 1200;
    if (figure.forestPlot)
        return {fullWidth, std::min(tallest, heightForRows(figure, {.size = {fullWidth, 0}}))};
    if (const qsizetype names = overlay.y.value_or(figure.y).categories.size(); names > 12)
        return {fullWidth, std::min(tallest, 130 + 21.0 * static_cast<double>(names))};
    if (figure.fittedTo || std::holds_alternative<RowList>(overlay.content))
        return {fullWidth, halfWidthFigure.height()};
    return halfWidthFigure;
}

bool takesWholeWidth(const Figure& figure, const Cursor& cursor) {
    return sizeInReport(figure, cursor).width() > halfWidthFigure.width();
}

PdfPages::PdfPages(QIODevice& file, const QString& title) : pdf_(&file) {
    pdf_.setResolution(logicalDpi);
    pdf_.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 10}, QPageLayout::Millimeter});
    pdf_.setTitle(title);
    pdf_.setCreator("Cutpoint");
    painter_.begin(&pdf_);
}

void PdfPages::addText(const QString& html, const Job& job) {
    PrintedText text(html, pdf_, room().width());
    const double scale = std::min(1.0, room().width() / text.size().width());
    const double height = scale * text.size().height();
    if (height <= room().height()) {
        text.paintWhole(painter_, reserveBand(height), scale);
        return;
    }
    text.setPageSize(room() / scale);
    for (int page = 0; page < text.pageCount(); ++page) {
        job.checkpoint();
        text.paint(painter_, {{0, page * text.pageSize().height()}, text.pageSize()}, reserveBand(room().height()),
                   scale);
    }
    const double end = text.documentLayout()->blockBoundingRect(text.lastBlock()).bottom();
    nextTop_ = scale * (end - (text.pageCount() - 1) * text.pageSize().height()) + bandGap;
}

void PdfPages::addFigures(const std::vector<FigurePtr>& figures, const Cursor& cursor, const Job& job,
                          const QString& headingHtml) {
    const double scale = room().width() / fullWidth;
    const PrintedText heading(headingHtml, pdf_, room().width());
    double above = headingHtml.isEmpty() ? 0 : heading.size().height();
    if (!figures.empty() && above + scale * sizeInReport(*figures.front(), cursor).height() > room().height()) {
        addText(headingHtml, job);
        above = 0;
    }
    QPointF corner(fullWidth, 0);
    for (const FigurePtr& figure : figures) {
        const QSizeF size = sizeInReport(*figure, cursor);
        if (corner.x() + size.width() > fullWidth) {
            const double top = reserveBand(above + scale * size.height());
            if (above > 0)
                heading.paintWhole(painter_, top, 1);
            corner = {0, top + std::exchange(above, 0)};
        }
        paintFigure(figure, cursor, {scale * corner.x(), corner.y()}, size, scale, job);
        corner.rx() += size.width();
    }
}

void PdfPages::addSinglePage(const QString& above, const std::vector<FigurePtr>& figures, const Cursor& cursor,
                             const QString& below, const Job& job) {
    newPage();
    nextTop_ = room().height();
    const PrintedText first(above, pdf_, room().width());
    const PrintedText last(below, pdf_, room().width());
    const double figureScale = room().width() / fullWidth;
    const double belowFirst = first.size().height() + bandGap;
    const double belowFigures = belowFirst + figureScale * halfWidthFigure.height();
    const double scale = std::min({1.0, room().height() / (belowFigures + last.size().height()),
                                   room().width() / std::max(first.size().width(), last.size().width())});
    first.paintWhole(painter_, 0, scale);
    for (std::size_t index = 0; index < figures.size(); ++index)
        paintFigure(figures[index], cursor, scale * QPointF(index * room().width() / 2, belowFirst), halfWidthFigure,
                    scale * figureScale, job);
    last.paintWhole(painter_, scale * belowFigures, scale);
}

QSizeF PdfPages::room() const {
    constexpr int pageNumberHeight = 36;
    return QSizeF(pdf_.width(), pdf_.height() - pageNumberHeight);
}

double PdfPages::reserveBand(double height) {
    if (pageCount_ == 0 || nextTop_ + height > room().height())
        newNumberedPage();
    return std::exchange(nextTop_, nextTop_ + height + bandGap);
}

void PdfPages::newPage() {
    if (pageCount_++ > 0) // the writer starts with one
        pdf_.newPage();
    nextTop_ = 0;
}

void PdfPages::newNumberedPage() {
    newPage();
    painter_.setFont(reportFont());
    painter_.setPen(Theme().colour(Ink::Muted));
    painter_.drawText(QRect(0, 0, pdf_.width(), pdf_.height()), Qt::AlignBottom | Qt::AlignHCenter,
                      QString::number(pageCount_));
}

void PdfPages::paintFigure(const FigurePtr& figure, const Cursor& cursor, QPointF corner, QSizeF size, double scale,
                           const Job& job) {
    painter_.save();
    painter_.translate(corner);
    painter_.scale(scale, scale);
    renderVectors(painter_, {figure}, cursor, {size}, Job(&job));
    painter_.restore();
}

} // namespace cutpoint
