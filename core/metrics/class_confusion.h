#pragma once

#include "core/metrics/confusion.h"

namespace cutpoint {

class ClusteredClasses;

/// The confusion matrix of more than two classes. Undecided rows are counted apart, and play no part in any metric.
class ClassConfusion {
public:
    explicit ClassConfusion(int classCount)
        : classCount_(classCount), cells_(static_cast<std::size_t>(classCount) * (classCount + 1)), actual_(classCount),
          called_(classCount + 1) {}

    /// `called` is a class, or `classCount()` for undecided rows.
    void add(int truth, int called, std::size_t rows);
    std::size_t count(int truth, int called) const { return cells_[truth * (classCount_ + 1) + called]; }

    int classCount() const { return classCount_; }
    /// The decided rows of a true class.
    std::size_t actual(int truth) const { return actual_[truth]; }
    std::size_t called(int id) const { return called_[id]; }
    std::size_t undecided() const { return called_.back(); }
    std::size_t decided() const { return decided_; }
    std::size_t right() const { return right_; }
    int commonest() const;
    Confusion againstRest(int id) const;

    bool operator==(const ClassConfusion&) const = default;

private:
    int classCount_;
    std::vector<std::size_t> cells_;
    std::vector<std::size_t> actual_;
    std::vector<std::size_t> called_;
    std::size_t decided_ = 0;
    std::size_t right_ = 0;
};

/// A metric of the whole matrix.
struct ClassMetric {
    QString key; ///< in the report
    QString label;
    bool isShare = true;
    std::optional<double> (*value)(const ClassConfusion&) = nullptr;
    std::optional<Interval> (*bounds)(const ClassConfusion&,
                                      const ClusteredClasses&) = nullptr; ///< null if it has no interval

    std::optional<Interval> interval(const ClassConfusion& counts, const ClusteredClasses& clustered) const {
        return bounds ? bounds(counts, clustered) : std::nullopt;
    }
};

const std::vector<ClassMetric>& classMetrics();
/// The one that stands for a two-class metric. Null for those, such as recall, that belong to one class.
const ClassMetric* classMetric(Metric metric);

/// The mean of a metric over the classes: the macro average or, `byRows`, the weighted one.
std::optional<double> macroAverage(Metric metric, const ClassConfusion& counts, bool byRows = false);

} // namespace cutpoint
