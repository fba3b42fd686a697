#include "core/metrics/threshold_rule.h"

#include "core/metrics/usefulness.h"
#include "core/numeric/parallel.h"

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

Threshold beyondEveryScore(const ThresholdTable& table) {
    if (showsProbability(table.scale()))
        return std::nextafter(1.0, 2.0);
    return shownScore(table.scale(), std::nextafter(table.highestUncalled(table.atRaw(HUGE_VAL)), HUGE_VAL));
}

/// Shortens the rising `scores` to those below `cut`, and returns how many went.
std::size_t dropFrom(double cut, std::span<const double>& scores) {
    const std::size_t before = scores.size();
    while (!scores.empty() && scores.back() >= cut)
        scores = scores.first(scores.size() - 1);
    return before - scores.size();
}

} // namespace

std::optional<Threshold> chooseThreshold(const ThresholdTable& table, const Decision& decision,
                                         const ThresholdTable& leftOut) {
    std::span<const double> leftOutPositives = leftOut.positives();
    std::span<const double> leftOutNegatives = leftOut.negatives();
    Confusion counts{.fn = table.positives().size() - leftOutPositives.size(),
                     .tn = table.negatives().size() - leftOutNegatives.size()};
    const bool mayCallNobody = decision.rule == Rule::Cost || decision.rule == Rule::MaxAccuracy;
    double best = mayCallNobody ? merit(decision, counts) : targetMissed;
    std::optional<OperatingPoint> chosen;
    Confusion leftOutCalled;
    table.forEachPoint([&](const OperatingPoint& point) {
        leftOutCalled.tp += dropFrom(point.raw, leftOutPositives);
        leftOutCalled.fp += dropFrom(point.raw, leftOutNegatives);
        const Confusion& all = point.counts;
        const std::size_t calledBefore = counts.called();
        counts = {all.tp - leftOutCalled.tp, all.fp - leftOutCalled.fp, all.fn - leftOutPositives.size(),
                  all.tn - leftOutNegatives.size()};
        if (const double value = merit(decision, counts); value > best && counts.called() > calledBefore) {
            best = value;
            chosen = point;
        }
    });
    if (chosen)
        return Threshold::atRaw(table.scale(), chosen->raw, table.highestUncalled(chosen->counts));
    return best > targetMissed ? std::optional(beyondEveryScore(table)) : std::nullopt;
}

Confusion crossValidatedCounts(const ThresholdTable& table, std::span<const ThresholdTable* const> folds,
                               const Decision& decision, const Threshold& usual) {
    std::vector<Confusion> parts(folds.size());
    parallelFor(folds.size(), [&](std::size_t fold) {
        parts[fold] = folds[fold]->at(chooseThreshold(table, decision, *folds[fold]).value_or(usual));
    });
    Confusion sum;
    for (const auto& [tp, fp, fn, tn] : parts)
        sum = {sum.tp + tp, sum.fp + fp, sum.fn + fn, sum.tn + tn};
    return sum;
}

} // namespace cutpoint
