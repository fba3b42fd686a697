#pragma once

#include "ui/style/widgets.h"

class QLabel;

namespace cutpoint {

class Document;
class MetricReadout;
class NumberBox;
class ThresholdSlider;

/// The decision: the slider, the goal that can move it, and the metrics that follow from it.
class ThresholdBar : public Card {
    Q_OBJECT

public:
    explicit ThresholdBar(Document& document, QWidget* parent = nullptr);

    ThresholdSlider& slider() const { return *slider_; }
    void setResultsHidden(bool hidden);
    /// Only the slider and the chief metrics.
    void setPresenting(bool presenting);
    /// A panel needs the costs of errors, whatever the goal.
    void setCostsWanted(bool wanted);

private:
    QWidget* makeGoal();
    QLayout* makeReadouts();
    void refresh();

    Document& document_;
    ThresholdSlider* slider_;
    NumberBox* value_;
    QWidget* goal_ = nullptr;
    QWidget* target_ = nullptr;
    QWidget* costs_ = nullptr;
    QLabel* explanation_;
    std::vector<MetricReadout*> readouts_;
    bool costsWanted_ = false;
    bool resultsHidden_ = false;
};

} // namespace cutpoint
