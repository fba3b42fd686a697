#pragma once

#include "core/features/encoder.h"

namespace cutpoint {

/// Levels that differ only in letter case, width, spacing or a final full stop have the same key. Genotypes such as AA,
/// Aa and AaBb keep their case.
QString levelKey(const QString& level);

/// An input and its column in one table.
struct BoundInput {
    static constexpr int unseen = -1;

    const Input* input = nullptr;
    const Column* column = nullptr;
    /// For a category, the input's level for a missing cell and then for each of the column's own levels.
    std::vector<int> levels;
    int standIn = unseen; ///< the level that an unseen one scores as; `unseen` sets no term

    int levelAt(Row row) const { return levels[column->coded()->codes[row] + 1]; }
    int scoredLevelAt(Row row) const { return levelAt(row) == unseen ? standIn : levelAt(row); }
    /// The column, with each known level spelt as in training.
    Column respelt() const;
};

/// Throws an InputError if a column is absent or of the wrong type.
std::vector<BoundInput> bindInputs(const Encoder& encoder, const Table& table);

} // namespace cutpoint
