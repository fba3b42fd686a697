#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/text_block.h"

namespace cutpoint {

struct LegendEntry {
    enum class Fill { Area, Bars };
    /// A line, a patch, a kind of dot, or the marks of rows.
    using Swatch = std::variant<Stroke, Fill, Dots::Shape, std::vector<Mark>>;

    QString name;
    Ink ink = Ink::Accent;
    Swatch swatch;
    bool operator==(const LegendEntry&) const = default;
};

/// Adds the entries of named layers, each name once.
void addLegendEntries(std::vector<LegendEntry>& entries, std::span<const Layer> layers);

/// Entries in rows, or one under another. Long names wrap.
class Legend {
public:
    Legend() = default;
    /// Lines that differ only in their dashes need `longLines`.
    Legend(const std::vector<LegendEntry>& entries, int textSize, double mostWidth, Qt::Orientation flow,
           bool longLines);

    QSizeF size() const { return size_; }
    bool splitsAWord() const;
    void paint(const Canvas& canvas, QPointF corner) const;

private:
    struct Item {
        LegendEntry entry;
        QRectF swatch;
        TextBlock name;
    };

    std::vector<Item> items_;
    QSizeF size_{0, 0};
    int textSize_ = 0;
};

} // namespace cutpoint
