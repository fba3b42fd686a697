#include "ui/lessons/lesson_bar.h"

#include "core/base/text.h"
#include "core/project/homework.h"
#include "core/project/live_text.h"
#include "ui/document/document.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_store.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/lessons/step_controls.h"
#include "ui/panels/view_state.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace cutpoint {
namespace {

/// The whole run of the present settings, or no run. Numbers of an earlier step, of a model still in training or of a
/// replay would make the text untrue.
View settledView(const Document& document) {
    const RunPtr& run = document.wholeRun();
    const Experiment& experiment = document.experiment();
    if (!document.canPin() || run->recipe != experiment.recipe ||
        (experiment.decision.rule != Rule::None && !run->tuning))
        return {};
    View view = document.view();
    view.run = run;
    return view;
}

} // namespace

LessonBar::LessonBar(LessonPlayer& player, Document& document, const ViewState& viewState)
    : player_(player), document_(document), viewState_(viewState), title_(headingLabel()), text_(wrappedLabel()),
      controls_(new StepControls(document)), exercise_(wrappedLabel()), written_(new QPlainTextEdit) {
    title_->setForegroundRole(QPalette::Link);
    title_->setObjectName("lessonTitle");
    text_->setObjectName("lessonText");
    exercise_->setObjectName("lessonExercise");
    exercise_->setFont(title_->font());
    written_->setObjectName("lessonWritten");
    written_->setAccessibleName(tr("Written answer"));
    written_->setTabChangesFocus(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 8);
    layout->setSpacing(2);
    layout->addWidget(foldingRow(title_, buttons_ = makeButtons(), 8));
    for (QWidget* part : std::initializer_list<QWidget*>{text_, controls_, exercise_, written_})
        layout->addWidget(part);

    connect(written_, &QPlainTextEdit::textChanged, this, [this] { player_.write(written_->toPlainText()); });
    connect(&player, &LessonPlayer::changed, this, &LessonBar::showStep);
    connect(&viewState, &ViewState::presentingChanged, this, &LessonBar::showStep);
    for (const auto signal : {&Document::viewChanged, &Document::cursorChanged, &Document::experimentChanged})
        connect(&document, signal, this, &LessonBar::showResults);
    hide();
}

QWidget* LessonBar::makeButtons() {
    return_ = lessonButton("lessonReturn", {}, [this] { player_.returnToStep(); });
    answer_ = lessonButton("lessonAnswer", {}, [this] { player_.toggleAnswer(); });
    work_ = lessonButton("lessonWork", {}, [this] { Q_EMIT workWanted(); });
    back_ = lessonButton("lessonBack", tr("Back"), [this] { player_.back(); });
    forward_ = lessonButton("lessonForward", {}, [this] { player_.forward(); });
    return_->setToolTip(tr("Restores the settings and panels of this step."));
    back_->setToolTip(tr("The step before (Page Up)"));
    forward_->setToolTip(tr("Go on (Page Down)"));
    QToolButton* close = iconButton("close", tr("Leave the lesson"));
    connect(close, &QToolButton::clicked, &player_, &LessonPlayer::leave);
    return row({return_, answer_, work_, back_, forward_, close});
}

void LessonBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        showStep();
}

void LessonBar::showStep() {
    setVisible(player_.isOpen());
    if (!player_.isOpen()) {
        controls_->offer({}, {});
        return;
    }
    const Lesson& lesson = player_.lesson();
    const LessonStep& step = player_.step();
    QStringList parts{isolated(lesson.student), isolated(wordsOf(lesson, lesson.title)),
                      tr("%1 of %2").arg(player_.index() + 1).arg(lesson.steps.size()),
                      isolated(wordsOf(lesson, step.title))};
    parts.removeAll(QString());
    title_->setText(parts.join("  ·  "));
    controls_->offer(player_.isGuessing() ? std::vector<StepControl>() : step.controls, step.scene.experiment);

    const QSignalBlocker quiet(written_);
    if (written_->toPlainText() != step.work.text || step.work.text.isEmpty())
        written_->setPlainText(step.work.text); // which also clears the undo of another step's typing
    written_->setReadOnly(lesson.isHandedIn());
    written_->setPlaceholderText(lesson.isHandedIn() ? tr("No answer was written.") : tr("Write your answer here."));
    written_->setVisible(step.written && !viewState_.presenting());
    fitToLines(*written_, 3);

    buttons_->setHidden(viewState_.presenting());
    return_->setText(lesson.isHandedIn() ? tr("Return to their work") : tr("Return to the step"));
    work_->setText(lesson.isHandedIn() ? tr("All answers…") : tr("Hand in…"));
    work_->setVisible(!player_.isPreview() && (lesson.isHandedIn() || step.isHomework()));
    updateStepButtons(player_, *back_, *forward_, *answer_);
    showResults();
}

void LessonBar::showResults() {
    if (!player_.isOpen())
        return;
    const LessonStep& step = player_.step();
    const Threshold& threshold = document_.cursor().threshold;
    View view = settledView(document_);
    const QString& text = player_.showsAnswer() && !step.answer.isEmpty() ? step.answer : step.text;
    text_->setText(liveText(wordsOf(player_.lesson(), text), view, threshold));
    return_->setVisible(document_.experiment() != player_.scriptedScene().experiment);

    // A model that was stopped by hand is not the one that the teacher will get from these settings.
    if (view.run && view.run->state != Run::State::Finished)
        view = {};
    const ExerciseVerdict verdict = judgeExercise(step, document_.experiment(), view, threshold);
    QStringList parts = verdict.goals;
    parts << (verdict.done ? tr("Done") : verdict.objection);
    exercise_->setText(parts.join("      ").trimmed());
    exercise_->setForegroundRole(verdict.done ? QPalette::Link : QPalette::WindowText);
    exercise_->setVisible(!step.goals.empty());
}

} // namespace cutpoint
