#pragma once

#include "core/figures/figure.h"

namespace cutpoint {

using ThresholdOf = std::function<Threshold(const Cursor&)>;

/// A pin as a figure draws it.
struct ShownPin {
    QString name;
    Ink ink;
    RunPtr run;
    ScoredRowsPtr rows; ///< the subset that the view shows
    ThresholdOf threshold;
};

struct ShownPins {
    std::vector<ShownPin> pins;
    QString note; ///< names those that were left out
    QString runName;

    /// The legend's name for the current run, which needs none when it is alone.
    QString currentName() const { return pins.empty() ? QString() : runName; }
};

/// The name of the view's run, which says how it differs from the pins.
QString nameOfRun(const View& view);

/// The pins that have the same rows and labels as the view's run, and that the figure can draw.
ShownPins comparablePins(const View& view, const std::function<bool(const Run&)>& drawable = {});

/// The pins that predict the same thing as the view's run, whatever rows they learned from: for a figure that shows
/// the models themselves, and no metric.
ShownPins pinnedModels(const View& view, const std::function<bool(const Run&)>& drawable);

/// For a list of lines that are not pins: the series colours that follow those of the pins.
inline Ink unpinnedInk(const View& view, std::size_t index) {
    return seriesInk(view.pins.size() + index);
}

/// How a pin of many classes calls its rows. It follows the current `decision` where its threshold does, and else
/// keeps its `own`. Either way it is seen with the current class in focus.
ClassRule ruleOfPin(const Run& pinned, const Decision& own, const Run& current, const Decision& decision);

/// Where a pin is judged. Under a goal it meets that goal by its own scores. Otherwise it follows the cursor if a
/// threshold means the same to it as to the current run, and else keeps its own.
ThresholdOf thresholdOf(const Pin& pin, const Run& current);

} // namespace cutpoint
