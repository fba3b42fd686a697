#pragma once

#include "core/base/classes.h"
#include "core/metrics/clustered_classes.h"
#include "core/metrics/threshold_table.h"

#include <memory>

namespace cutpoint {

class ClassClusterTable;

/// How a row's scores become one of more than two classes.
struct ClassRule {
    enum class Kind {
        Likeliest,  ///< the first on a tie; the threshold plays no part
        Threshold,  ///< the class in focus if its score reaches the threshold, else the likeliest of the others
        Confidence, ///< the likeliest if its score reaches the threshold, else undecided
    };

    Kind kind = Kind::Likeliest;
    int focus = 0;
    std::optional<int> kept; ///< the class that a pin's threshold belongs to, while another is in focus

    int thresholdClass() const { return kept.value_or(focus); }
    bool operator==(const ClassRule&) const = default;
};

/// One row's call at any threshold. The class count stands for undecided.
struct Call {
    double score = 0; ///< raw: the one that is compared with the threshold
    std::uint8_t reached = 0;
    std::uint8_t missed = 0;

    int at(double cut) const { return score >= cut ? reached : missed; }
};

/// Of two classes, the rule plays no part.
std::vector<Call> callsOf(const ScoreMatrix& raw, const ClassRule& rule);

/// Rows in buckets by their true class and their two possible calls, each sorted by score: the confusion matrix at
/// any threshold is a binary search in each bucket.
class ClassTable {
public:
    ClassTable(const ScoreMatrix& raw, const ClassIds& classes, const ClassRule& rule, const Clusters& clusters = {});

    const ClassRule& rule() const { return rule_; }
    /// In the order of the rows.
    const std::vector<Call>& calls() const { return calls_; }
    ClassConfusion atRaw(double cut) const;
    /// For the intervals of that matrix.
    ClusteredClasses clusteredAtRaw(double cut) const;

private:
    struct Bucket {
        int truth = 0;
        Call call;
        std::vector<double> scores;
    };

    int classCount_;
    ClassRule rule_;
    std::vector<Call> calls_;
    std::vector<Bucket> buckets_;
    std::shared_ptr<const ClassClusterTable> clusters_; ///< null for independent rows
};

/// The mean over classes of one member of their rankings, where it is defined.
std::optional<double> macroAverage(std::span<const Ranking> rankings, std::optional<double> Ranking::* member);

/// A few numbers that stand for the scores of many classes, with each row given its likeliest. All but the accuracy
/// are macro averages.
struct ClassSummary {
    std::optional<double> accuracy;
    std::optional<double> precision;
    std::optional<double> recall;
    std::optional<double> rocAuc;
    std::optional<double> averagePrecision;

    /// Of accuracy, precision or recall.
    std::optional<double> of(Metric metric) const {
        return metric == Metric::Accuracy ? accuracy : metric == Metric::Precision ? precision : recall;
    }
};

ClassSummary summariseClasses(const ScoreMatrix& raw, const ClassIds& classes);

} // namespace cutpoint
