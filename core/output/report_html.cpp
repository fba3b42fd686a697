#include "core/output/report_html.h"

#include "core/base/text.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr const char* browserHead = R"(<!DOCTYPE html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2733; background: #fff; }
body { max-width: 880px; margin: 32px auto; padding: 0 16px; }
body h2 { margin-top: 28px; }
h1, p, li { overflow-wrap: break-word; }
table { display: block; overflow-x: auto; font-variant-numeric: tabular-nums; }
img { width: 430px; max-width: 100%; }
</style>
)";

QString element(const QString& tag, const QString& text, const QString& attributes = {}) {
    return QString("<%1%2>%3</%1>\n").arg(tag, attributes, text.toHtmlEscaped());
}

QString tableHtml(const ReportTable& table) {
    const Sheet& sheet = table.sheet;
    QStringList alignments;
    for (qsizetype column = 0; column < sheet.headers.size(); ++column) {
        const bool numbers =
            std::ranges::any_of(sheet.rows, [&](const auto& row) { return row[column].number.has_value(); });
        alignments << (numbers ? R"( class="number")" : "");
    }
    QString html = element("h2", table.title) + "<table><thead><tr>\n";
    for (qsizetype column = 0; column < sheet.headers.size(); ++column)
        html += element("th", sheet.headers[column], alignments[column]);
    html += "</tr></thead>\n";
    for (const auto& row : sheet.rows) {
        html += "<tr>\n";
        for (qsizetype column = 0; column < sheet.headers.size(); ++column)
            html += element("td", row[column].text, alignments[column]);
        html += "</tr>\n";
    }
    html += "</table>\n";
    return table.note.isEmpty() ? html : html + element("p", table.note, R"( class="note")");
}

QString warningsHtml(const QStringList& warnings) {
    QString items;
    for (const QString& warning : warnings)
        items += element("li", warning);
    return items.isEmpty() ? items : element("h2", Text::tr("Warnings")) + "<ul>\n" + items + "</ul>\n";
}

QString figuresHtml(const std::vector<FigurePtr>& figures, const std::vector<QByteArray>& svgs) {
    QString images;
    for (std::size_t index = 0; index < svgs.size(); ++index)
        images += QString(R"(<img alt="%1" src="data:image/svg+xml;base64,%2">)"
                          "\n")
                      .arg(figures[index]->title.toHtmlEscaped(), QString::fromLatin1(svgs[index].toBase64()));
    return images.isEmpty() ? images : element("h2", Text::tr("Figures")) + "<p>\n" + images + "</p>\n";
}

} // namespace

QString reportHtml(const ReportContent& content, const std::vector<QByteArray>& svgs) {
    const auto [before, after] = reportSections(content);
    return browserHead + element("title", content.title) + "<style>" + reportStyle() + "</style></head><body>\n" +
           before.join(QString()) + figuresHtml(content.figures, svgs) + after.join(QString()) + "</body></html>\n";
}

ReportSections reportSections(const ReportContent& content) {
    ReportSections sections{
        {element("h1", content.title) + element("p", content.summary) + warningsHtml(content.warnings),
         element("h2", Text::tr("Methods")) + element("p", content.methods)}};
    for (const ReportTable& table : content.results)
        sections.beforeFigures << tableHtml(table);
    for (const ReportTable& table : content.appendix)
        sections.afterFigures << tableHtml(table);
    return sections;
}

QString reportStyle() {
    return R"(
h1 { font-weight: 600; margin-top: 0; margin-bottom: 8px; }
h2 { font-weight: 600; color: #0b7a75; margin-top: 14px; margin-bottom: 6px; }
p, li { margin-top: 4px; margin-bottom: 4px; }
table { border-collapse: collapse; }
th, td { padding: 3px 9px; border-bottom: 1px solid #d9dde4; text-align: left; }
th { font-weight: 600; background-color: #f0f2f5; }
.number { text-align: right; white-space: nowrap; }
.note { color: #687385; }
)";
}

} // namespace cutpoint
