#include "core/metrics/class_confusion.h"

#include "core/base/text.h"
#include "core/metrics/class_intervals.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

std::optional<double> overallAccuracy(const ClassConfusion& counts) {
    return ratio(counts.right(), counts.decided());
}

std::optional<double> baselineAccuracy(const ClassConfusion& counts) {
    return ratio(counts.actual(counts.commonest()), counts.decided());
}

std::optional<Interval> baselineInterval(const ClassConfusion& counts, const ClusteredClasses& clustered) {
    const double effect = clustered.againstRest(counts.commonest()).designEffectAmongAll(Metric::Recall);
    const std::optional<double> share = baselineAccuracy(counts);
    return share ? std::optional(wilson(*share, counts.decided() / effect)) : std::nullopt;
}

template <Metric metric, bool byRows = false>
std::optional<Interval> intervalOfMean(const ClassConfusion& counts, const ClusteredClasses& clustered) {
    return averageInterval(metric, counts, clustered, byRows);
}

/// The sum over classes of a product of two totals.
template <class First, class Second>
double sumOfProducts(const ClassConfusion& counts, First first, Second second) {
    double sum = 0;
    for (int id = 0; id < counts.classCount(); ++id)
        sum += static_cast<double>((counts.*first)(id)) * (counts.*second)(id);
    return sum;
}

/// Gorodkin (2004).
std::optional<double> overallMatthews(const ClassConfusion& counts) {
    constexpr auto actual = &ClassConfusion::actual;
    constexpr auto called = &ClassConfusion::called;
    const double rows = counts.decided();
    return ratio(counts.right() * rows - sumOfProducts(counts, actual, called),
                 std::sqrt((rows * rows - sumOfProducts(counts, called, called)) *
                           (rows * rows - sumOfProducts(counts, actual, actual))));
}

/// Cohen (1960).
std::optional<double> overallKappa(const ClassConfusion& counts) {
    const double rows = counts.decided();
    const double chance = sumOfProducts(counts, &ClassConfusion::actual, &ClassConfusion::called);
    return ratio(counts.right() * rows - chance, rows * rows - chance);
}

} // namespace

void ClassConfusion::add(int truth, int called, std::size_t rows) {
    cells_[truth * (classCount_ + 1) + called] += rows;
    called_[called] += rows;
    if (called == classCount_)
        return;
    actual_[truth] += rows;
    decided_ += rows;
    if (truth == called)
        right_ += rows;
}

int ClassConfusion::commonest() const {
    return static_cast<int>(std::ranges::max_element(actual_) - actual_.begin());
}

Confusion ClassConfusion::againstRest(int id) const {
    const std::size_t tp = count(id, id);
    return {tp, called(id) - tp, actual(id) - tp, decided() + tp - called(id) - actual(id)};
}

const std::vector<ClassMetric>& classMetrics() {
    static const std::vector<ClassMetric> metrics{
        {"accuracy", Text::tr("Accuracy"), true, overallAccuracy, intervalOfMean<Metric::Recall, true>},
        {"baseline_accuracy", Text::tr("Baseline accuracy"), true, baselineAccuracy, baselineInterval},
        {"balanced_accuracy", Text::tr("Balanced accuracy"), true,
         [](const ClassConfusion& counts) { return macroAverage(Metric::Recall, counts); },
         intervalOfMean<Metric::Recall>},
        {"macro_f1", Text::tr("Macro F1"), false,
         [](const ClassConfusion& counts) { return macroAverage(Metric::F1, counts); }, intervalOfMean<Metric::F1>},
        {"mcc", Text::tr("MCC"), false, overallMatthews},
        {"kappa", Text::tr("Kappa"), false, overallKappa}};
    return metrics;
}

const ClassMetric* classMetric(Metric metric) {
    const auto found = std::ranges::find(classMetrics(), info(metric).key, &ClassMetric::key);
    return found == classMetrics().end() ? nullptr : &*found;
}

std::optional<double> macroAverage(Metric metric, const ClassConfusion& counts, bool byRows) {
    double sum = 0;
    double total = 0;
    for (int id = 0; id < counts.classCount(); ++id) {
        const std::optional<double> value = valueOf(metric, counts.againstRest(id));
        // A class that is never called has no precision. Leaving it out would reward a model that ignores it.
        if (!value && counts.actual(id) == 0)
            continue;
        const double weight = byRows ? counts.actual(id) : 1;
        sum += weight * value.value_or(0);
        total += weight;
    }
    return ratio(sum, total);
}

} // namespace cutpoint
