#pragma once

#include "core/figures/catalogue.h"
#include "core/metrics/cross_table.h"
#include "core/metrics/group_tests.h"
#include "core/metrics/score_test.h"

// Each column of the table against the label, on every labelled row and with no model.

namespace cutpoint {

/// Whether there is a table whose label is known or can be guessed.
bool canExplore(const View& view);
/// The run's label; without a run, the one that the settings give. Throws an InputError if there is none.
Label exploredLabel(const View& view);
/// The numbers and categories that could be features, less the empty ones.
std::vector<const Column*> exploredColumns(const View& view);
/// Every row that has a label, with the groups that tests and intervals allow for.
LabelledRows exploredRows(const View& view);

/// The values of a column in each class, less the missing ones. A category's values are its codes.
std::vector<ValueTally> talliesByClass(const Column& column, RowSpan rows, const ClassIds& classes);

struct Description {
    SampleMoments moments;
    double lowerQuartile = 0;
    double median = 0;
    double upperQuartile = 0;

    static Description of(const ValueTally& tally);
};

struct ColumnByClass {
    const Column* column = nullptr;
    std::size_t missing = 0;
    /// For a category, and for a number with a few whole values; else empty. Only those that occur.
    QStringList levels;
    CrossTable crossTable; ///< of the levels

    // Only for a number.
    Description overall;
    std::vector<Description> byClass;
    RankSums ranks;

    /// Of each class against the rest; NaN where it is undefined. A number's is under 0.5 if it is low in that class.
    std::vector<double> aucs;

    /// A class's AUC in the better direction; 0 if it is undefined.
    double strength(int id) const;
    /// The mean over the classes.
    double strength() const;
};

/// It points to the table's columns, and does not keep them alive.
struct Exploration {
    Label label;
    Rows rows;
    ClassIds classes;
    std::shared_ptr<const Groups> groups;
    Clusters clusters;
    std::vector<ColumnByClass> columns; ///< in the table's order
    QString note;                       ///< for a table of statistics

    /// The p-value of one of the tests for clustered rows.
    std::optional<double> clusteredP(const ColumnByClass& each, decltype(clusteredMeansP)& test) const;
    /// By falling strength.
    std::vector<const ColumnByClass*> ranked() const;
    /// Throws an InputError if the column is not among them.
    const ColumnByClass& of(const QString& name) const;
};

/// The latest result is kept, since several panels ask for it and ask again at each step of training.
std::shared_ptr<const Exploration> exploration(const View& view, const Job& job = {});

/// Names that say little, such as 1 and Yes, come with their column where there is room: "chd: 1". By class id.
QStringList classHeadings(const Label& label);

/// An option that ticks any of these columns. None is ticked at first.
OptionSpec columnTicks(const Options& chosen, const QString& key, const QString& label,
                       const std::vector<const Column*>& columns);
/// The names in the value of such an option, in the order in which they were ticked.
QStringList tickedColumns(const QString& value);

/// A kind that needs only a table and its label.
FigureKind labelledKind(const QString& id, const QString& title, decltype(FigureKind::options) options,
                        decltype(FigureKind::build) build);

} // namespace cutpoint
