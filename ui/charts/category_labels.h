#pragma once

#include "ui/charts/canvas.h"
#include "ui/charts/geometry.h"
#include "ui/charts/text_block.h"

namespace cutpoint {

/// The names along an axis of categories: wrapped, then made smaller, and only then thinned to every second or third.
class CategoryLabels {
public:
    CategoryLabels() = default;
    /// `room` is the most that the strip of labels may take: along the axis it is the plot's own length.
    CategoryLabels(const QStringList& names, const Stretch& shown, Qt::Orientation orientation, QSizeF room,
                   int textSize, int leastText);

    /// Across the axis.
    double thickness() const { return thickness_; }
    /// Whether the names had to be smaller than the text round them.
    bool isShrunk() const { return shrunk_; }
    void paint(const Canvas& canvas, const Mapping& mapping) const;

private:
    Qt::Orientation orientation_ = Qt::Vertical;
    std::vector<std::pair<qsizetype, TextBlock>> labels_;
    double thickness_ = 0;
    bool shrunk_ = false;
};

} // namespace cutpoint
