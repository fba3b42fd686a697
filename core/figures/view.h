#pragma once

#include "core/pipeline/run.h"

#include <QMap>

#include <functional>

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
};

/// Rows of one table, worst mistake first.
struct Selection {
    TablePtr table;
    Rows rows;
    QString description; ///< "15 false positives"
    /// If the selection depends on scores or the threshold, makes it again for others.
    std::function<Selection(const ScoredRows&, const Threshold& threshold)> refresh;
};

/// What changes many times a second. Figures follow it without being built again.
struct Cursor {
    Threshold threshold = 0.5;
    Decision decision; ///< for the costs and the prevalence
    std::shared_ptr<const Selection> selection;
    std::optional<Metric> explained; ///< the metric under the mouse, whose cells light up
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
