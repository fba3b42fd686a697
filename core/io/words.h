#pragma once

#include "core/base/buffer.h"

#include <string>
#include <string_view>

namespace cutpoint {

/// A column of text, as its distinct values and one code for each row. Types are decided on the distinct values, so
/// the slow and careful rules run once for each.
class Words {
public:
    /// Outer spaces and quotes go, and accents take their composed form.
    void add(std::string_view cell);

    /// Of distinct values, in the order of their first rows.
    std::size_t size() const { return values_.size(); }
    std::string_view text(std::size_t code) const {
        return std::string_view(text_).substr(values_[code].start, values_[code].size);
    }
    std::size_t count(std::size_t code) const { return values_[code].count; }
    const Buffer<std::int32_t>& codes() const { return codes_; }

private:
    struct Value {
        std::size_t start;
        std::uint32_t size;
        std::uint32_t count;
    };
    struct Slot {
        std::uint32_t hash = 0;
        std::int32_t code = -1;
    };

    std::int32_t codeOf(std::string_view value);
    void growSlots();

    std::string text_;
    std::vector<Value> values_;
    std::vector<Slot> slots_; ///< open addressing; the size is a power of two
    Buffer<std::int32_t> codes_;
};

} // namespace cutpoint
