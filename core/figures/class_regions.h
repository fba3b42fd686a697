#pragma once

#include "core/figures/surface.h"

namespace cutpoint {

/// The scores of every class at each cell of a grid.
struct ClassSurface {
    Surface grid; ///< without values
    ScoreMatrix scores;

    /// That of one class.
    Surface of(int id) const;
};

/// Which class each part of a plane is called, at any raw cut.
class ClassRegions {
public:
    ClassRegions(ClassSurface surface, const ClassRule& rule);

    /// Undecided parts, and those without scores, are left blank.
    Shading shading(double cut) const;
    QList<QLineF> borders(double cut) const;

private:
    bool isKnown(std::size_t cell) const { return !std::isnan(surface_.scores.columns.front()[cell]); }
    /// Where the call changes between two neighbouring cells.
    QPointF crossing(std::size_t from, std::size_t to, double cut) const;

    ClassSurface surface_;
    std::vector<Call> calls_;
};

using Borders = std::function<QList<QLineF>(double cut)>;

/// The boundary of two classes or more, at any raw cut.
Borders bordersOf(ClassSurface surface, const ClassRule& rule = {});

} // namespace cutpoint
