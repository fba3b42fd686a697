#include "core/output/csv.h"

#include "core/io/cell_text.h"
#include "core/numeric/parallel.h"
#include "core/output/table_text.h"

#include <QIODevice>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace cutpoint {
namespace {

/// Without it, Excel reads UTF-8 as the local code page.
constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

bool isPlainAscii(const QString& text) {
    return std::ranges::all_of(text, [](QChar letter) { return letter.unicode() < 128; });
}

bool isPlainAscii(const Column& column) {
    const auto plain = [](const QString& text) { return isPlainAscii(text); };
    return plain(column.name) && (!column.coded() || std::ranges::all_of(column.coded()->levels, plain)) &&
           std::ranges::all_of(column.strays, plain, &StrayWord::text);
}

std::string defusedUtf8(const QString& text) {
    std::string bytes = text.toStdString();
    const bool isFormula = looksLikeFormula(bytes);
    // The reader takes a pair of apostrophes for quotes, so text that would end up in one gets a pair of its own.
    if (bytes.size() > 1 && bytes.ends_with('\'') && (isFormula || bytes.starts_with('\'')))
        return '\'' + bytes + '\'';
    return isFormula ? '\'' + bytes : bytes;
}

void appendText(std::string& line, const QString& text) {
    const std::string bytes = defusedUtf8(text);
    if (bytes.find_first_of(",;\t\"\r\n") == std::string::npos)
        line += bytes;
    else
        line += '"' + QByteArray::fromStdString(bytes).replace('"', "\"\"").toStdString() + '"';
}

template <class Cells, class Append>
void appendLine(std::string& text, const Cells& cells, const Append& append) {
    const char* separator = "";
    for (const auto& cell : cells) {
        text += std::exchange(separator, ",");
        append(text, cell);
    }
    text += '\n';
}

void appendCell(std::string& line, const Column& column, Row row) {
    const bool isCode = column.written && isDigitCode(column.text(row).toStdString());
    if (const double value = column.value(row); !column.coded() && !isCode && !std::isnan(value))
        appendNumber(line, value);
    else
        appendText(line, column.text(row));
}

/// Blocks of rows are formatted in parallel, a batch at a time, and written in order.
void writeRows(const std::vector<const Column*>& columns, RowSpan rows, QIODevice& device, const Job& job) {
    const std::size_t blockSize = 1 + 20000 / columns.size();
    const std::size_t batchSize = 32 * blockSize;
    for (std::size_t first = 0; first < rows.size(); first += batchSize) {
        job.report(static_cast<double>(first) / rows.size());
        const RowSpan batch = rows.subspan(first, std::min(batchSize, rows.size() - first));
        std::vector<std::string> blocks(batchSize / blockSize);
        parallelBlocks(batch.size(), blockSize, [&](std::size_t begin, std::size_t end) {
            std::string text;
            for (const Row row : batch.subspan(begin, end - begin))
                appendLine(text, columns, [row](std::string& line, const Column* column) {
                    if (column)
                        appendCell(line, *column, row);
                });
            blocks[begin / blockSize] = std::move(text);
        });
        for (const std::string& block : blocks)
            device.write(block.data(), block.size());
    }
}

} // namespace

QString defused(const QString& text) {
    return QString::fromStdString(defusedUtf8(text));
}

void appendNumber(std::string& text, double value) {
    std::array<char, 32> digits{};
    char* const end = digits.data() + digits.size();
    const bool whole = std::abs(value) < 1e18 && value == std::trunc(value);
    const std::to_chars_result written = whole ? std::to_chars(digits.data(), end, static_cast<std::int64_t>(value))
                                               : std::to_chars(digits.data(), end, value);
    text.append(digits.data(), written.ptr);
}

QByteArray toCsv(const Sheet& sheet) {
    std::string text;
    appendLine(text, sheet.headers, appendText);
    for (const std::vector<Sheet::Cell>& row : sheet.rows)
        appendLine(text, row, [](std::string& line, const Sheet::Cell& cell) {
            if (const std::optional<double> number = numberForFiles(cell))
                appendNumber(line, *number);
            else
                appendText(line, cell.text);
        });
    if (!isPlainAscii(QString::fromStdString(text)))
        text.insert(0, utf8Mark);
    return QByteArray::fromStdString(text);
}

QStringList namesOfAll(std::span<const CsvRows> parts) {
    QStringList names;
    for (std::size_t part = 0; part < parts.size(); ++part)
        for (const Column& column : parts[part].table.columns())
            if (std::ranges::none_of(parts.first(part),
                                     [&](const CsvRows& seen) { return seen.table.find(column.name); }))
                names << column.name;
    return names;
}

void writeCsv(std::span<const CsvRows> parts, QIODevice& device, const Job& job) {
    const QStringList names = namesOfAll(parts);
    std::string header;
    for (const CsvRows& part : parts)
        if (!std::ranges::all_of(part.table.columns(), [](const Column& column) { return isPlainAscii(column); }))
            header = utf8Mark;
    appendLine(header, names, appendText);
    device.write(header.data(), header.size());
    for (const CsvRows& part : parts) {
        std::vector<const Column*> columns;
        for (const QString& name : names)
            columns.push_back(part.table.find(name));
        writeRows(columns, part.rows, device, job);
    }
}

} // namespace cutpoint
