#pragma once

#include "core/families/linear/effect_tests.h"
#include "core/figures/parts.h"

// What the figures of odds ratios have in common.

namespace cutpoint {

/// A kind that applies to linear models.
FigureKind oddsFigureKind(const QString& id, const QString& title, decltype(FigureKind::build) build);
/// For an inference that has no estimates.
Figure noOddsFigure(const Inference& inference);
/// Opens the choice of units, splines and interactions.
Remedy termsRemedy();

/// "2.56 (1.16 to 5.62)", with more decimals where the interval is narrow.
Sheet::Cell oddsRatioCell(const OddsRatio& odds);
Sheet::Cell vifCell(std::optional<double> vif);
/// "age × famhist"
QString effectName(const Encoder& encoder, std::span<const int> inputs);
/// A value of a column, to the digits that tell it from others at this distance.
double roundedTo(double value, double distance);

QString oddsRowsNote(const Inference& inference);
QString oddsIntervalsNote(const Inference& inference);
/// Names the kind of the tests of whole factors.
QString testsNote(const Inference& inference, const EffectTests& tests);

} // namespace cutpoint
