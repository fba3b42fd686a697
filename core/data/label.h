#pragma once

#include "core/base/classes.h"
#include "core/data/label_values.h"
#include "core/data/number_summary.h"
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
    /// Empty unless the label has many classes or lists its two. Of many, the members above describe the first class
    /// against the rest.
    ValuesByClass classes;

    bool hasManyClasses() const { return classes.size() > 2; }
    int classCount() const { return std::max(2, static_cast<int>(classes.size())); }
    /// By class id; of two classes, the negative and the positive.
    QStringList classNames() const;
    /// A cell of the column that gives a row this class.
    QString cellOf(int id) const;
    /// With another of `classes` as the positive.
    Label withFocus(int id) const;
};

/// Rows that stay on one side of every split.
struct Groups {
    QString column; ///< empty if a group is the copies of one row
    Rows of;        ///< for each row of the table, the first row of its group
};

/// When each row happened, for splits that test on later rows than they train on.
struct Timeline {
    QString column;
    Buffer<double> of;          ///< for each row of the table; NaN if missing
    bool newGroupsOnly = false; ///< a later row is not tested if its group was trained on
};

struct LabelledRows {
    TablePtr table;
    Rows rows; ///< rising
    ClassIds classes;
    std::shared_ptr<const Groups> groups;  ///< null if every row stands alone
    std::shared_ptr<const Timeline> times; ///< null unless splits go by time

    /// Those at some positions of `rows`.
    LabelledRows at(RowSpan positions) const;
};

/// The chosen or guessed column. Throws an InputError if there is none.
const Column& labelColumn(const Table& table, const LabelSettings& settings);

/// Makes every guess; a quantile or z-score is found on `rows`. It accepts a category of two levels that no row has
/// yet, so an empty canvas has a label. Throws an InputError that names the remedy.
Label settleLabel(const Table& table, RowSpan rows, const LabelSettings& settings);

/// The levels of a column that stand for no label, such as NA beside yes and no.
QStringList unlabelledLevels(const Label& label, const Column& column);

/// The class of each row that has a label.
LabelledRows labelRows(const Label& label, const TablePtr& table);
LabelledRows labelRows(const Label& label, const TablePtr& table, RowSpan rows);

} // namespace cutpoint
