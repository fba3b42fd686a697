#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

/// Shows a value for each of some columns as a picture, where those columns are pixels.
class PixelMap {
public:
    /// Empty unless each name is a pixel of the table's pictures.
    static std::optional<PixelMap> of(const Table& table, const QStringList& names);

    /// The size that gets the full colour: a high quantile, so that a few rarely inked pixels do not wash out the rest.
    static double fullScale(std::span<const double> values);
    /// One unit for each pixel, from the origin.
    Shading picture(std::span<const double> values, double full) const;

private:
    QSize size_;
    std::vector<std::size_t> cells_; ///< of a Shading, for each name
};

/// The picture in a frame, as large as fits in the middle of `room`.
Shading framedIn(Shading picture, const QRectF& room);

} // namespace cutpoint
