#pragma once

#include "core/base/random.h"
#include "core/data/label.h"

namespace cutpoint {

struct Split {
    LabelledRows train;
    LabelledRows test;
};

/// The fold of each of some rows, from 0.
struct Folding {
    int count = 0;
    std::vector<std::int32_t> foldOf;

    /// The positions of the rows in one fold, or of all the others.
    Rows inside(int fold) const;
    Rows outside(int fold) const;
    Split split(const LabelledRows& rows, int fold) const;
};

/// Divides rows, class by class. Shuffling orders them by a hash of the seed and their row in the source, so that
/// painting one row moves at most a few others to another side.
class Splitter {
public:
    explicit Splitter(const Recipe& recipe);

    Split holdout(const LabelledRows& rows, double testFraction) const;
    /// Throws an InputError if the rarer class has fewer rows than there are folds.
    Folding folds(const LabelledRows& rows, int count) const;
    /// The folds within the training rows that tune a threshold, a calibration or a penalty: five, or fewer for a
    /// rare class.
    Folding innerFolds(const LabelledRows& rows) const;

private:
    /// Rows are dealt out in the order of these.
    std::vector<std::uint32_t> keysOf(RowSpan rows) const;

    bool shuffle_;
    Random random_;
    Rows erased_;
};

/// The rising positions of about `most` rows, drawn at random with both classes in proportion. Smaller samples lie
/// within larger ones.
Rows samplePositions(BinaryLabelSpan labels, std::size_t most, int seed = 0);

} // namespace cutpoint
