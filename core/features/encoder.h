#pragma once

#include "core/base/job.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"
#include "core/numeric/design_matrix.h"

namespace cutpoint {

/// Turns rows of a table into scaled terms, with what it learned from the training rows.
class Encoder {
public:
    Encoder() = default;
    Encoder(const Table& table, RowSpan trainingRows, const QStringList& columns, const FeatureSettings& settings,
            const Job& job);

    /// One for each column of the matrix: "age", "city=Oslo", "age^2".
    const QStringList& termNames() const { return termNames_; }
    DesignMatrix encode(const Table& table, RowSpan rows, const Job& job) const;

private:
    QStringList termNames_;
};

} // namespace cutpoint
