#pragma once

#include "core/metrics/class_table.h"

#include <QStringList>

namespace cutpoint {

/// A cell of the matrix of many classes. With one of the two left out, it is the heading of a row or a column.
struct ClassCell {
    int truth = -1;
    int called = -1; ///< the class count stands for undecided

    bool isHeading() const { return truth < 0 || called < 0; }
    bool operator==(const ClassCell&) const = default;
};

/// The confusion matrix of more than two classes. There may be ten thousand cells, so each is formatted only
/// when it is asked for.
struct ClassMatrix {
    enum class Show { Counts, OfClass, OfAll };

    QStringList names;
    ClassConfusion counts;
    ClassRule rule;
    Show show = Show::Counts;
    bool mistakesOnly = false;       ///< the diagonal is left blank
    std::optional<Metric> explained; ///< its cells light up

    int rows() const { return counts.classCount(); }
    /// The last is that of undecided rows, if there can be any.
    int columns() const { return rows() + (rule.kind == ClassRule::Kind::Confidence); }
    QString columnName(int called) const;

    bool isBlank(ClassCell cell) const { return mistakesOnly && cell.truth == cell.called; }
    /// The share by which a cell is shaded: of all rows if those are shown, else of its true class.
    std::optional<double> share(ClassCell cell) const;
    std::optional<double> number(ClassCell cell) const;
    QString text(ClassCell cell) const;
    /// "3 taken for 5", "3 called rightly" or "3 left undecided".
    QString describe(ClassCell cell) const;

    /// Whether the explained metric counts a cell, and whether it has no part in it.
    bool isLit(ClassCell cell) const;
    bool isDimmed(ClassCell cell) const;
};

} // namespace cutpoint
