#pragma once

#include "core/figures/catalogue.h"

// Several columns, each read as a diagnostic test, on the rows that have them all.

namespace cutpoint {

struct Marker {
    QString name;
    Ink ink = Ink::Accent;
    QStringList levels; ///< of a category, whose values are their codes
    Scores raw;         ///< negated where low values are the positive ones
    ThresholdTable table;
    Ranking ranking;
    double cut = 0;      ///< raw
    bool byRule = false; ///< the cut-off was chosen on these rows
    Confusion counts;    ///< at the cut-off

    bool falls() const { return table.scale() == ScoreScale::Falling; }
    /// "≥ 4.5" or "Yes": the results that are positive at a raw cut-off, with its value in the column's units.
    Sheet::Cell cutoffCell(double rawCutoff) const;
    /// Makes this raw cut-off the marker's own.
    SetOption choose(double rawCutoff) const;
};

/// DeLong's paired test of two markers' AUCs.
struct MarkerPair {
    QString name; ///< "crp − age"
    double difference = 0;
    std::optional<Interval> interval;
    double p = 1;
    double holmP = 1; ///< adjusted for all the pairs of the study
};

struct MarkerStudy {
    std::vector<Marker> markers;
    BinaryLabels labels;
    Clusters clusters;
    QString group;              ///< the column of the clusters, if there are any
    QString positive;           ///< the positive class, in words
    std::size_t leftOut = 0;    ///< labelled rows that lack a marker
    std::size_t unlabelled = 0; ///< rows
    Decision rule;              ///< chooses each cut-off that was not typed
    QString ruleName;
    std::optional<double> prevalence;

    std::size_t positives() const;
    /// The rows, and the positive class.
    QString note() const;
    /// None if a class has only one row, or too few clusters.
    std::vector<MarkerPair> pairs(const Job& job) const;
};

/// Throws an InputError if the markers do not share rows of both classes.
MarkerStudy markerStudy(const View& view, const Options& options, const Job& job);

/// The markers that are ticked; if none is, the strongest three.
QStringList markerNames(const View& view, const Options& options, const Job& job = {});

/// All that a study is made from. The panels share them, so each shows only those that are `onShow`.
std::vector<OptionSpec> markerOptions(const View& view, const Options& chosen, const QStringList& onShow);

FigureKind markerKind(const QString& id, const QString& title, decltype(FigureKind::options) options,
                      decltype(FigureKind::build) build);

} // namespace cutpoint
