#pragma once

#include "core/base/buffer.h"
#include "core/base/classes.h"
#include "core/numeric/lanes.h"

#include <array>

namespace cutpoint {

/// weight·log(1 + exp(sharpness·(corner − m))) / sharpness, where m is the margin, negated for a negative row.
/// As it stands this is the logistic loss. With the corner at 1 it tends to the hinge as the sharpness grows.
struct MarginLoss {
    double corner = 0;
    double sharpness = 1;
    std::array<double, 2> classWeights{1, 1};
};

struct LossSums {
    double hinge = 0;     ///< of weight·max(0, corner − m)
    double smoothing = 0; ///< what the loss adds to that
    double mistakes = 0;  ///< rows with m ≤ 0

    LossSums& operator+=(const LossSums& other) {
        hinge += other.hinge;
        smoothing += other.smoothing;
        mistakes += other.mistakes;
        return *this;
    }
};

/// The most rows that `sumLoss` takes at once.
constexpr std::size_t maxLossRows = 512;

/// Also writes each row's derivative with respect to its margin.
LossSums sumLoss(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes);
void lossSlopes(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes);
void lossCurvatures(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* curvatures);

/// Log-odds of level + slope · (x − centre).
struct LogOddsLine {
    double level = 0;
    double slope = 0;
    double centre = 0;
};

/// The logistic loss of a line, and what Newton's method needs. Each sum with x in it is about the line's centre.
struct LineSums {
    double loss = 0;
    // By the power of x that each is multiplied by:
    std::array<double, 2> residuals{}; ///< of p − y, the first derivative
    std::array<double, 3> weights{};   ///< of p(1 − p), the second
    std::array<double, 4> skews{};     ///< of p(1 − p)(1 − 2p), the third
    double farthest = 0;               ///< the largest distance of x from the centre
};
/// Adds at most `maxLossRows` rows.
void addLineSums(const LogOddsLine& line, const double* x, BinaryLabelSpan y, LineSums& sums);

struct SoftmaxSums {
    double loss = 0;
    double mistakes = 0; ///< rows whose own class has not the one largest margin

    SoftmaxSums& operator+=(const SoftmaxSums& other) {
        loss += other.loss;
        mistakes += other.mistakes;
        return *this;
    }
};

/// weight·(log Σ exp(margin) − the margin of the row's own class), with a margin for each class.
struct SoftmaxLoss {
    SoftmaxLoss(const ClassIds& classes, bool balanced)
        : y(classes), classWeights(balanced ? y.balancedWeights() : std::vector(y.counts().size(), 1.0)) {}

    /// Sums the loss of some rows, and turns their margins into its derivatives. `logSums`, unless it is
    /// null, gets each row's log Σ exp(margin).
    SoftmaxSums toSlopes(RowSpan rows, Strided<double> margins, double* logSums = nullptr) const;

    const ClassIds& y;
    std::vector<double> classWeights;
};

} // namespace cutpoint
