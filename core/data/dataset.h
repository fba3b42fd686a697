#pragma once

#include "core/data/feature_choice.h"
#include "core/data/input_kind.h"
#include "core/data/label.h"
#include "core/data/splitter.h"
#include "core/data/stray_words.h"

namespace cutpoint {

/// A table with its label settled, its feature columns chosen and its rows divided.
struct Dataset {
    Label label;
    QStringList features; ///< as the table spells them; for a model that reads one column, that one
    LabelledRows train;   ///< all usable rows under k-fold
    std::optional<LabelledRows> test;
    std::size_t leftOut = 0;
    Warnings warnings;
};

/// `testTable` is null unless the recipe validates on a test file. `input` stands for the recipe's model.
Dataset makeDataset(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe,
                    const InputKind& input = {});

} // namespace cutpoint
