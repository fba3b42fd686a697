#pragma once

#include "core/base/random.h"
#include "core/data/table.h"
#include "core/experiment/experiment.h"

namespace cutpoint {

/// The label as it was settled, with every guess made.
struct Label {
    QString column;
    QStringList positiveValues; ///< for a label of values
    std::optional<double> cut;  ///< for a cut on numbers: positive above it
    QString positive;           ///< "diabetes = 1", "median_house_value > 265000"
    QString positiveName;       ///< short, for axes and legends: "1", "> 265,000"
    QString negativeName;
    QString positiveCell; ///< a cell of the column that makes a row positive, for painting
    QString negativeCell;
};

struct LabelledRows {
    TablePtr table;
    Rows rows; ///< rising
    Labels labels;
};

/// A table with its label settled, its feature columns chosen and its rows divided.
struct Dataset {
    Label label;
    QStringList features;
    LabelledRows train; ///< all usable rows under k-fold
    std::optional<LabelledRows> test;
    std::size_t leftOut = 0;
    Warnings warnings;
};

/// The columns that are features unless the user says otherwise.
QStringList defaultFeatures(const Table& table, const QString& labelColumn);

Dataset makeDataset(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe);

} // namespace cutpoint
