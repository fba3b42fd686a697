#include "core/metrics/confusion.h"

#include "core/base/text.h"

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

std::vector<Outcome> commonerClass(const Confusion& counts) {
    using enum Outcome;
    if (counts.positives() > counts.negatives())
        return {TruePositive, FalseNegative};
    return {FalsePositive, TrueNegative};
}

std::optional<double> matthews(const Confusion& counts) {
    const double tp = counts.tp, fp = counts.fp, fn = counts.fn, tn = counts.tn;
    return ratio(tp * tn - fp * fn, std::sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)));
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

Interval wilson(double share, std::size_t trials) {
    const double pull = z95 * z95 / trials;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

const std::vector<MetricInfo>& metricInfos() {
    constexpr Outcome tp = Outcome::TruePositive, fp = Outcome::FalsePositive;
    constexpr Outcome fn = Outcome::FalseNegative, tn = Outcome::TrueNegative;
    // clang-format off
    static const std::vector<MetricInfo> infos = {
        {Metric::Accuracy, "accuracy", Text::tr("Accuracy"),
         Text::tr("The share of all rows that are called rightly."), true, {tp, tn}, {tp, fp, fn, tn}},
        {Metric::Precision, "precision", Text::tr("Precision"),
         Text::tr("Of the rows called positive, the share that are positive."), true, {tp}, {tp, fp}},
        {Metric::Recall, "recall", Text::tr("Recall"),
         Text::tr("Of the positive rows, the share that are found; also called sensitivity."), true, {tp}, {tp, fn}},
        {Metric::Specificity, "specificity", Text::tr("Specificity"),
         Text::tr("Of the negative rows, the share that are called negative."), true, {tn}, {tn, fp}},
        {Metric::Fpr, "fpr", Text::tr("False positive rate"),
         Text::tr("Of the negative rows, the share that raise a false alarm."), true, {fp}, {fp, tn}},
        {Metric::Fnr, "fnr", Text::tr("False negative rate"),
         Text::tr("Of the positive rows, the share that are missed."), true, {fn}, {fn, tp}},
        {Metric::F1, "f1", Text::tr("F1"),
         Text::tr("The harmonic mean of precision and recall: high only when both are."), false,
         {tp, tp}, {tp, tp, fp, fn}},
        {Metric::Mcc, "mcc", Text::tr("MCC"),
         Text::tr("Matthews' correlation between the calls and the truth: 1 is perfect and 0 is chance."), false,
         {tp, fp, fn, tn}, {tp, fp, fn, tn}},
        {Metric::BaselineAccuracy, "baseline_accuracy", Text::tr("Baseline accuracy"),
         Text::tr("The accuracy of always calling the commoner class."), true, {}, {tp, fp, fn, tn}},
    };
    // clang-format on
    return infos;
}

const MetricInfo& info(Metric metric) {
    return metricInfos()[static_cast<std::size_t>(metric)];
}

std::optional<double> valueOf(Metric metric, const Confusion& counts) {
    if (metric == Metric::Mcc)
        return matthews(counts);
    if (metric == Metric::BaselineAccuracy)
        return ratio(sumOf(commonerClass(counts), counts), counts.total());
    return ratio(sumOf(info(metric).numerator, counts), sumOf(info(metric).denominator, counts));
}

std::optional<Interval> intervalOf(Metric metric, const Confusion& counts) {
    const std::optional<double> share = valueOf(metric, counts);
    if (!share || !info(metric).isShare)
        return {};
    return wilson(*share, sumOf(info(metric).denominator, counts));
}

QString arithmeticOf(Metric metric, const Confusion& counts) {
    const QString tp = formatCount(counts.tp), fp = formatCount(counts.fp);
    const QString fn = formatCount(counts.fn), tn = formatCount(counts.tn);
    if (metric == Metric::F1)
        return QString("2 × %1 / (2 × %1 + %2 + %3)").arg(tp, fp, fn);
    if (metric == Metric::Mcc)
        return QString("(%1 × %4 − %2 × %3) / √((%1 + %2) × (%1 + %3) × (%4 + %2) × (%4 + %3))").arg(tp, fp, fn, tn);
    const std::vector<Outcome> numerator =
        metric == Metric::BaselineAccuracy ? commonerClass(counts) : info(metric).numerator;
    return writtenSum(numerator, counts) + " / " + writtenSum(info(metric).denominator, counts);
}

} // namespace cutpoint
