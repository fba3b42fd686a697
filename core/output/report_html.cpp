#include "core/output/report_html.h"

#include "core/base/text.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr const char* reportHead = R"(<!DOCTYPE html>
<html lang="en"><head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { color: #1f2733; }
h1 { font-weight: 600; margin-top: 0; margin-bottom: 8px; }
h2 { font-weight: 600; color: #0b7a75; margin-top: 22px; margin-bottom: 6px; }
p, li { margin-top: 4px; margin-bottom: 4px; line-height: 135%; }
table { border-collapse: collapse; }
th, td { padding: 3px 9px; border-bottom: 1px solid #d9dde4; }
th { font-weight: 600; background-color: #f0f2f5; }
.note { color: #687385; }
@media screen {
  body { font: 15px system-ui, sans-serif; background: #fff; max-width: 920px; margin: 32px auto; padding: 0 16px; }
  h1, p, li, td { overflow-wrap: break-word; }
  table { display: block; overflow-x: auto; font-variant-numeric: tabular-nums; }
  img { max-width: 100%; }
}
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
        alignments << (numbers ? R"( align="right")" : R"( align="left")");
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
    QString html = reportHead + element("title", content.title) + "</head><body>\n" + element("h1", content.title) +
                   element("p", content.summary) + warningsHtml(content.warnings) + element("h2", Text::tr("Methods")) +
                   element("p", content.methods);
    for (const ReportTable& table : content.results)
        html += tableHtml(table);
    html += figuresHtml(content.figures, svgs);
    for (const ReportTable& table : content.appendix)
        html += tableHtml(table);
    return html + "</body></html>\n";
}

} // namespace cutpoint
