#pragma once

#include "core/base/buffer.h"

#include <optional>

namespace cutpoint {

enum class CorrelationKind { Pearson, Spearman };

struct Correlation {
    std::optional<double> value; ///< empty if a column is constant on these rows
    std::size_t rows = 0;
    /// By the t distribution, as R's `cor.test` with `exact = FALSE`. With clusters it is from the generalised score
    /// test, and empty for fewer than five.
    std::optional<double> p;
};

/// A column made ready for correlating with others. NaN is missing.
class CorrelatedColumn {
public:
    CorrelatedColumn() = default;
    CorrelatedColumn(Buffer<double> values, CorrelationKind kind);

    /// On the rows that have both values.
    Correlation with(const CorrelatedColumn& other, const Clusters& clusters = {}) const;

private:
    Correlation pearson(const CorrelatedColumn& other, const Clusters& clusters) const;

    Buffer<double> values_; ///< ranks for Spearman's; otherwise scaled so that no square overflows
    bool ranked_ = false;
    bool complete_ = true;
};

} // namespace cutpoint
