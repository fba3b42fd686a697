#pragma once

#include "core/base/random.h"
#include "core/data/label.h"

namespace cutpoint {

/// Rows to learn from and rows to be judged on, as rising positions in a list of rows.
struct Split {
    Rows train;
    Rows test;
};
/// No row is tested twice. A row need not be tested at all, nor trained on wherever it is not tested.
using Splits = std::vector<Split>;

/// Divides rows, class by class. Shuffling orders them by a hash of the seed and their row in the source, so that
/// painting one row moves at most a few others to another side. Rows that have groups are dealt a whole group at a
/// time. Rows that have times are cut in their order instead, so that each is tested by a model of earlier ones.
class Splitter {
public:
    explicit Splitter(const Recipe& recipe);

    Split holdout(const LabelledRows& rows, double testFraction) const;
    /// As many folds as rows leaves one out. Otherwise it throws an InputError for more than `maxFolds`.
    Splits folds(const LabelledRows& rows, int count) const;
    /// The folds within the training rows that tune a threshold, a calibration or a penalty: five, or fewer for a
    /// rare class.
    Splits innerFolds(const LabelledRows& rows) const;

private:
    /// Whatever their times.
    Splits dealtFolds(const LabelledRows& rows, int count) const;
    /// Rows are dealt out in the order of these.
    std::vector<std::uint32_t> keysOf(RowSpan rows) const;
    /// The fold of each row, where the folds are to take these shares of the rows.
    std::vector<std::int32_t> groupedFolds(const LabelledRows& rows, std::span<const double> shares) const;

    bool shuffle_;
    Random random_;
    Rows erased_;
};

/// How many folds the settings ask for, on these rows.
int foldCount(const ValidationSettings& settings, const LabelledRows& rows);
/// Whether each of so many folds is one row, or one group.
bool leavesOneOut(const LabelledRows& rows, std::size_t folds);
/// With the remedy of ten folds.
InputError tooManyFolds(const QString& cause);

/// The rows, or the groups, of the second commonest class. Rarer classes may be absent from a fold.
std::size_t maxFolds(const LabelledRows& rows);

/// The rising positions of about `maxRows` rows, drawn at random with the classes in proportion. Smaller samples lie
/// within larger ones.
Rows samplePositions(const ClassIds& classes, std::size_t maxRows, int seed = 0);

} // namespace cutpoint
