#pragma once

#include "core/figures/axes.h"

namespace cutpoint {

/// Lines drawn by hand on a plot. Each either closes into a loop or goes straight on at both ends, so that together
/// they divide the whole plane into regions.
class Drawing {
public:
    using Path = QList<QPointF>;
    /// A bit for each line: the side of it that a point lies on.
    using Region = std::uint32_t;
    static constexpr std::size_t maxLines = 32;

    /// From "x y x y;x y x y" in data coordinates. Throws an InputError for any other text.
    Drawing(const QString& text, const Axis& x, const Axis& y);
    QString text() const;

    bool empty() const { return lines_.empty(); }
    /// A stroke adds a line. A mere click removes the line under it.
    void take(const Path& stroke);

    Region regionOf(QPointF point) const;
    /// In data coordinates: what was drawn, and what was added to it.
    QList<QLineF> drawn() const;
    QList<QLineF> added() const;

private:
    /// In shares of the axes.
    struct Divider {
        Path drawn;
        Path whole;
    };

    void add(const Path& shares);
    QPointF inShares(QPointF point) const;
    QPointF inData(QPointF shares) const;

    Range x_;
    Range y_;
    std::vector<Divider> lines_;
};

} // namespace cutpoint
