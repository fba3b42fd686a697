#include "ui/export/report_file.h"

#include "core/base/files.h"
#include "core/output/report_html.h"
#include "ui/charts/render.h"

#include <QAbstractTextDocumentLayout>
#include <QFont>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace cutpoint {
namespace {

constexpr QSizeF reportFigureSize(430, 370);

QFont reportFont() {
    QFont font;
    font.setPixelSize(12);
    return font;
}

/// Numbered A4 pages, with the origin at the top left of the room for the content.
class PdfPages {
public:
    PdfPages(QIODevice& file, const QString& title) : pdf_(&file) {
        pdf_.setResolution(96);
        pdf_.setPageLayout(
            {QPageSize(QPageSize::A4), QPageLayout::Portrait, {18, 16, 18, 10}, QPageLayout::Millimeter});
        pdf_.setTitle(title);
        pdf_.setCreator("Cutpoint");
        painter_.begin(&pdf_);
    }

    QSizeF room() const { return QSizeF(pdf_.width(), pdf_.height() - 36); }

    QPainter& painter() { return painter_; }

    /// Returns the top of a band of this height: below the last, or else on a new page.
    double take(double height) {
        constexpr double gap = 18;
        if (count_ == 0 || free_ + height > room().height())
            turn();
        return std::exchange(free_, free_ + height + gap);
    }

private:
    void turn() {
        if (count_++ > 0)
            pdf_.newPage();
        free_ = 0;
        painter_.setFont(reportFont());
        painter_.setPen(Theme().colour(Ink::Muted));
        painter_.drawText(QRect(0, 0, pdf_.width(), pdf_.height()), Qt::AlignBottom | Qt::AlignHCenter,
                          QString::number(count_));
    }

    QPdfWriter pdf_;
    QPainter painter_;
    int count_ = 0;
    double free_ = 0;
};

/// Keeps a section on one page where it fits one, and shrinks a table that is too wide.
void printSection(PdfPages& pages, const QString& html, const Job& job) {
    QTextOption wholeWords;
    wholeWords.setWrapMode(QTextOption::WordWrap);
    QTextDocument text;
    text.documentLayout()->setPaintDevice(pages.painter().device());
    text.setDefaultTextOption(wholeWords);
    text.setDefaultFont(reportFont());
    text.setDocumentMargin(0);
    text.setDefaultStyleSheet(reportStyle());
    text.setHtml(html);
    text.setTextWidth(pages.room().width());
    const double scale = std::min(1.0, pages.room().width() / text.size().width());
    const double height = scale * text.size().height();
    text.setPageSize(pages.room() / scale);
    for (int page = 0; page < text.pageCount(); ++page) {
        job.checkpoint();
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Theme().colour(Ink::Text));
        context.clip = QRectF({0, page * text.pageSize().height()}, text.pageSize());
        const double top = pages.take(height);
        QPainter& painter = pages.painter();
        painter.save();
        painter.translate(0, top);
        painter.scale(scale, scale);
        painter.translate(-context.clip.topLeft());
        painter.setClipRect(context.clip);
        text.documentLayout()->draw(&painter, context);
        painter.restore();
    }
}

void printFigures(PdfPages& pages, const ReportContent& content, const Job& job) {
    constexpr std::size_t across = 2;
    const double scale = pages.room().width() / (across * reportFigureSize.width());
    double top = 0;
    for (std::size_t index = 0; index < content.figures.size(); ++index) {
        if (index % across == 0)
            top = pages.take(scale * reportFigureSize.height());
        QPainter& painter = pages.painter();
        painter.save();
        painter.translate(pages.room().width() * (index % across) / across, top);
        painter.scale(scale, scale);
        renderVectors(painter, {content.figures[index]}, content.cursor, {reportFigureSize}, Job(&job));
        painter.restore();
    }
}

} // namespace

void writeReport(const View& view, const Decision& decision, const QString& path, const Job& job) {
    const ReportContent content = reportContent(view, decision, job);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        writeFile(path, [&](QIODevice& file) {
            PdfPages pages(file, content.title);
            const auto [before, after] = reportSections(content);
            for (const QString& section : before)
                printSection(pages, section, job);
            printFigures(pages, content, job);
            for (const QString& section : after)
                printSection(pages, section, job);
        });
        return;
    }
    std::vector<QByteArray> svgs;
    svgs.reserve(content.figures.size());
    for (const FigurePtr& figure : content.figures)
        svgs.push_back(renderFile({figure}, content.cursor, {reportFigureSize}, FileFormat::Svg, Job(&job)));
    writeFile(path, reportHtml(content, svgs).toUtf8());
}

} // namespace cutpoint
