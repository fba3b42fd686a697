#include "core/metrics/clustered_counts.h"

#include "core/metrics/clustered_error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

std::array<double, 4> indicatorOf(const std::vector<Outcome>& cells) {
    std::array<double, 4> weights{};
    for (const Outcome cell : cells)
        weights[static_cast<std::size_t>(cell)] = 1;
    return weights;
}

} // namespace

void ClusteredCounts::add(const Confusion& cluster, double weight) {
    const Weights counts{static_cast<double>(cluster.tp), static_cast<double>(cluster.fp),
                         static_cast<double>(cluster.fn), static_cast<double>(cluster.tn)};
    for (std::size_t first = 0; first < counts.size(); ++first) {
        totals_[first] += weight * counts[first];
        for (std::size_t second = 0; second < counts.size(); ++second)
            products_[first][second] += weight * counts[first] * counts[second];
    }
}

double ClusteredCounts::designEffect(const std::vector<Outcome>& numerator,
                                     const std::vector<Outcome>& denominator) const {
    const Weights all = indicatorOf(denominator);
    const double rows = total(all);
    if (rows == 0)
        return 1;
    const double ifAlike = product(all, all) / rows;
    const double hits = total(indicatorOf(numerator));
    const Weights residuals = residual(numerator, denominator);
    const std::optional<ClusteredError> error = ClusteredError::of(product(residuals, residuals), rows / ifAlike);
    // Rows that all agree say nothing of how much clusters differ.
    if (!error || hits == 0 || hits == rows)
        return ifAlike;
    return std::clamp(std::pow(error->reach() / z95, 2) / (hits * (1 - hits / rows)), 1.0, ifAlike);
}

double ClusteredCounts::errorOfSum(double ofRecall, double ofSpecificity) const {
    const double shared = std::sqrt(2 * classCorrelation() * std::abs(ofRecall * ofSpecificity));
    return std::hypot(std::hypot(ofRecall, ofSpecificity), shared);
}

ClusteredCounts ClusteredCounts::withClassesSwapped() const {
    const auto swapped = [](const auto& cells) { return std::array{cells[1], cells[0], cells[3], cells[2]}; };
    ClusteredCounts other;
    other.totals_ = swapped(totals_);
    std::ranges::transform(swapped(products_), other.products_.begin(), swapped);
    return other;
}

double ClusteredCounts::classCorrelation() const {
    if (total({1, 0, 1, 0}) == 0 || total({0, 1, 0, 1}) == 0)
        return 0;
    const Weights recall = residual(info(Metric::Recall).numerator, info(Metric::Recall).denominator);
    const Weights specificity = residual(info(Metric::Specificity).numerator, info(Metric::Specificity).denominator);
    const double squares = product(recall, recall) * product(specificity, specificity);
    return squares > 0 ? std::clamp(product(recall, specificity) / std::sqrt(squares), 0.0, 1.0) : 0;
}

double ClusteredCounts::total(const Weights& weights) const {
    return std::inner_product(weights.begin(), weights.end(), totals_.begin(), 0.0);
}

double ClusteredCounts::product(const Weights& first, const Weights& second) const {
    double sum = 0;
    for (std::size_t cell = 0; cell < first.size(); ++cell)
        sum += first[cell] * std::inner_product(second.begin(), second.end(), products_[cell].begin(), 0.0);
    return sum;
}

ClusteredCounts::Weights ClusteredCounts::residual(const std::vector<Outcome>& numerator,
                                                   const std::vector<Outcome>& denominator) const {
    Weights weights = indicatorOf(numerator);
    const double share = total(weights) / total(indicatorOf(denominator));
    for (const Outcome cell : denominator)
        weights[static_cast<std::size_t>(cell)] -= share;
    return weights;
}

} // namespace cutpoint
