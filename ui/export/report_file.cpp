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

const Page reportFigurePage{.size = {450, 380}};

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

    void turn() {
        if (count_++ > 0)
            pdf_.newPage();
        painter_.resetTransform();
        painter_.setFont(reportFont());
        painter_.setPen(Theme().colour(Ink::Muted));
        painter_.drawText(QRect(0, 0, pdf_.width(), pdf_.height()), Qt::AlignBottom | Qt::AlignHCenter,
                          QString::number(count_));
    }

    QPainter& painter() { return painter_; }

private:
    QPdfWriter pdf_;
    QPainter painter_;
    int count_ = 0;
};

void printText(PdfPages& pages, const QString& html, const Job& job) {
    QTextDocument text;
    text.documentLayout()->setPaintDevice(pages.painter().device());
    text.setDefaultFont(reportFont());
    text.setDocumentMargin(0);
    text.setHtml(html);
    text.setPageSize(pages.room());
    for (int page = 0; page < text.pageCount(); ++page) {
        job.checkpoint();
        pages.turn();
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Theme().colour(Ink::Text));
        context.clip = QRectF({0, page * pages.room().height()}, pages.room());
        pages.painter().save();
        pages.painter().translate(-context.clip.topLeft());
        pages.painter().setClipRect(context.clip);
        text.documentLayout()->draw(&pages.painter(), context);
        pages.painter().restore();
    }
}

void printFigures(PdfPages& pages, const ReportContent& content, const Job& job) {
    constexpr int across = 2;
    constexpr int perPage = 6;
    const QSizeF cell = reportFigurePage.size;
    const double scale = pages.room().width() / (across * cell.width());
    for (int index = 0; index < std::ssize(content.figures); ++index) {
        if (index % perPage == 0)
            pages.turn();
        const int row = index % perPage / across;
        pages.painter().setTransform(
            QTransform::fromScale(scale, scale).translate(index % across * cell.width(), row * (cell.height() + 30)));
        renderVectors(pages.painter(), {content.figures[index]}, content.cursor, reportFigurePage, job);
    }
}

} // namespace

void writeReport(const View& view, const Decision& decision, const QString& path, const Job& job) {
    const ReportContent content = reportContent(view, decision, job);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        writeFile(path, [&](QIODevice& file) {
            PdfPages pages(file, content.title);
            printText(pages, reportHtml(content), job);
            printFigures(pages, content, job);
        });
        return;
    }
    std::vector<QByteArray> svgs;
    svgs.reserve(content.figures.size());
    for (const FigurePtr& figure : content.figures)
        svgs.push_back(renderFile({figure}, content.cursor, reportFigurePage, FileFormat::Svg, job));
    writeFile(path, reportHtml(content, svgs).toUtf8());
}

} // namespace cutpoint
