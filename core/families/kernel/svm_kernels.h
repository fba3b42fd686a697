#pragma once

#include "core/numeric/pairwise.h"

// The vector loops of a kernel SVM. Every array must be padded to whole vectors, and its padding may be overwritten.

namespace cutpoint {

/// From a·b to ‖a − b‖², given ‖a‖² and each ‖b‖².
void productsToDistances(std::span<float> values, float norm, const float* norms);
/// exp(−gamma·value)
void distancesToGaussians(std::span<float> values, float gamma);
/// (gamma·value + 1)^degree, held within what a float can be.
void productsToPowers(std::span<float> values, float gamma, int degree);

/// sums += factor·values
void addMultiple(std::span<const float> values, double factor, double* sums);
/// Σ value·weight. The padding of the weights must be zeros.
double weightedSum(std::span<const float> values, const double* weights);

/// A row's weight in the dual problem: its multiplier, with the sign of its class.
struct DualWeight {
    double value = 0;
    double lowest = 0;
    double highest = 0;

    bool canRise() const { return value < highest; }
    bool canFall() const { return value > lowest; }
};

/// Sequential minimal optimisation, with pairs chosen by second-order gain (Fan, Chen and Lin, 2005). A residual is a
/// row's class, ±1, less its margin without the intercept. It ends when no row that can rise has a residual more than
/// `tolerance` above that of one that can fall, or at the limit. Returns the number of pairs that it moved.
std::size_t optimisePairs(const FloatRows& gram, std::span<DualWeight> weights, float* residuals, float tolerance,
                          std::size_t limit);

} // namespace cutpoint
