#pragma once

#include "core/pipeline/run.h"

#include <QMap>
#include <QPointF>

#include <functional>
#include <limits>
#include <tuple>

namespace cutpoint {

/// A run kept for comparison.
struct Pin {
    QString name;
    RunPtr run;
    std::optional<double> threshold; ///< the one that it was pinned at; none if it was never the current run
};

/// What figures are built from. When it changes they are built again, off the UI thread.
struct View {
    TablePtr table; ///< there even when nothing could be trained
    RunPtr run;     ///< may be null
    Subset subset = Subset::Test;
    std::vector<Pin> pins; ///< each has the series colour of its place in this list
    Recipe recipe;         ///< the settings that `table` was read with; only needed where `run` is null
    /// The first selected row, if it is of the rows shown. Only a kind that `followsRow` is built again for it.
    std::optional<Row> row;
    QString subgroups; ///< as in the decision
};

/// Rows of one table, worst mistake first.
struct Selection {
    TablePtr table;
    Rows rows;
    QString description; ///< "15 false positives"
    /// If the selection depends on scores or the threshold, makes it again for others.
    std::function<Selection(const ScoredRows&, const Threshold& threshold)> refresh;
};

/// What one column must hold, in the file's units.
struct Condition {
    QString column;
    double above = -std::numeric_limits<double>::infinity();
    double atMost = std::numeric_limits<double>::infinity();
    std::optional<QString> level; ///< for a category, in place of the bounds
    bool isLevel = true;          ///< false for every level but that one
    bool operator==(const Condition&) const = default;
};

/// A part of the model that the mouse points at, such as a node of a tree.
struct Highlight {
    std::vector<Condition> region; ///< where all of these hold; the boundary lights it
    int part = -1;                 ///< for the figure that set it; -1 for none
    bool operator==(const Highlight&) const = default;
};

/// What changes many times a second. Figures follow it without being built again.
struct Cursor {
    Threshold threshold = 0.5;
    Decision decision; ///< for the costs and the prevalence
    std::shared_ptr<const Selection> selection;
    std::optional<Metric> explained; ///< the metric under the mouse, whose cells light up
    Highlight highlight;
    std::optional<QPointF> pointer; ///< the mouse in data coordinates, only for the figure that it is over

    /// Two thresholds that are shown alike may still cut at different log-odds.
    bool operator==(const Cursor& other) const {
        const auto parts = [](const Cursor& cursor) {
            const auto& [threshold, decision, selection, explained, highlight, pointer] = cursor;
            return std::tie(threshold.shown, threshold.logOdds, decision, selection, explained, highlight, pointer);
        };
        return parts(*this) == parts(other);
    }
};

/// One panel's own choices, such as the boundary's axes: option key to value.
using Options = QMap<QString, QString>;

/// What a panel shows, as saved in projects and lessons.
struct PanelState {
    QString figure;
    Options options;
    bool operator==(const PanelState&) const = default;
};

} // namespace cutpoint
