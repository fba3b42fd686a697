#include "core/output/table_text.h"

#include "core/output/csv.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutpoint {
namespace {

/// The attributes of a cell. Row -1 is the heading.
using CellAttributes = std::function<QString(const Sheet::Cell& cell, qsizetype row, bool amongNumbers)>;

/// HTML would drop the spaces that indent a level under its factor.
QString withIndentKept(QString text) {
    for (qsizetype place = 0; place < text.size() && text[place] == ' '; ++place)
        text[place] = QChar::Nbsp;
    return text;
}

QString htmlRows(const Sheet& sheet, const CellAttributes& attributesOf) {
    std::vector<bool> numbers;
    QString html = "<thead><tr>\n";
    for (qsizetype column = 0; column < sheet.headers.size(); ++column) {
        numbers.push_back(
            std::ranges::any_of(sheet.rows, [&](const auto& row) { return cellOf(row, column).number.has_value(); }));
        html += htmlElement("th", sheet.headers[column], attributesOf({}, -1, numbers[column]));
    }
    html += "</tr></thead>\n";
    for (qsizetype row = 0; row < sheet.rows.size(); ++row) {
        html += "<tr>\n";
        for (qsizetype column = 0; column < sheet.headers.size(); ++column) {
            const Sheet::Cell& cell = cellOf(sheet.rows[row], column);
            html += htmlElement("td", withIndentKept(cell.text), attributesOf(cell, row, numbers[column]));
        }
        html += "</tr>\n";
    }
    return html;
}

/// HTML cannot align on a decimal point, so a column of plain decimals is padded with spaces.
void padDecimals(Sheet& sheet, qsizetype column) {
    static const QRegularExpression plainNumber(R"(^[^\d]*[\d,]+(\.\d+)?$)");
    const auto decimalsOf = [](const Sheet::Cell& cell) { return cell.text.section('.', 1).size(); };
    qsizetype most = 0;
    for (const auto& row : std::as_const(sheet.rows))
        if (const Sheet::Cell& cell = cellOf(row, column); cell.number) {
            if (!cell.text.contains(plainNumber))
                return;
            most = std::max(most, decimalsOf(cell));
        }
    for (auto& row : sheet.rows)
        if (most > 0 && cellOf(row, column).number) {
            const qsizetype decimals = decimalsOf(row[column]);
            // A no-break space is about as wide as a point, or half a digit. Qt would collapse figure spaces.
            row[column].text += QString(2 * (most - decimals) + (decimals == 0), QChar::Nbsp);
        }
}

QString tabbedCell(const Sheet::Cell& cell) {
    static const QRegularExpression breaks(R"([\t\r\n\x{2028}\x{2029}])");
    QString text = QString(cell.text).replace(breaks, " ");
    if (!numberForFiles(cell))
        text = defused(text);
    // A spreadsheet would take the quotes off, and run what was inside them.
    return text.trimmed().startsWith('"') ? '"' + text.replace('"', "\"\"") + '"' : text;
}

} // namespace

const Sheet::Cell& cellOf(const std::vector<Sheet::Cell>& row, qsizetype column) {
    static const Sheet::Cell empty;
    return column < std::ssize(row) ? row[column] : empty;
}

std::optional<double> numberForFiles(const Sheet::Cell& cell) {
    static const QRegularExpression twoNumbers(R"(\d\S*\s.*\d|\d/\d)");
    if (!cell.number || !std::isfinite(*cell.number))
        return {};
    const bool mayBeSeveral = !cell.interval && (cell.text.contains(' ') || cell.text.contains('/'));
    return mayBeSeveral && cell.text.contains(twoNumbers) ? std::nullopt : cell.number;
}

Sheet withoutHistograms(Sheet sheet) {
    for (qsizetype column = sheet.headers.size() - 1; column >= 0; --column) {
        const auto isDrawn = [&](const auto& row) { return !cellOf(row, column).histogram.isEmpty(); };
        if (std::ranges::none_of(std::as_const(sheet.rows), isDrawn))
            continue;
        sheet.headers.removeAt(column);
        for (auto& row : sheet.rows)
            if (column < std::ssize(row))
                row.erase(row.begin() + column);
    }
    return sheet;
}

QString toTabbedText(const Sheet& sheet) {
    QString text;
    const auto append = [&](const Sheet::Cell& cell, qsizetype column) {
        text += tabbedCell(cell) + (column + 1 < sheet.headers.size() ? '\t' : '\n');
    };
    for (qsizetype column = 0; column < sheet.headers.size(); ++column)
        append({sheet.headers[column]}, column);
    for (const auto& row : sheet.rows)
        for (qsizetype column = 0; column < sheet.headers.size(); ++column)
            append(cellOf(row, column), column);
    return text;
}

QString toHtmlTable(Sheet sheet) {
    for (qsizetype column = 0; column < sheet.headers.size(); ++column)
        padDecimals(sheet, column);
    const auto attributes = [](const Sheet::Cell& cell, qsizetype row, bool amongNumbers) {
        if (amongNumbers)
            return QString(row < 0 ? R"( class="over-numbers")" : R"( class="number")");
        return QString(
            row >= 0 && cell.text.contains(' ') && cell.text.size() <= longestUnbrokenText ? R"( class="name")" : "");
    };
    return "<table>" + htmlRows(sheet, attributes) + "</table>\n";
}

QString toPastableHtml(const TitledSheet& table) {
    const auto attributes = [last = table.sheet.rows.size() - 1](const Sheet::Cell& cell, qsizetype row,
                                                                 bool amongNumbers) {
        QString style = "padding:2px 8px";
        if (row < 0)
            style += ";border-top:1px solid #000";
        if (row < 0 || row == last)
            style += ";border-bottom:1px solid #000";
        // The number format "@", as Excel and LibreOffice each spell it, keeps 007 and =1+1 as they are.
        const bool isText = !numberForFiles(cell) || cell.text.contains(' ');
        return QString(R"( align="%1" style="%2%3)")
            .arg(amongNumbers ? "right" : "left", style,
                 isText ? R"(;mso-number-format:'\@'" sdnum="1033;0;@")" : "\"");
    };
    return R"(<html><head><meta http-equiv="Content-Type" content="text/html; charset=utf-8"></head><body>)"
           "\n"
           R"(<table cellspacing="0" cellpadding="3" style="border-collapse:collapse">)" +
           htmlRows(table.sheet, attributes) + "</table>\n" +
           (table.note.isEmpty() ? QString() : htmlElement("p", defused(table.note))) + "</body></html>\n";
}

QString htmlElement(const QString& tag, const QString& text, const QString& attributes) {
    return '<' + tag + attributes + '>' + text.toHtmlEscaped() + "</" + tag + ">\n";
}

} // namespace cutpoint
