#include "core/io/words.h"

#include "core/io/cell_text.h"
#include "core/io/reading.h"

#include <algorithm>

namespace cutpoint {

void Words::add(std::string_view cell) {
    const std::int32_t code = codeOf(cellValue(cell));
    ++values_[code].count;
    codes_.push_back(code);
}

std::int32_t Words::codeOf(std::string_view value) {
    if (2 * values_.size() >= slots_.size())
        growSlots();
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>()(value));
    std::size_t at = hash & (slots_.size() - 1);
    for (; slots_[at].code >= 0; at = (at + 1) & (slots_.size() - 1))
        if (slots_[at].hash == hash && text(slots_[at].code) == value)
            return slots_[at].code;

    if (std::ranges::any_of(value, [](char byte) { return (byte & 0x80) != 0; })) {
        const QString written = toText(value);
        if (const QString composed = written.normalized(QString::NormalizationForm_C); composed != written)
            return codeOf(composed.toStdString());
    }
    slots_[at] = {hash, static_cast<std::int32_t>(values_.size())};
    values_.push_back({text_.size(), static_cast<std::uint32_t>(value.size()), 0});
    text_ += value;
    return slots_[at].code;
}

void Words::growSlots() {
    std::vector<Slot> grown(std::max<std::size_t>(8, 2 * slots_.size()));
    for (const Slot& slot : slots_) {
        if (slot.code < 0)
            continue;
        std::size_t at = slot.hash & (grown.size() - 1);
        while (grown[at].code >= 0)
            at = (at + 1) & (grown.size() - 1);
        grown[at] = slot;
    }
    slots_ = std::move(grown);
}

} // namespace cutpoint
