#include "core/metrics/threshold_rule.h"

#include "core/metrics/usefulness.h"

#include <limits>

namespace cutpoint {
namespace {

constexpr double targetMissed = -std::numeric_limits<double>::infinity();

/// What a rule maximises. Equal fractions give equal values, so ties are exact.
double merit(const Decision& decision, const Confusion& counts) {
    const double tp = counts.tp, fp = counts.fp;
    const double positives = counts.positives(), negatives = counts.negatives();
    switch (decision.rule) {
    case Rule::MinPrecision:
        return tp / (tp + fp) >= decision.target ? tp : targetMissed;
    case Rule::MinRecall:
        return positives > 0 && tp / positives >= decision.target ? 0 : targetMissed;
    case Rule::MaxFpr:
        return negatives > 0 && fp / negatives <= decision.target ? tp : targetMissed;
    case Rule::MaxF1:
        return tp / (tp + fp + positives);
    case Rule::MaxAccuracy:
        return tp - fp;
    case Rule::Youden:
        return tp * negatives - fp * positives;
    case Rule::Cost:
        return -expectedCost(counts, decision.fpCost, decision.fnCost, decision.prevalence).value_or(-targetMissed);
    case Rule::None:
        break;
    }
    return targetMissed;
}

} // namespace

std::optional<double> chooseThreshold(const ThresholdTable& table, const Decision& decision) {
    std::optional<double> chosen;
    double best = targetMissed;
    table.forEachPoint([&](const OperatingPoint& point) {
        const Confusion& counts = point.counts;
        const double value = merit(decision, counts);
        if (value <= best)
            return;
        // No threshold parts two margins that round to the same probability.
        const double shown = shownScore(table.scale(), point.raw);
        if (counts.fn + counts.tn > 0 && shownScore(table.scale(), table.highestUncalled(counts)) == shown)
            return;
        best = value;
        chosen = shown;
    });
    return chosen;
}

} // namespace cutpoint
