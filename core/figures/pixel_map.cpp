#include "core/figures/pixel_map.h"

#include "core/figures/parts.h"

#include <algorithm>

namespace cutpoint {

std::optional<PixelMap> PixelMap::of(const Table& table, const QStringList& names) {
    if (!table.imageSize.isValid())
        return {};
    PixelMap map;
    map.size_ = table.imageSize;
    const auto width = static_cast<std::size_t>(map.size_.width());
    const auto height = static_cast<std::size_t>(map.size_.height());
    for (const QString& name : names) {
        const Column* column = table.find(name);
        const auto pixel = column ? static_cast<std::size_t>(column - table.columns().data()) : width * height;
        if (pixel >= width * height)
            return {};
        map.cells_.push_back((height - 1 - pixel / width) * width + pixel % width);
    }
    return map;
}

double PixelMap::fullScale(std::span<const double> values) {
    return values.empty() ? 0 : std::abs(values[largest(values, values.size() / 100 + 1).back()]);
}

Shading PixelMap::picture(std::span<const double> values, double full) const {
    Shading image{QRectF(QPointF(), size_), size_,
                  std::vector<float>(static_cast<std::size_t>(size_.width()) * size_.height()), false};
    for (std::size_t i = 0; i < cells_.size(); ++i)
        image.values[cells_[i]] = values[i] == 0 ? 0 : static_cast<float>(std::clamp(values[i] / full, -1.0, 1.0));
    return image;
}

Shading framedIn(Shading picture, const QRectF& room) {
    picture.extent.setSize(QSizeF(picture.size).scaled(room.size(), Qt::KeepAspectRatio));
    picture.extent.moveCenter(room.center());
    picture.framed = true;
    return picture;
}

} // namespace cutpoint
