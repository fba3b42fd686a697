#pragma once

#include "core/data/label.h"

namespace cutpoint {

enum class Giveaway {
    None,
    MissingForClass, ///< no row of one class has a value, and most other rows do
    NearlySeparates, ///< its levels, or cuts between its numbers, reach a balanced accuracy of 98%
};

/// Finds columns that tell the class of these rows too well. It dismisses an ordinary column on a few rows.
class GiveawayCheck {
public:
    explicit GiveawayCheck(const LabelledRows& rows);

    /// A column that separates two classes without error is left to `separatingColumns`.
    Giveaway of(const Column& column) const;

private:
    using RowsByClass = std::vector<Rows>;

    RowsByClass all_; ///< of the classes that have enough rows to judge by
    RowsByClass sample_;
};

} // namespace cutpoint
