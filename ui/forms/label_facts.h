#pragma once

#include "core/data/dataset.h"
#include "core/data/label_classes.h"

// What the label form shows. Both functions read every row, so they belong off the UI thread.

namespace cutpoint {

/// The column that is, or is about to be, the label.
struct LabelColumnFacts {
    TablePtr table;
    const Column* column = nullptr;
    Rows rows;                      ///< those that the other members describe
    std::vector<ValueCount> values; ///< a value that only other rows have counts 0
    Buffer<double> sorted;          ///< the numbers that are not missing, if the column can be cut
    NumberSummary numbers;

    bool canBeCut() const { return !sorted.empty(); }
    /// Measurements, rather than the codes of a few classes.
    bool isContinuous() const { return canBeCut() && (values.size() > 20 || holdsMeasurements(*column, values)); }
    double shareUpTo(double cut) const;
};
using LabelColumnFactsPtr = std::shared_ptr<const LabelColumnFacts>;

LabelColumnFactsPtr labelColumnFacts(const TablePtr& table, const Column& column, Rows rows, const Job& job);

struct LabelFacts {
    LabelColumnFactsPtr column;               ///< null if there is no label to guess
    std::optional<Label> label;               ///< empty if the settings do not yet say which rows are positive
    std::vector<std::size_t> counts = {0, 0}; ///< of each class
    std::size_t labelled = 0;
    QStringList testValues; ///< those that only the test file has
};

struct LabelQuestion {
    TablePtr table;
    LabelSettings settings;
    std::shared_ptr<const Dataset> analysed; ///< of the run on screen, if any, which may have left rows out
    std::optional<double> cut;               ///< as a run found it on its training rows
    std::optional<Recipe> tested;            ///< if its test file's values are wanted too
    bool operator==(const LabelQuestion&) const = default;
};

/// Uses `known` again if it is of the same column and rows.
LabelFacts labelFacts(const LabelQuestion& question, const LabelColumnFactsPtr& known, const Job& job);

} // namespace cutpoint
