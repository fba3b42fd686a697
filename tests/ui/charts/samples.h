#pragma once

#include "ui/charts/render.h"

// Figures made by hand, so that drawing is tested apart from the catalogue.

namespace cutpoint::test {

/// Sixty characters.
QString longName(int number);

/// Two overlapping heaps of rows, one in `onePositiveIn` positive, scored by their x.
Cloud sampleCloud(std::size_t rows, std::size_t onePositiveIn = 2);
Figure cloudFigure(const Cloud& cloud);
/// A rising line and a handle that follows the threshold, on axes from 0 to 1.
Figure curveFigure();
/// Each kind of figure, with the most awkward text in every place that takes any.
std::vector<FigurePtr> awkwardFigures();

inline std::vector<FigurePtr> only(Figure figure) {
    return {std::make_shared<const Figure>(std::move(figure))};
}

/// The pixels that are close to a colour.
int countPixels(const QImage& image, const QColor& colour, int tolerance = 40);

} // namespace cutpoint::test
