#pragma once

#include "core/data/input_kind.h"
#include "core/data/label.h"
#include "core/data/label_checks.h"
#include "core/data/splitter.h"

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

/// The columns that are features unless the user says otherwise.
QStringList defaultFeatures(const Table& table, const QString& labelColumn, const QString& groupColumn = {},
                            const QString& timeColumn = {});

/// `testTable` is null unless the recipe validates on a test file. `input` stands for the recipe's model.
Dataset makeDataset(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe,
                    const InputKind& input = {});

/// Throws an InputError if the column holds stray words, with a remedy that adds them to the `source`'s missing values.
void refuseStrays(const Table& table, const Column& column, const DataSource& source);

} // namespace cutpoint
