#include "ui/window/threshold_bar.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/field_editor.h"
#include "ui/forms/number_box.h"
#include "ui/panels/view_state.h"
#include "ui/window/class_rule_box.h"
#include "ui/window/metric_readout.h"
#include "ui/window/threshold_slider.h"

#include <QBoxLayout>
#include <QLabel>

#include <cmath>
#include <span>

namespace cutpoint {
namespace {

constexpr std::size_t chiefMetrics = 4;

/// The slider's usual values all get three decimals, so that the box does not jitter during a drag.
QString thresholdText(double threshold) {
    const bool usual = std::abs(threshold) >= 0.1 && std::abs(threshold) < 10;
    const bool round = std::round(threshold * 1e3) / 1e3 == threshold;
    return usual && round ? formatFixed(threshold, 3) : formatNumber(threshold).remove(',');
}

} // namespace

ThresholdBar::ThresholdBar(Document& document, const ViewState& viewState, QWidget* parent)
    : Card(parent), document_(document), viewState_(viewState), slider_(new ThresholdSlider(document, viewState)),
      value_(new NumberBox(field(keys::thresholdValue))), explanation_(wrappedLabel()) {
    value_->setAlignment(Qt::AlignCenter);
    fitToText(*value_, "-00.0000");
    explanation_->setObjectName("goalExplanation");

    auto* threshold = new QWidget;
    auto* top = new QHBoxLayout(threshold);
    top->setContentsMargins({});
    top->addWidget(title_ = new QLabel(tr("Threshold")));
    top->addWidget(new ClassRuleBox(document));
    top->addWidget(value_);
    top->addSpacing(8);
    top->addWidget(slider_, 1);
    top->addSpacing(8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 4, 12, 6);
    layout->setSpacing(4);
    layout->addWidget(foldingRow(threshold, goal_ = makeGoal(), 8));
    layout->addLayout(makeReadouts());
    layout->addWidget(explanation_);

    connect(value_, &NumberBox::typed, this, [this](const QJsonValue& value) { document_.set(slider_->key(), value); });
    connect(&viewState, &ViewState::presentingChanged, this, &ThresholdBar::followPresenting);
    connect(&viewState, &ViewState::resultsHiddenChanged, this, &ThresholdBar::refresh);
    connect(&document, &Document::cursorChanged, this, &ThresholdBar::refresh);
    connect(&document, &Document::viewChanged, this, &ThresholdBar::showReadouts);
    connect(&document, &Document::statusChanged, this, [this, was = false]() mutable {
        if (std::exchange(was, document_.outOfDate()) != was)
            update();
    });
    showReadouts();
    refresh();
}

QWidget* ThresholdBar::makeGoal() {
    const auto box = [this](const QString& key, const QString& widest) {
        QWidget* editor = makeFieldEditor(document_, key);
        fitToText(*editor, widest);
        return editor;
    };
    target_ = box(keys::thresholdTarget, "100.0%");
    costs_ = row({new QLabel(tr("FP costs")), box(keys::thresholdFpCost, "00000"), new QLabel(tr("FN")),
                  box(keys::thresholdFnCost, "00000")});
    return row({new QLabel(tr("Goal")), makeFieldEditor(document_, keys::thresholdRule), target_, costs_,
                new QLabel(tr("Prevalence")), box(keys::thresholdPrevalence, "100.00%")});
}

QLayout* ThresholdBar::makeReadouts() {
    const std::pair<Metric, QString> shown[] = {{Metric::Accuracy, tr("Accuracy")},
                                                {Metric::BaselineAccuracy, tr("Baseline")},
                                                {Metric::Precision, tr("Precision")},
                                                {Metric::Recall, tr("Recall")},
                                                {Metric::Specificity, tr("Specificity")},
                                                {Metric::Npv, tr("NPV")},
                                                {Metric::Fpr, tr("FPR")},
                                                {Metric::Fnr, tr("FNR")},
                                                {Metric::F1, tr("F1")}};
    auto* layout = new QHBoxLayout;
    layout->setSpacing(12);
    for (const auto& [metric, label] : shown)
        layout->addWidget(readouts_.emplace_back(new MetricReadout(document_, viewState_, metric, label)), 1);
    focus_ = new QLabel;
    focus_->setTextFormat(Qt::PlainText);
    layout->insertWidget(2, focus_, 0, Qt::AlignTop);
    return layout;
}

void ThresholdBar::followPresenting() {
    goal_->setVisible(!viewState_.presenting());
    showReadouts();
    refresh();
}

void ThresholdBar::showReadouts() {
    const RunPtr& run = document_.view().run;
    const bool many = run && run->train->many;
    title_->setVisible(!many);
    focus_->setVisible(many);
    if (many)
        focus_->setText(fontMetrics().elidedText(tr("Class %1").arg(isolated(run->label().positiveName)),
                                                 Qt::ElideRight, 8 * fontMetrics().height()) +
                        ':');
    // The class's name takes the room of two rates that the others imply.
    for (MetricReadout* readout : std::span(readouts_).subspan(chiefMetrics)) {
        const bool implied = readout->shown() == Metric::Fpr || readout->shown() == Metric::Fnr;
        const bool offered = readout->shown() != (wording() == Wording::Clinical ? Metric::Fnr : Metric::Npv);
        readout->setVisible(!viewState_.presenting() && offered && (!many || !implied));
    }
}

void ThresholdBar::setCostsWanted(bool wanted) {
    costsWanted_ = wanted;
    refresh();
}

void ThresholdBar::refresh() {
    const Experiment& experiment = document_.experiment();
    const double threshold = document_.cursor().threshold;
    const RunPtr& run = document_.view().run;
    value_->setRange(run && showsProbability(run->scale()) ? NumberRange{0, 1} : NumberRange());
    const bool unused = run && run->train->many && run->rule().kind == ClassRule::Kind::Likeliest;
    value_->showText(unused ? QString() : thresholdText(threshold));
    value_->setPlaceholderText(unused ? tr("none") : QString());
    target_->setVisible(field(keys::thresholdTarget).applies(experiment));
    costs_->setVisible(costsWanted_ || experiment.decision.rule == Rule::Cost);
    explanation_->setText(document_.verdict().explanation);
    explanation_->setVisible(!explanation_->text().isEmpty() && !viewState_.resultsHidden() &&
                             !viewState_.presenting());
}

} // namespace cutpoint
