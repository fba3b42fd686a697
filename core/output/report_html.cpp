#include "core/output/report_html.h"

#include "core/base/text.h"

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
img { max-width: 100%; }
</style>
)";

QString smallPrint(const QString& text) {
    return text.isEmpty() ? text : htmlElement("p", text, R"( class="note")");
}

QString tableHtml(const TitledSheet& table) {
    return htmlElement("h2", table.title) + toHtmlTable(table.sheet) + smallPrint(table.note);
}

QString listHtml(const QString& heading, const QStringList& entries) {
    QString items;
    for (const QString& entry : entries)
        items += htmlElement("li", entry);
    return items.isEmpty() ? items : htmlElement("h2", heading) + "<ul>\n" + items + "</ul>\n";
}

QString figuresHtml(const std::vector<FigurePtr>& figures, const std::vector<QByteArray>& svgs) {
    QString images;
    for (std::size_t index = 0; index < svgs.size(); ++index)
        images += QString(R"(<img alt="%1" src="data:image/svg+xml;base64,%2">)"
                          "\n")
                      .arg(figures[index]->title.toHtmlEscaped(), QString::fromLatin1(svgs[index].toBase64()));
    return images.isEmpty() ? images : "<p>\n" + images + "</p>\n";
}

} // namespace

QString reportHtml(const ReportContent& content, const std::vector<QByteArray>& svgs) {
    const auto [before, heading, after] = reportSections(content);
    return browserHead + htmlElement("title", content.title) + "<style>" + reportStyle() + "</style></head><body>\n" +
           before.join(QString()) + heading + figuresHtml(content.figures, svgs) + after.join(QString()) +
           "</body></html>\n";
}

ReportSections reportSections(const ReportContent& content) {
    QString opening = htmlElement("h1", content.title) + smallPrint(content.date);
    for (const QString& paragraph : content.summary)
        opening += htmlElement("p", paragraph);
    const QString warnings = listHtml(Text::tr("Warnings"), content.warnings);
    ReportSections sections{{content.onePage ? opening : opening + warnings}};
    if (!content.methods.isEmpty())
        sections.beforeFigures << htmlElement("h2", Text::tr("Methods")) + htmlElement("p", content.methods);
    for (const TitledSheet& table : content.results)
        sections.beforeFigures << tableHtml(table);
    if (!content.onePage && !content.figures.empty())
        sections.figuresHeading = htmlElement("h2", Text::tr("Figures"));
    sections.afterFigures << (content.onePage ? warnings : listHtml(Text::tr("Notes on the data"), content.notes));
    for (const TitledSheet& table : content.appendix)
        sections.afterFigures << tableHtml(table);
    sections.afterFigures << smallPrint(content.footer);
    sections.afterFigures.removeAll(QString());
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
.over-numbers { text-align: right; }
.name { white-space: nowrap; }
.note { color: #687385; }
)";
}

} // namespace cutpoint
