#include "core/io/text_grid.h"

#include "core/experiment/keys.h"
#include "core/io/encoding.h"
#include "core/io/limits.h"
#include "core/io/text_kernels.h"
#include "core/numeric/parallel.h"

namespace cutpoint {

TextPosition startOfLine(const Contents& text, TextPosition from, std::size_t line) {
    Bytes room;
    while (from.line < line && from.byte < text.size()) {
        const std::string_view piece = text.piece(from.byte, limits::megabyte, room);
        // A line that reaches the end of the piece may go on in the next, if only with the LF of a CR LF.
        const std::size_t sure = from.byte + piece.size() == text.size() ? piece.size() : piece.size() - 1;
        std::size_t at = 0;
        for (; from.line < line && at < sure && afterLineEnd(piece, at) <= sure; ++from.line)
            at = afterLineEnd(piece, at);
        from.byte += from.line < line ? sure : at;
    }
    return from;
}

// A block of a wide table still needs some rows, or each cell would be written to another cache line.
TextGrid::TextGrid(Contents& text, TextPosition start, std::size_t lineBytes, Dialect dialect, Reading& reading)
    : text_(text), dialect_(dialect), reading_(reading),
      blockBytes_(std::clamp<std::size_t>(8 * lineBytes, 1 << 16, 1 << 20)) {
    // Minding quotes takes a search of the whole text on one thread, so it waits until one is seen.
    const bool startsQuoted = text.head().substr(0, blockBytes_).find(dialect.quote) != std::string_view::npos;
    cut(start.byte, startsQuoted);
    if (!startsQuoted && std::ranges::any_of(blocks_, &Block::hasQuote))
        cut(start.byte, true);

    std::size_t line = start.line;
    for (Block& block : blocks_) {
        block.start.line = std::exchange(line, line + block.lines);
        reading.checkShape(block.start.line, 0);
        if (block.bytes > limits::rowBytes + blockBytes_)
            reading.refuse(Text::tr("a row at or after line %1 is over the limit of %2 MB. A quote may be left open.")
                               .arg(block.start.line)
                               .arg(limits::rowBytes / limits::megabyte));
        if (!block.isValid)
            refuseInvalidUtf8(text, reading);
    }
}

void TextGrid::read(std::size_t block, RecordBlock& into) const {
    const Block& own = blocks_[block];
    if (const auto line =
            splitRecords(text_.piece(own.start.byte, own.bytes, into.text), dialect_, own.start.line, into))
        reading_.refuseLine(*line,
                            Text::tr("a quote opens a value here and is not closed at its end. Close it, "
                                     "and write a quote within a value twice."),
                            keys::dataSkip);
}

void TextGrid::cut(std::size_t begin, bool mindQuotes) {
    blocks_.clear();
    for (Bytes room; begin < text_.size(); begin += blocks_.back().bytes) {
        reading_.job.checkpoint();
        blocks_.push_back({{begin}, blockEnd(begin, mindQuotes, room) - begin});
        if (blocks_.back().bytes > limits::rowBytes + blockBytes_)
            break;
    }
    parallelBlocks(blocks_.size(), 16, [&](std::size_t first, std::size_t end) {
        Bytes room;
        for (Block& block : std::span(blocks_).subspan(first, end - first)) {
            const std::string_view part = text_.piece(block.start.byte, block.bytes, room);
            block.lines = countLineEnds(part) + (part.ends_with('\n') || part.ends_with('\r') ? 0 : 1);
            block.hasQuote = part.find(dialect_.quote) != std::string_view::npos;
            block.isValid = isUtf8(part, reading_.job);
        }
    });
}

/// Reads ever further past the usual size of a block, until a record ends or is too long.
std::size_t TextGrid::blockEnd(std::size_t begin, bool mindQuotes, Bytes& room) const {
    const std::size_t usualEnd = std::min(begin + blockBytes_, text_.size());
    const std::size_t from = mindQuotes ? begin : usualEnd;
    for (std::size_t reach = 1024;; reach *= 2) {
        const std::string_view piece = text_.piece(from, usualEnd - from + reach, room);
        const RecordEnd end =
            mindQuotes ? recordEnd(piece, usualEnd - from, dialect_) : RecordEnd{afterLineEnd(piece, usualEnd - from)};
        const bool isWhole = !end.quoteIsOpen && end.byte < piece.size();
        if (isWhole || from + piece.size() == text_.size() || reach > limits::rowBytes)
            return from + end.byte; // splitting reports a quote that is left open
    }
}

} // namespace cutpoint
