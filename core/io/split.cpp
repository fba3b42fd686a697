#include "core/io/split.h"

#include "core/io/cell_text.h"
#include "core/io/text_kernels.h"

namespace cutpoint {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool endsLine(char byte) {
    return byte == '\n' || byte == '\r';
}

bool opensField(std::string_view text, std::size_t quote, Dialect dialect) {
    while (!dialect.aligned() && quote > 0 && text[quote - 1] == ' ')
        --quote;
    const char before = quote == 0 ? '\n' : text[quote - 1];
    return endsLine(before) || before == dialect.separator || (dialect.aligned() && before == '\t');
}

std::size_t closingQuote(std::string_view text, std::size_t opening) {
    const char quote = text[opening];
    std::size_t at = text.find(quote, opening + 1);
    while (at != nowhere && at + 1 < text.size() && text[at + 1] == quote)
        at = text.find(quote, at + 2);
    return at;
}

/// Walks along the positions of all separators and line ends, and passes over those that lie within quotes.
class RecordSplitter {
public:
    RecordSplitter(std::string_view text, Dialect dialect, std::size_t line, RecordBlock& block)
        : text_(text), dialect_(dialect), line_(line), block_(block) {
        block.records.clear();
        block.rewritten.clear();
        block.breaks.clear(); // or growing would copy them
        block.breaks.resize(text.size() + 65);
        std::size_t count =
            findBreaks(text, dialect.separator, dialect.aligned() ? '\t' : dialect.separator, block.breaks.data());
        if (!text.empty() && !endsLine(text.back()))
            block.breaks[count++] = static_cast<std::uint32_t>(text.size());
        breaks_ = {block.breaks.data(), count};
        block.cells.resize(std::max(block.cells.size(), count));
    }

    /// Without `Careful`, the text has no quote and every separator counts.
    template <bool Careful>
    std::optional<std::size_t> run() {
        const std::string_view text = text_;
        std::string_view* first = block_.cells.data();
        std::string_view* next = first;
        std::size_t start = 0;
        std::size_t recordLine = line_;
        for (const std::uint32_t *at = breaks_.data(), *const last = at + breaks_.size(); at < last; ++at) {
            std::string_view cell(text.data() + start, *at - start);
            const bool isGap = Careful && dialect_.aligned() && cell.empty();
            if (Careful && !unquote(cell, at))
                return line_;
            if (!isGap)
                *next++ = cell;
            const std::size_t end = *at;
            start = end + 1;
            if (end < text.size() && !endsLine(text[end]))
                continue;
            if (text.substr(end).starts_with("\r\n")) {
                ++at;
                ++start;
            }
            block_.records.push_back({{first, next}, recordLine});
            first = next;
            recordLine = ++line_;
        }
        return {};
    }

private:
    /// If `cell` opens a quote, makes it the quoted text and moves `at` to the break after it.
    bool unquote(std::string_view& cell, const std::uint32_t*& at) {
        const std::size_t indent = cell.find_first_not_of(' ');
        if (indent == nowhere || cell[indent] != dialect_.quote)
            return true;
        const std::size_t opening = cell.data() - text_.data() + indent;
        const std::size_t closing = closingQuote(text_, opening);
        if (closing == nowhere)
            return false;
        const bool holdsBreaks = *at < closing;
        while (*at < closing)
            ++at;
        cell = text_.substr(opening + 1, closing - opening - 1);
        const std::size_t lines = holdsBreaks ? countLineEnds(cell) : 0;
        const std::string_view rest = text_.substr(closing + 1, *at - closing - 1);
        if (!trimmed(rest).empty()) {
            // Quotes within the text, as in "Big" Joe. If they span lines, two unrelated ones have met.
            cell = text_.substr(opening, *at - opening);
            return lines == 0;
        }
        line_ += lines;
        if (cell.find(dialect_.quote) != nowhere)
            cell = undoubled(cell);
        return true;
    }

    std::string_view undoubled(std::string_view cell) {
        Bytes& text = block_.rewritten.emplace_back(cell);
        std::size_t size = 0;
        for (std::size_t at = 0; at < cell.size(); at += cell[at] == dialect_.quote ? 2 : 1)
            text.data()[size++] = cell[at];
        return text.view().substr(0, size);
    }

    std::string_view text_;
    Dialect dialect_;
    std::size_t line_;
    RecordBlock& block_;
    std::span<const std::uint32_t> breaks_;
};

} // namespace

std::size_t afterLineEnd(std::string_view text, std::size_t from) {
    const std::size_t end = std::find_if(text.begin() + from, text.end(), endsLine) - text.begin();
    return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

std::string_view takeLine(std::string_view& text) {
    std::string_view line = text.substr(0, afterLineEnd(text, 0));
    text.remove_prefix(line.size());
    while (!line.empty() && endsLine(line.back()))
        line.remove_suffix(1);
    return line;
}

RecordEnd recordEnd(std::string_view text, std::size_t position, Dialect dialect) {
    std::size_t end = afterLineEnd(text, std::min(position, text.size()));
    for (std::size_t at = 0; (at = text.substr(0, end).find(dialect.quote, at)) != nowhere; ++at) {
        if (!opensField(text, at, dialect))
            continue;
        at = closingQuote(text, at);
        if (at == nowhere)
            return {end, true};
        if (at >= end)
            end = afterLineEnd(text, at);
    }
    return {end};
}

std::optional<std::size_t> splitRecords(std::string_view text, Dialect dialect, std::size_t firstLine,
                                        RecordBlock& into) {
    RecordSplitter splitter(text, dialect, firstLine, into);
    return dialect.aligned() || text.find(dialect.quote) != nowhere ? splitter.run<true>() : splitter.run<false>();
}

} // namespace cutpoint
