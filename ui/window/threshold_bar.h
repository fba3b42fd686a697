#pragma once

#include "ui/style/widgets.h"

class QLabel;

namespace cutpoint {

class Document;
class MetricReadout;
class NumberBox;
class ThresholdSlider;
class ViewState;

/// The decision: the slider, the goal that can move it, and the metrics that follow from it.
class ThresholdBar : public Card {
    Q_OBJECT

public:
    /// While presenting, it shows only the slider and the chief metrics.
    ThresholdBar(Document& document, const ViewState& viewState, QWidget* parent = nullptr);

    ThresholdSlider& slider() const { return *slider_; }
    /// A panel needs the costs of errors, whatever the goal.
    void setCostsWanted(bool wanted);

private:
    QWidget* makeGoal();
    QLayout* makeReadouts();
    void followPresenting();
    void showReadouts();
    void refresh();

    Document& document_;
    const ViewState& viewState_;
    ThresholdSlider* slider_;
    NumberBox* value_;
    QLabel* title_ = nullptr;
    QLabel* focus_ = nullptr; ///< of many classes, names the one that the readouts after it are of
    QWidget* goal_ = nullptr;
    QWidget* target_ = nullptr;
    QWidget* costs_ = nullptr;
    QLabel* explanation_;
    std::vector<MetricReadout*> readouts_;
    bool costsWanted_ = false;
};

} // namespace cutpoint
