#include "ui/window/lesson_bar.h"

#include "core/base/text.h"
#include "core/project/live_text.h"
#include "ui/document/document.h"
#include "ui/panels/view_state.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace cutpoint {

LessonBar::LessonBar(Document& document, ViewState& viewState, QWidget* parent)
    : Card(parent), document_(document), viewState_(viewState), title_(wrappedLabel()), text_(wrappedLabel()),
      return_(new QPushButton(tr("Return to the step"))), back_(new QPushButton(tr("Back"))),
      forward_(new QPushButton) {
    QFont bold;
    bold.setWeight(QFont::DemiBold);
    title_->setFont(bold);
    title_->setForegroundRole(QPalette::Link);
    title_->setObjectName("lessonTitle");
    text_->setObjectName("lessonText");
    return_->setObjectName("lessonReturn");
    back_->setObjectName("lessonBack");
    forward_->setObjectName("lessonForward");
    return_->setToolTip(tr("Restores the settings and panels of this step."));
    back_->setToolTip(tr("The step before (Page Up)"));
    forward_->setToolTip(tr("Go on (Page Down)"));
    for (QPushButton* button : {return_, back_, forward_})
        button->setFocusPolicy(Qt::TabFocus);
    QToolButton* close = iconButton("close", tr("Leave the lesson"));
    QWidget* buttons = row({return_, back_, forward_, close});

    auto* heading = new QHBoxLayout;
    heading->addWidget(title_, 1);
    heading->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 8);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(text_);

    connect(return_, &QPushButton::clicked, this, [this] { Q_EMIT stepWanted([this] { goTo(index_); }); });
    connect(back_, &QPushButton::clicked, this, &LessonBar::back);
    connect(forward_, &QPushButton::clicked, this, &LessonBar::forward);
    connect(close, &QToolButton::clicked, this, &LessonBar::leave);
    connect(&viewState, &ViewState::presentingChanged, this,
            [this, buttons] { buttons->setHidden(viewState_.presenting()); });
    for (const auto signal : {&Document::viewChanged, &Document::cursorChanged, &Document::experimentChanged})
        connect(&document, signal, this, &LessonBar::refresh);
    hide();
}

void LessonBar::start(Lesson lesson) {
    lesson_ = std::move(lesson);
    goTo(0);
    show();
}

void LessonBar::leave() {
    lesson_ = {};
    hide();
    viewState_.setResultsHidden(false);
}

void LessonBar::forward() {
    if (std::exchange(guessing_, false)) {
        viewState_.setResultsHidden(false);
        refresh();
    } else if (index_ + 1 < lesson_.steps.size()) {
        Q_EMIT stepWanted([this, next = index_ + 1] { goTo(next); });
    }
}

void LessonBar::back() {
    if (index_ > 0 && !lesson_.steps.empty())
        Q_EMIT stepWanted([this, previous = index_ - 1] { goTo(previous); });
}

void LessonBar::goTo(std::size_t index) {
    if (index >= lesson_.steps.size())
        return; // the lesson was left while a question was open
    index_ = index;
    const LessonStep& step = lesson_.steps[index];
    guessing_ = !step.answer.isEmpty();
    viewState_.setResultsHidden(guessing_);
    Q_EMIT sceneWanted(step.scene, step.title);
    refresh();
}

void LessonBar::refresh() {
    if (lesson_.steps.empty())
        return;
    const LessonStep& step = lesson_.steps[index_];
    title_->setText(tr("%1  ·  %2 of %3  ·  %4")
                        .arg(isolated(lesson_.title), QString::number(index_ + 1),
                             QString::number(lesson_.steps.size()), isolated(step.title)));
    // Figures of an earlier step or of a partial model would make the text untrue.
    const bool settled = document_.canPin() && document_.wholeRun()->recipe == document_.experiment().recipe;
    const QString& text = guessing_ || step.answer.isEmpty() ? step.text : step.answer;
    text_->setText(liveText(text, settled ? document_.view() : View(), document_.cursor().threshold));
    return_->setVisible(document_.experiment() != step.scene.experiment);
    back_->setEnabled(index_ > 0);
    forward_->setText(guessing_ ? tr("Show the answer") : tr("Next"));
    forward_->setEnabled(guessing_ || index_ + 1 < lesson_.steps.size());
}

} // namespace cutpoint
