#include "ui/lessons/step_form.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/project/homework.h"
#include "core/project/live_text.h"
#include "core/settings/fields.h"
#include "ui/forms/controls.h"
#include "ui/lessons/goal_rows.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace cutpoint {
namespace {

/// How a file is read is no matter for a class, and the threshold has its own slider.
bool suitsAControl(const Field& setting, const Experiment& experiment) {
    const QString& key = setting.key;
    return hasUsualValues(setting) && setting.applies(experiment) && !key.startsWith("validation.data.") &&
           !key.startsWith("label.") && key != "data.example" && key != keys::dataHeader && key != keys::dataSkip &&
           !key.startsWith("threshold.");
}

/// A caption, and a menu that puts a live number into the box.
QWidget* captionFor(QPlainTextEdit* box, const QString& caption) {
    auto* insert = new QToolButton;
    insert->setText(StepForm::tr("Live number") + "  ");
    insert->setToolTip(StepForm::tr("Inserts a number that follows the results."));
    insert->setAutoRaise(true);
    insert->setPopupMode(QToolButton::InstantPopup);
    insert->setMenu(new QMenu(insert));
    for (const LiveNumber& number : liveNumbers())
        insert->menu()->addAction(number.label, box, [box, name = number.name] {
            box->insertPlainText('{' + name + '}');
            box->setFocus();
        });
    box->setAccessibleName(caption);
    box->setTabChangesFocus(true);
    return row({headingLabel(caption), insert});
}

QString changesOf(const Experiment& from, const Experiment& to) {
    QStringList changes;
    for (const Field& setting : fields())
        if (setting.get(from) != setting.get(to))
            changes << setting.label + ' ' + isolated(setting.describe(to));
    return changes.isEmpty() ? StepForm::tr("the step's own settings") : changes.join(", ");
}

} // namespace

StepForm::StepForm(std::function<std::optional<Project>()> takeView) : takeView_(std::move(takeView)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 4, 0);
    layout->setSpacing(3);
    addWords(*layout);
    addQuestion(*layout);
    addHomework(*layout);
    addControls(*layout);
    layout->addStretch();
    fitToFont();
}

void StepForm::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        fitToFont();
}

void StepForm::fitToFont() {
    fitToLines(*text_, 4);
    fitToLines(*answer_, 2);
}

void StepForm::addWords(QVBoxLayout& layout) {
    title_ = new QLineEdit;
    title_->setObjectName("stepTitle");
    title_->setAccessibleName(tr("Title of the step"));
    title_->setPlaceholderText(title_->accessibleName());
    text_ = new QPlainTextEdit;
    text_->setObjectName("stepText");
    answer_ = new QPlainTextEdit;
    answer_->setObjectName("stepAnswer");
    answer_->setPlaceholderText(tr("Optional. It stays hidden until it is asked for."));
    slip_ = wrappedLabel();
    slip_->setObjectName("stepSlip");
    for (QWidget* part : std::initializer_list<QWidget*>{title_, captionFor(text_, tr("Text or question")), text_,
                                                         captionFor(answer_, tr("Answer")), answer_, slip_})
        layout.addWidget(part);
    connect(title_, &QLineEdit::textChanged, this, &StepForm::readWords);
    connect(text_, &QPlainTextEdit::textChanged, this, &StepForm::readWords);
    connect(answer_, &QPlainTextEdit::textChanged, this, &StepForm::readWords);
}

void StepForm::addQuestion(QVBoxLayout& layout) {
    before_ = makeComboBox(
        {"stepBefore", tr("While the class guesses"), tr("The last choice takes what is on screen when you make it.")});
    before_->addItem(tr("The step before"), static_cast<int>(LessonStep::Before::PreviousStep));
    before_->addItem(tr("The rows, without the model"), static_cast<int>(LessonStep::Before::Rows));
    before_->addItem(tr("A view of its own"), static_cast<int>(LessonStep::Before::Own));
    layout.addWidget(beforeRow_ = row({new QLabel(tr("Until then, show")), before_}));
    connect(before_, &QComboBox::activated, this, &StepForm::takeBefore);
}

void StepForm::addHomework(QVBoxLayout& layout) {
    goals_ = new GoalRows;
    written_ = new QCheckBox(tr("Ask for a written answer"));
    written_->setObjectName("stepWritten");
    QPushButton* add = lessonButton("stepAddGoal", tr("Add a goal"), [this] { goals_->addGoal(); });
    add->setToolTip(tr("A condition that is checked as the student works."));
    solution_ = lessonButton("stepSolution", {}, [this] { takeSolution(); });
    solutionNote_ = makeNote("stepSolutionNote");
    layout.addSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{headingLabel(tr("Homework")), row({written_, add}), goals_,
                                                         solution_, solutionNote_})
        layout.addWidget(part);
    connect(goals_, &GoalRows::edited, this, [this] {
        step_.goals = goals_->goals();
        finishEdit(true);
    });
    connect(written_, &QCheckBox::clicked, this, [this](bool ticked) {
        step_.written = ticked;
        finishEdit();
    });
}

void StepForm::addControls(QVBoxLayout& layout) {
    slider_ = new QCheckBox(tr("The threshold and its metrics"));
    slider_->setObjectName("stepSlider");
    layout.addSpacing(4);
    layout.addWidget(headingLabel(tr("Controls on screen")));
    for (int number = 1; QComboBox * &box : controls_) {
        box = makeComboBox({QString("stepControl%1").arg(number), tr("Control %1").arg(number),
                            tr("A setting that stays in sight, also while presenting.")});
        connect(box, &QComboBox::activated, this, &StepForm::readControls);
        layout.addWidget(box);
        ++number;
    }
    layout.addWidget(slider_);
    connect(slider_, &QCheckBox::clicked, this, [this](bool ticked) {
        step_.slider = ticked;
        finishEdit();
    });
}

void StepForm::setStep(const LessonStep& step) {
    step_ = step;
    const QSignalBlocker quietTitle(title_);
    const QSignalBlocker quietText(text_);
    const QSignalBlocker quietAnswer(answer_);
    title_->setText(step.title);
    text_->setPlainText(step.text);
    answer_->setPlainText(step.answer);
    slip_->hide();
    goals_->setGoals(step.goals);
    written_->setChecked(step.written);
    slider_->setChecked(step.slider);
    showControls();
    showWhatApplies();
}

void StepForm::focusTitle() {
    title_->setFocus();
}

void StepForm::showControls() {
    for (std::size_t index = 0; index < maxControls; ++index) {
        QComboBox& box = *controls_[index];
        const QString own = index < step_.controls.size() ? step_.controls[index].key : QString();
        box.clear();
        box.addItem(index == step_.controls.size() ? tr("Add a setting…") : tr("None"), QString());
        for (const Field& setting : fields()) {
            const bool taken = std::ranges::count(step_.controls, setting.key, &StepControl::key) > 0;
            if (setting.key == own || (!taken && suitsAControl(setting, step_.scene.experiment)))
                box.addItem(setting.label, setting.key);
        }
        box.setCurrentIndex(std::max(0, box.findData(own)));
        box.setVisible(index <= step_.controls.size());
    }
}

void StepForm::readWords() {
    step_.title = title_->text();
    step_.text = withUnknownNamesEscaped(text_->toPlainText());
    step_.answer = withUnknownNamesEscaped(answer_->toPlainText().trimmed());
    try {
        checkLiveText(text_->toPlainText() + ' ' + answer_->toPlainText());
        slip_->hide();
    } catch (const InputError& error) {
        slip_->setText(error.message());
        slip_->show();
    }
    finishEdit(true);
}

/// A control that stays keeps the values and the label that its file gave it.
void StepForm::readControls() {
    const std::vector<StepControl> earlier = std::exchange(step_.controls, {});
    for (const QComboBox* box : controls_) {
        const QString key = box->currentData().toString();
        const auto kept = std::ranges::find(earlier, key, &StepControl::key);
        if (!key.isEmpty())
            step_.controls.push_back(kept == earlier.end() ? StepControl{key} : *kept);
    }
    showControls();
    finishEdit();
}

void StepForm::takeBefore() {
    const auto kind = static_cast<LessonStep::Before>(before_->currentData().toInt());
    const std::optional<Project> view = kind == LessonStep::Before::Own ? takeView_() : std::nullopt;
    if (view || kind != LessonStep::Before::Own) {
        step_.beforeKind = kind;
        step_.before = view;
    }
    finishEdit();
}

/// Whatever the solution changes, the student may change too.
void StepForm::takeSolution() {
    if (step_.solution) {
        step_.solution.reset();
        step_.mayChange.clear();
    } else if (const std::optional<Project> view = takeView_()) {
        step_.solution = view->experiment;
        step_.mayChange = changesToProblem(step_, view->experiment);
    }
    finishEdit();
}

void StepForm::finishEdit(bool typing) {
    showWhatApplies();
    Q_EMIT edited(typing);
}

void StepForm::showWhatApplies() {
    beforeRow_->setVisible(step_.isQuestion());
    before_->setCurrentIndex(before_->findData(static_cast<int>(step_.beforeKind)));
    solution_->setVisible(step_.isHomework());
    solution_->setText(step_.solution ? tr("Remove the solution") : tr("Take this view as the solution"));
    solutionNote_->setVisible(step_.isHomework() && step_.solution);
    if (step_.solution)
        solutionNote_->setText(tr("Solution: %1.").arg(changesOf(step_.scene.experiment, *step_.solution)));
}

} // namespace cutpoint
