#include "ui/export/report_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/output/report_html.h"
#include "ui/export/pdf_pages.h"
#include "ui/style/widgets.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Messages name their settings' keys for the command line, which mean nothing to a reader.
void removeKeys(ReportContent& content) {
    for (QStringList* messages : {&content.warnings, &content.notes})
        for (QString& message : *messages)
            message = withoutKeys(message);
    for (std::vector<TitledSheet>* tables : {&content.results, &content.appendix})
        for (TitledSheet& table : *tables)
            table.note = withoutKeys(table.note);
}

/// About how many letters a column takes on paper, where words wrap and numbers do not.
qsizetype printedLetters(const Sheet& sheet, qsizetype column) {
    constexpr qsizetype padding = 3;
    qsizetype letters = 0;
    for (const QString& word : sheet.headers[column].split(' '))
        letters = std::max(letters, word.size());
    for (const auto& row : sheet.rows) {
        const Sheet::Cell& cell = cellOf(row, column);
        letters = std::max(letters, cell.number ? cell.text.size() : std::min(cell.text.size(), longestUnbrokenText));
    }
    return letters + padding;
}

Sheet columnsOf(const Sheet& sheet, const QList<qsizetype>& columns) {
    Sheet part;
    part.rows.resize(sheet.rows.size());
    for (const qsizetype column : columns) {
        part.headers << sheet.headers[column];
        for (qsizetype row = 0; row < sheet.rows.size(); ++row)
            part.rows[row].push_back(cellOf(sheet.rows[row], column));
    }
    return part;
}

/// A table that would have to shrink too far becomes several, each with the first column again.
void splitWideTables(std::vector<TitledSheet>& tables) {
    constexpr qsizetype mostLetters = 135;
    std::vector<TitledSheet> parts;
    for (const auto& [title, sheet, note] : tables) {
        QString heading = title;
        QList<qsizetype> columns;
        qsizetype letters = 0;
        for (qsizetype column = 0; column < sheet.headers.size(); ++column) {
            const qsizetype needed = printedLetters(sheet, column);
            if (column > 1 && letters + needed > mostLetters) {
                parts.push_back({heading, columnsOf(sheet, columns)});
                heading = Text::tr("%1, continued").arg(title);
                columns = {0};
                letters = printedLetters(sheet, 0);
            }
            columns << column;
            letters += needed;
        }
        parts.push_back({heading, columnsOf(sheet, columns), note});
    }
    tables = std::move(parts);
}

void printReport(ReportContent content, QIODevice& file, const Job& job) {
    splitWideTables(content.results);
    splitWideTables(content.appendix);
    PdfPages pages(file, content.title);
    const auto [before, heading, after] = reportSections(content);
    if (content.onePage) {
        pages.addSinglePage(before.join(QString()), content.figures, content.cursor, after.join(QString()), job);
        return;
    }
    // Wide figures go last, so that the others pair up.
    std::ranges::stable_partition(content.figures,
                                  [&](const FigurePtr& figure) { return !takesWholeWidth(*figure, content.cursor); });
    for (const QString& section : before)
        pages.addText(section, job);
    pages.addFigures(content.figures, content.cursor, job, heading);
    for (const QString& section : after)
        pages.addText(section, job);
}

} // namespace

void writeReport(const View& view, const Decision& decision, const ReportOptions& options, const QString& path,
                 const Job& job) {
    ReportContent content = reportContent(view, decision, options, job);
    removeKeys(content);
    if (path.endsWith(".pdf", Qt::CaseInsensitive)) {
        writeFile(path, [&](QIODevice& file) { printReport(content, file, job); });
        return;
    }
    std::vector<QByteArray> svgs;
    svgs.reserve(content.figures.size());
    for (const FigurePtr& figure : content.figures)
        svgs.push_back(
            renderFile({figure}, content.cursor, {sizeInReport(*figure, content.cursor)}, FileFormat::Svg, Job(&job)));
    writeFile(path, reportHtml(content, svgs).toUtf8());
}

} // namespace cutpoint
