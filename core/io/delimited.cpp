#include "core/experiment/keys.h"
#include "core/io/cell_text.h"
#include "core/io/formats.h"
#include "core/io/grid_table.h"
#include "core/io/limits.h"
#include "core/io/split.h"
#include "core/io/text_grid.h"
#include "core/io/text_kernels.h"

namespace cutpoint {
namespace {

/// In the order in which they win a tie.
constexpr std::string_view separators = "\t;|, ";

/// The first lines, enough to tell the dialect however wide they are.
std::string_view firstLines(std::string_view text) {
    std::string_view rest = text;
    for (int lines = 0; !rest.empty() && lines < 200 && (lines < 8 || text.size() - rest.size() < 16'000); ++lines)
        takeLine(rest);
    return text.substr(0, text.size() - rest.size());
}

bool wasQuoted(std::string_view cell, std::string_view text, Dialect dialect) {
    // A cell lies elsewhere only if it had doubled quotes.
    const bool inText =
        std::less_equal()(text.data(), cell.data()) && std::less()(cell.data(), text.data() + text.size());
    return !inText || (cell.data() != text.data() && cell.data()[-1] == dialect.quote);
}

/// From 0 to 1: how many records have the usual number of cells, and how few of those cells look unsplit.
double dialectFit(std::string_view head, Dialect dialect) {
    RecordBlock block;
    const std::optional<std::size_t> stoppedAt = splitRecords(head, dialect, 1, block);
    const std::size_t unread = stoppedAt ? countLineEnds(head) + 2 - *stoppedAt : 0;
    std::erase_if(block.records,
                  [](const Record& record) { return filledCells(record) == 0 || record.cell(0).starts_with("# "); });
    const std::size_t records = block.records.size() + unread;
    std::erase_if(block.records, [](const Record& record) { return record.cells.size() < 2; });
    const std::size_t width = usualSize(block.records);
    const auto isWhole = [&](std::string_view cell) {
        return cell.find_first_of("\t;|,\"") == std::string_view::npos || looksLikeNumber(cellValue(cell)) ||
               wasQuoted(cell, head, dialect);
    };
    std::size_t whole = 0;
    for (const Record& record : block.records)
        whole += record.cells.size() == width ? std::ranges::count_if(record.cells, isWhole) : 0;
    return whole == 0 ? 0 : static_cast<double>(whole) / static_cast<double>(width * records);
}

/// Single quotes are tried second, so they count as quotes only where they keep a separator inside a value.
Dialect guessDialect(std::string_view head, std::string_view candidates) {
    Dialect best{candidates.size() == 1 ? candidates[0] : ','};
    double bestFit = 0.2;
    for (const char quote : {'"', '\''})
        for (const char separator : candidates) {
            if (head.find(separator) == std::string_view::npos || (quote == '\'' && head.find(quote) == head.npos))
                continue;
            const Dialect dialect{separator, quote};
            if (const double fit = dialectFit(head, dialect); fit > bestFit) {
                best = dialect;
                bestFit = fit;
            }
        }
    return best;
}

/// New rows for a model of one feature may be that column alone, and then its commas and spaces separate nothing.
bool holdsOneKnownColumn(std::string_view head, const DataSource& source) {
    if (source.columns.size() != 1)
        return false;
    const QString& name = source.columns.begin()->first;
    return toText(trimmed(takeLine(head))).compare(name, Qt::CaseInsensitive) == 0 &&
           head.find_first_of(", ") != std::string_view::npos &&
           !toText(takeLine(head)).contains(name, Qt::CaseInsensitive); // else the first line was a title
}

/// Takes off the line "sep=;" by which Excel is told the separator.
std::string takeSeparatorLine(std::string_view& text) {
    std::string_view rest = text;
    std::string_view line = takeLine(rest);
    if (line.starts_with('"'))
        line = line.substr(1, line.size() - 2);
    if (line.size() < 5 || !isOneOf(line.substr(0, 4), {"sep="}) || line.find_first_not_of(line[4], 4) != line.npos)
        return {};
    text = rest;
    return {line[4]};
}

std::string chosenSeparator(const Reading& reading) {
    const QString& chosen = reading.source.separator;
    std::string separator = chosen == "\\t" || chosen == "tab" ? "\t" : chosen.toStdString();
    if (separator.size() > 1 || separator.find_first_of("\"\r\n") != std::string::npos)
        reading.refuse(Text::tr("%1 cannot be the separator (data.separator). Use one character, such as , or ;.")
                           .arg(quoted(chosen)),
                       keys::dataSeparator);
    return separator;
}

} // namespace

Table readDelimited(Contents& text, Reading& reading) {
    reading.found.format = Text::tr("Delimited text");
    std::string_view rest = text.head();
    const std::string stated = takeSeparatorLine(rest);
    TextPosition start{text.head().size() - rest.size(), stated.empty() ? 1U : 2U};
    start = startOfLine(text, start, std::max(0, reading.source.skip.value_or(0)) + std::size_t{1});

    Bytes room;
    const std::string_view head = firstLines(text.piece(start.byte, 2 * limits::megabyte, room));
    std::string candidates = chosenSeparator(reading);
    if (candidates.empty())
        candidates = !stated.empty() ? stated : holdsOneKnownColumn(head, reading.source) ? "\t" : separators;
    const Dialect dialect = guessDialect(head, candidates);
    reading.found.separator = QChar(dialect.separator);
    try {
        const TextGrid grid(text, start, head.size() / (countLineEnds(head) + 1), dialect, reading);
        Table table = tableInGrid(grid, {.pointIsUsual = dialect.separator == ',' || dialect.aligned()}, reading).table;
        text.requireUnchanged();
        return table;
    } catch (const InputError&) {
        text.requireUnchanged(); // a file that is saved again meanwhile looks malformed
        throw;
    }
}

} // namespace cutpoint
