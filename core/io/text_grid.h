#pragma once

#include "core/io/contents.h"
#include "core/io/split.h"

namespace cutpoint {

struct TextPosition {
    std::size_t byte = 0;
    std::size_t line = 1;
};

/// Goes forward to the start of a line, or to the end of the text.
TextPosition startOfLine(const Contents& text, TextPosition from, std::size_t line);

/// Delimited text, cut into blocks of whole records that are small enough to stay in the processor's cache.
class TextGrid final : public Grid {
public:
    /// `lineBytes` is the usual length of a line. Refuses text that is not UTF-8.
    TextGrid(Contents& text, TextPosition start, std::size_t lineBytes, Dialect dialect, Reading& reading);

    Layout layout() const override { return {.aligned = dialect_.aligned()}; }
    std::size_t blockCount() const override { return blocks_.size(); }
    std::size_t maxRecords(std::size_t block) const override { return blocks_[block].lines; }
    void read(std::size_t block, RecordBlock& into) const override;

private:
    struct Block {
        TextPosition start;
        std::size_t bytes = 0;
        std::size_t lines = 0;
        bool hasQuote = false;
        bool isValid = false;
    };

    void cut(std::size_t begin, bool mindQuotes);
    std::size_t blockEnd(std::size_t begin, bool mindQuotes, Bytes& room) const;

    const Contents& text_;
    Dialect dialect_;
    const Reading& reading_;
    std::size_t blockBytes_;
    std::vector<Block> blocks_;
};

} // namespace cutpoint
