#include "ui/window/class_rule_box.h"

#include "core/experiment/keys.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"

#include <QBoxLayout>

namespace cutpoint {

ClassRuleBox::ClassRuleBox(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), kind_(new QComboBox), focus_(new QComboBox) {
    identify(kind_, {"threshold.kind", tr("How rows are called"),
                     tr("Each row gets its likeliest class; or the class in focus gets the rows that reach its "
                        "threshold; or rows below a confidence are left undecided.")});
    // In the order of ClassRule::Kind.
    kind_->addItems({tr("Likeliest"), tr("Threshold"), tr("Confidence")});
    identify(focus_, identityOf(field(keys::thresholdClass)));
    focus_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    focus_->setMinimumContentsLength(7);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (QComboBox* box : {focus_, kind_}) {
        box->setFocusPolicy(Qt::TabFocus);
        layout->addWidget(box);
    }
    connect(kind_, &QComboBox::activated, this, [this](int index) { chooseKind(static_cast<ClassRule::Kind>(index)); });
    connect(focus_, &QComboBox::activated, this, [this](int id) { document_.set(keys::thresholdClass, names_[id]); });
    connect(&document, &Document::viewChanged, this, &ClassRuleBox::followView);
    followView();
}

void ClassRuleBox::followView() {
    const RunPtr& run = document_.view().run;
    setHidden(!run || !run->train->many);
    if (isHidden())
        return;
    if (const QStringList names = run->data->label.classNames(); std::exchange(names_, names) != names) {
        focus_->clear();
        focus_->addItems(names);
    }
    kind_->setCurrentIndex(static_cast<int>(run->rule().kind));
    focus_->setCurrentIndex(run->rule().focus);
}

void ClassRuleBox::chooseKind(ClassRule::Kind kind) {
    constexpr double firstConfidence = 0.8;
    const RunPtr run = document_.view().run;
    if (!run || kind == run->rule().kind)
        return;
    Experiment experiment = document_.experiment();
    Decision& decision = experiment.decision;
    decision.rule = Rule::None;
    decision.value = kind == ClassRule::Kind::Threshold ? std::optional(run->fit->defaultThreshold()) : std::nullopt;
    decision.confidence = kind == ClassRule::Kind::Confidence ? std::optional(firstConfidence) : std::nullopt;
    document_.edit(experiment, kind_->accessibleName());
    followView(); // a model without probabilities takes no confidence
}

} // namespace cutpoint
