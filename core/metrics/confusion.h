#pragma once

#include <QString>

#include <optional>
#include <vector>

namespace cutpoint {

class ClusteredCounts;

enum class Outcome { TruePositive, FalsePositive, FalseNegative, TrueNegative };

inline Outcome outcomeOf(bool positive, bool calledPositive) {
    if (calledPositive)
        return positive ? Outcome::TruePositive : Outcome::FalsePositive;
    return positive ? Outcome::FalseNegative : Outcome::TrueNegative;
}

struct Confusion {
    std::size_t tp = 0;
    std::size_t fp = 0;
    std::size_t fn = 0;
    std::size_t tn = 0;

    std::size_t total() const { return tp + fp + fn + tn; }
    std::size_t positives() const { return tp + fn; }
    std::size_t negatives() const { return fp + tn; }
    std::size_t called() const { return tp + fp; }
    std::size_t count(Outcome outcome) const;
    bool operator==(const Confusion&) const = default;
};

/// Empty where the denominator is zero.
inline std::optional<double> ratio(double numerator, double denominator) {
    return denominator == 0 ? std::nullopt : std::optional(numerator / denominator);
}

struct Interval {
    double low = 0;
    double high = 0;
};

/// The normal quantile of a 95% interval.
inline constexpr double z95 = 1.959963984540054;

/// Wilson's 95% interval for a share of `trials` independent rows.
Interval wilson(double share, double trials);

/// A number that follows from the four counts.
enum class Metric {
    Accuracy,
    Precision,
    Recall,
    Specificity,
    Npv,
    Fpr,
    Fnr,
    LrPositive,
    LrNegative,
    F1,
    BalancedAccuracy,
    Mcc,
    Kappa,
    BaselineAccuracy
};

struct MetricInfo {
    Metric metric;
    QString key; ///< in the report
    QString label;
    QString help;
    bool isShare = true;              ///< reads as a percentage
    std::vector<Outcome> numerator;   ///< the cells that it counts
    std::vector<Outcome> denominator; ///< the cells that it divides by

    bool isLikelihoodRatio() const { return metric == Metric::LrPositive || metric == Metric::LrNegative; }
    bool hasInterval() const { return isShare || isLikelihoodRatio(); }
};
const std::vector<MetricInfo>& metricInfos();
const MetricInfo& info(Metric metric);

/// Empty where the denominator is zero.
std::optional<double> valueOf(Metric metric, const Confusion& counts);
/// At 95%: Wilson's for a proportion, and on the log scale for a likelihood ratio. F1, MCC and kappa have none.
std::optional<Interval> intervalOf(Metric metric, const Confusion& counts, const ClusteredCounts& clustered);
/// "44 / (44 + 15)"
QString arithmeticOf(Metric metric, const Confusion& counts);

} // namespace cutpoint
