#pragma once

#include "core/figures/parts.h"

// Rows as values that can be changed and scored again, for the figures that ask what a column does.

namespace cutpoint {

/// One value for each input of an encoder: a number in the file's units (NaN if missing), or the index of a level.
using InputValues = std::vector<double>;

/// The first selected row, or else the worst mistake among those shown.
Row explainedRow(const View& view);
/// "Row 12 (diabetes = yes)"
QString rowName(const View& view, Row row);

std::vector<InputValues> valuesOf(const Encoder& encoder, const Table& table, RowSpan rows);
ScoreMatrix scoresOf(const Fit& fit, std::span<const InputValues> rows, const Job& job);

/// The values over which one input is varied.
struct Variation {
    Axis axis;
    std::vector<double> steps; ///< every level, or evenly spaced numbers
    bool whole = false;        ///< the column holds only whole numbers

    /// Over the bulk of the run's training rows, and as far as `own`.
    Variation(const Run& run, const Input& input, double own = std::nan(""));

    /// The nearest value that the column could hold.
    double nearest(double place) const;
    QString text(double value) const;
    /// The row with this input at each of the steps.
    void addCopies(std::vector<InputValues>& copies, const InputValues& row, std::size_t input) const;
};

/// The inputs that can be varied, less categories of very many levels. None if there are too many to copy.
std::vector<std::size_t> variableInputs(const Encoder& encoder);
bool hasVariableInputs(const View& view);
QString needsVariableInputs();

} // namespace cutpoint
