#pragma once

#include "ui/charts/geometry.h"

#include <QFont>

namespace cutpoint {

struct Tick {
    double value = 0;
    QString label;
};

/// Round values in the order of the stretch, as many as fit comfortably along `pixels`.
std::vector<Tick> niceTicks(const Axis& axis, const Stretch& stretch, Qt::Orientation orientation, double pixels,
                            const QFont& font);

double widestLabel(const std::vector<Tick>& ticks, const QFont& font);

/// One coordinate, as it is read out.
QString describeValue(const Axis& axis, double value);

} // namespace cutpoint
