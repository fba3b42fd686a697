#pragma once

#include "core/io/reading.h"

#include <algorithm>

namespace cutpoint {

/// Bytes in memory, with some slack after them so that a parser may load a whole word at any position.
class Bytes {
public:
    static constexpr std::size_t slack = 16;

    Bytes() { resize(0); }
    explicit Bytes(std::string_view bytes) { append(bytes); }

    std::size_t size() const { return size_; }
    char* data() { return storage_.data(); }
    std::string_view view() const { return {storage_.data(), size_}; }

    void reserve(std::size_t size) { storage_.reserve(size + slack); }
    /// New bytes are not cleared.
    void resize(std::size_t size) {
        storage_.resize(size + slack);
        std::fill_n(storage_.data() + size, slack, '\0');
        size_ = size;
    }
    void append(std::string_view bytes) {
        resize(size_ + bytes.size());
        std::ranges::copy(bytes, storage_.data() + size_ - bytes.size());
    }

private:
    Buffer<char> storage_;
    std::size_t size_ = 0;
};

} // namespace cutpoint
