#include "core/metrics/confusion.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/metrics/clustered_counts.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

std::size_t sumOf(const std::vector<Outcome>& cells, const Confusion& counts) {
    std::size_t sum = 0;
    for (const Outcome cell : cells)
        sum += counts.count(cell);
    return sum;
}

/// "44", or "(44 + 15)"
QString writtenSum(const std::vector<Outcome>& cells, const Confusion& counts) {
    QStringList terms;
    for (const Outcome cell : cells)
        terms << formatCount(counts.count(cell));
    return terms.size() == 1 ? terms.front() : '(' + terms.join(" + ") + ')';
}

/// That of the baseline is the commoner class.
std::vector<Outcome> numeratorOf(Metric metric, const Confusion& counts) {
    using enum Outcome;
    if (metric != Metric::BaselineAccuracy)
        return info(metric).numerator;
    if (counts.positives() > counts.negatives())
        return {TruePositive, FalseNegative};
    return {FalsePositive, TrueNegative};
}

std::optional<double> matthews(const Confusion& counts) {
    const double tp = counts.tp, fp = counts.fp, fn = counts.fn, tn = counts.tn;
    return ratio(tp * tn - fp * fn, std::sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)));
}

/// Cohen (1960).
std::optional<double> cohensKappa(const Confusion& counts) {
    const double tp = counts.tp, fp = counts.fp, fn = counts.fn, tn = counts.tn;
    return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn));
}

/// How often one result of a test occurs in each class. The likelihood ratio is the first share over the second.
struct ResultCounts {
    double ofPositives;
    double positives;
    double ofNegatives;
    double negatives;

    std::optional<double> likelihoodRatio() const { return ratio(ofPositives * negatives, ofNegatives * positives); }
};

ResultCounts resultCounts(Metric metric, const Confusion& counts) {
    const bool called = metric == Metric::LrPositive;
    return {static_cast<double>(called ? counts.tp : counts.fn), static_cast<double>(counts.positives()),
            static_cast<double>(called ? counts.fp : counts.tn), static_cast<double>(counts.negatives())};
}

/// Simel, Samsa and Matchar (1991). Where empty cells make the variance zero or infinite, each cell gains a half.
Interval likelihoodRatioInterval(ResultCounts result, const ClusteredCounts& clustered) {
    const double value = *result.likelihoodRatio();
    if (result.ofPositives == 0 || (result.ofPositives == result.positives && result.ofNegatives == result.negatives))
        result = {result.ofPositives + 0.5, result.positives + 1, result.ofNegatives + 0.5, result.negatives + 1};
    const double centre = *result.likelihoodRatio();
    const auto logError = [&](Metric share, double hits, double rows) {
        return std::sqrt(clustered.designEffect(share) * (1 / hits - 1 / rows));
    };
    const double error = clustered.errorOfSum(logError(Metric::Recall, result.ofPositives, result.positives),
                                              logError(Metric::Specificity, result.ofNegatives, result.negatives));
    const double factor = std::exp(z95 * error);
    return {std::min(value, centre / factor), std::max(value, centre * factor)};
}

/// Newcombe's (1998) combination of the Wilson intervals of recall and specificity.
Interval balancedAccuracyInterval(const Confusion& counts, const ClusteredCounts& clustered) {
    const double recall = *valueOf(Metric::Recall, counts);
    const double specificity = *valueOf(Metric::Specificity, counts);
    const Interval first = *intervalOf(Metric::Recall, counts, clustered);
    const Interval second = *intervalOf(Metric::Specificity, counts, clustered);
    const double down = clustered.errorOfSum(recall - first.low, specificity - second.low);
    const double up = clustered.errorOfSum(first.high - recall, second.high - specificity);
    return {(recall + specificity - down) / 2, (recall + specificity + up) / 2};
}

std::vector<MetricInfo> listMetrics() {
    constexpr Outcome tp = Outcome::TruePositive, fp = Outcome::FalsePositive;
    constexpr Outcome fn = Outcome::FalseNegative, tn = Outcome::TrueNegative;
    // clang-format off
    return {
        {Metric::Accuracy, "accuracy", Text::tr("Accuracy"),
         Text::tr("The share of all rows that are called rightly."), true, {tp, tn}, {tp, fp, fn, tn}},
        {Metric::Precision, "precision", Text::tr("Precision"),
         Text::tr("Of the rows called positive, the share that are positive."), true, {tp}, {tp, fp}},
        {Metric::Recall, "recall", Text::tr("Recall"),
         Text::tr("Of the positive rows, the share that are found; also called sensitivity."), true, {tp}, {tp, fn}},
        {Metric::Specificity, "specificity", Text::tr("Specificity"),
         Text::tr("Of the negative rows, the share that are called negative."), true, {tn}, {tn, fp}},
        {Metric::Npv, "npv", Text::tr("NPV"),
         Text::tr("Negative predictive value: of the rows called negative, the share that are negative."), true,
         {tn}, {tn, fn}},
        {Metric::Fpr, "fpr", Text::tr("False positive rate"),
         Text::tr("Of the negative rows, the share that raise a false alarm."), true, {fp}, {fp, tn}},
        {Metric::Fnr, "fnr", Text::tr("False negative rate"),
         Text::tr("Of the positive rows, the share that are missed."), true, {fn}, {fn, tp}},
        {Metric::LrPositive, "lr_positive", Text::tr("LR+"),
         Text::tr("Positive likelihood ratio: a positive call multiplies the odds of being positive by this."), false,
         {tp, fp}, {tp, fp, fn, tn}},
        {Metric::LrNegative, "lr_negative", Text::tr("LR−"),
         Text::tr("Negative likelihood ratio: a negative call multiplies the odds of being positive by this."), false,
         {fn, tn}, {tp, fp, fn, tn}},
        {Metric::F1, "f1", Text::tr("F1"),
         Text::tr("The harmonic mean of precision and recall: high only when both are."), false,
         {tp, tp}, {tp, tp, fp, fn}},
        {Metric::BalancedAccuracy, "balanced_accuracy", Text::tr("Balanced accuracy"),
         Text::tr("The mean of recall and specificity: accuracy as if both classes were equally common."), true,
         {tp, tn}, {tp, fp, fn, tn}},
        {Metric::Mcc, "mcc", Text::tr("MCC"),
         Text::tr("Matthews' correlation between the calls and the truth: 1 is perfect and 0 is chance."), false,
         {tp, fp, fn, tn}, {tp, fp, fn, tn}},
        {Metric::Kappa, "kappa", Text::tr("Kappa"),
         Text::tr("Cohen's agreement between the calls and the truth: 1 is perfect and 0 is chance."), false,
         {tp, fp, fn, tn}, {tp, fp, fn, tn}},
        {Metric::BaselineAccuracy, "baseline_accuracy", Text::tr("Baseline accuracy"),
         Text::tr("The accuracy of always calling the commoner class."), true, {}, {tp, fp, fn, tn}},
    };
    // clang-format on
}

} // namespace

std::size_t Confusion::count(Outcome outcome) const {
    switch (outcome) {
    case Outcome::TruePositive:
        return tp;
    case Outcome::FalsePositive:
        return fp;
    case Outcome::FalseNegative:
        return fn;
    case Outcome::TrueNegative:
        break;
    }
    return tn;
}

Interval wilson(double share, double trials) {
    const double pull = z95 * z95 / trials;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

const std::vector<MetricInfo>& metricInfos() {
    return inCurrentWording<listMetrics>();
}

const MetricInfo& info(Metric metric) {
    return metricInfos()[static_cast<std::size_t>(metric)];
}

std::optional<double> valueOf(Metric metric, const Confusion& counts) {
    if (metric == Metric::Mcc)
        return matthews(counts);
    if (metric == Metric::Kappa)
        return cohensKappa(counts);
    if (info(metric).isLikelihoodRatio())
        return resultCounts(metric, counts).likelihoodRatio();
    if (metric == Metric::BalancedAccuracy) {
        const double positives = counts.positives(), negatives = counts.negatives();
        return ratio(counts.tp * negatives + counts.tn * positives, 2 * positives * negatives);
    }
    if (metric == Metric::BaselineAccuracy)
        return ratio(sumOf(numeratorOf(metric, counts), counts), counts.total());
    return ratio(sumOf(info(metric).numerator, counts), sumOf(info(metric).denominator, counts));
}

std::optional<Interval> intervalOf(Metric metric, const Confusion& counts, const ClusteredCounts& clustered) {
    const std::optional<double> value = valueOf(metric, counts);
    if (!value || !info(metric).hasInterval())
        return {};
    if (info(metric).isLikelihoodRatio())
        return likelihoodRatioInterval(resultCounts(metric, counts), clustered);
    if (metric == Metric::BalancedAccuracy)
        return balancedAccuracyInterval(counts, clustered);
    const std::vector<Outcome>& denominator = info(metric).denominator;
    return wilson(*value,
                  sumOf(denominator, counts) / clustered.designEffect(numeratorOf(metric, counts), denominator));
}

QString arithmeticOf(Metric metric, const Confusion& counts) {
    const QString tp = formatCount(counts.tp), fp = formatCount(counts.fp);
    const QString fn = formatCount(counts.fn), tn = formatCount(counts.tn);
    if (metric == Metric::F1)
        return QString("2 × %1 / (2 × %1 + %2 + %3)").arg(tp, fp, fn);
    if (metric == Metric::Mcc)
        return QString("(%1 × %4 − %2 × %3) / √((%1 + %2) × (%1 + %3) × (%4 + %2) × (%4 + %3))").arg(tp, fp, fn, tn);
    if (metric == Metric::Kappa)
        return QString("2 × (%1 × %4 − %2 × %3) / ((%1 + %2) × (%2 + %4) + (%1 + %3) × (%3 + %4))").arg(tp, fp, fn, tn);
    const QString positives = formatCount(counts.positives()), negatives = formatCount(counts.negatives());
    if (metric == Metric::BalancedAccuracy)
        return QString("(%1 / %2 + %3 / %4) / 2").arg(tp, positives, tn, negatives);
    if (info(metric).isLikelihoodRatio()) {
        const bool called = metric == Metric::LrPositive;
        return QString("(%1 / %2) / (%3 / %4)").arg(called ? tp : fn, positives, called ? fp : tn, negatives);
    }
    return writtenSum(numeratorOf(metric, counts), counts) + " / " + writtenSum(info(metric).denominator, counts);
}

} // namespace cutpoint
