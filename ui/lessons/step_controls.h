#pragma once

#include "core/project/step_control.h"

#include <QWidget>

namespace cutpoint {

class Document;

/// The settings that a step keeps on screen, side by side: a slider for a number, and buttons for a few choices.
class StepControls : public QWidget {
public:
    explicit StepControls(Document& document);

    /// `experiment` is the step's own, which the usual values are chosen round.
    void offer(const std::vector<StepControl>& controls, const Experiment& experiment);

private:
    Document& document_;
    std::vector<StepControl> shown_; ///< with their values written out
};

} // namespace cutpoint
