#pragma once

#include "core/data/table.h"

// What the training rows looked like, to tell where new rows differ from them (data drift).

namespace cutpoint {

/// How one column was distributed in training.
struct ColumnProfile {
    QString column;
    QStringList levels;          ///< of a category; none for numbers
    std::vector<double> deciles; ///< of numbers: the lowest, the nine deciles and the highest
    /// Of the cells that are not missing: the share at each level, or above each of `deciles`.
    std::vector<double> shares;
    int rows = 0;
    int missing = 0;
};
using Profile = std::vector<ColumnProfile>;

/// Empty for more than 300 columns, such as pixels, of which no one says much.
Profile profileOf(const Table& table, RowSpan rows, const QStringList& columns);

/// Where the rows of a table differ from those of training.
struct DataDrift {
    /// A sentence for each column whose distribution differs by more than a tenth of the rows, and by more than chance
    /// explains. The largest difference is first.
    QStringList differences;
    /// For each row, the columns that hold a new level, or a number beyond the training range by a tenth of it.
    Column unusual;
    std::size_t unusualRows = 0;
    QStringList unusualColumns;
};
/// The table must have the profile's columns, of the same types.
DataDrift dataDriftOf(const Table& table, const Profile& training);

} // namespace cutpoint
