#include "ui/lessons/lesson_editor.h"

#include "core/base/text.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/controls.h"
#include "ui/forms/file_choice.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_store.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/lessons/step_form.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/view_state.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QToolButton>

namespace cutpoint {
namespace {

QString listedStep(const LessonStep& step, int number) {
    const QString name = (step.title.isEmpty() ? step.text.left(60) : step.title).simplified();
    const QString kind = !step.goals.empty() ? LessonEditor::tr("exercise")
                         : step.written      ? LessonEditor::tr("written")
                         : step.isQuestion() ? LessonEditor::tr("question")
                                             : QString();
    return QString("%1. %2").arg(QString::number(number), isolated(name)) + (kind.isEmpty() ? "" : "  (" + kind + ')');
}

} // namespace

LessonEditor::LessonEditor(LessonPlayer& player, const Document& document, const Dashboard& dashboard,
                           const ViewState& viewState)
    : player_(player), document_(document), dashboard_(dashboard), viewState_(viewState), title_(new QLineEdit),
      steps_(new QListWidget), form_(new StepForm([this] { return takeView(); })) {
    setAccessibleName(tr("Lesson editor"));
    title_->setObjectName("editorTitle");
    title_->setAccessibleName(tr("Title of the lesson"));
    title_->setPlaceholderText(title_->accessibleName());
    steps_->setObjectName("editorSteps");
    steps_->setAccessibleName(tr("Steps"));
    steps_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* scroller = new QScrollArea;
    scroller->setWidget(form_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->viewport()->setBackgroundRole(QPalette::Base);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 6, 6);
    layout->setSpacing(4);
    layout->addWidget(makeHeading());
    layout->addWidget(title_);
    layout->addWidget(steps_, 1);
    layout->addLayout(makeStepButtons());
    layout->addWidget(scroller, 4);
    layout->addWidget(makeFileRow());
    for (QWidget* flexible : std::initializer_list<QWidget*>{steps_, scroller})
        flexible->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    fitToText(*this, QString(44, '0'));

    connect(title_, &QLineEdit::textEdited, &draft_, &LessonDraft::setTitle);
    connect(steps_, &QListWidget::currentRowChanged, &draft_, &LessonDraft::select);
    connect(steps_, &QListWidget::itemDoubleClicked, this, &LessonEditor::preview);
    connect(form_, &StepForm::edited, this, [this](bool typing) { draft_.setStep(form_->step(), typing); });
    connect(&draft_, &LessonDraft::changed, this, &LessonEditor::showLesson);
    connect(&draft_, &LessonDraft::fileChanged, this, &LessonEditor::showFile);
    connect(&player, &LessonPlayer::changed, this, &LessonEditor::followPlayer);
    connect(&viewState, &ViewState::presentingChanged, this, &LessonEditor::showOrHide);
    hide();
}

QWidget* LessonEditor::makeHeading() {
    QUndoStack* history = &draft_.history();
    QToolButton* undo = iconButton("undo", tr("Undo the last change to the lesson"));
    QToolButton* redo = iconButton("redo", tr("Redo it"));
    QToolButton* close = iconButton("close", tr("Close the editor. The lesson is kept."));
    undo->setObjectName("editorUndo");
    redo->setObjectName("editorRedo");
    close->setObjectName("editorClose");
    undo->setEnabled(false);
    redo->setEnabled(false);
    connect(undo, &QToolButton::clicked, history, &QUndoStack::undo);
    connect(redo, &QToolButton::clicked, history, &QUndoStack::redo);
    connect(history, &QUndoStack::canUndoChanged, undo, &QWidget::setEnabled);
    connect(history, &QUndoStack::canRedoChanged, redo, &QWidget::setEnabled);
    connect(close, &QToolButton::clicked, this, [this] { afterSaving([this] { finish(); }); });
    return row({headingLabel(accessibleName()), undo, redo, close});
}

QLayout* LessonEditor::makeStepButtons() {
    QPushButton* add = lessonButton("editorAdd", tr("Add this view"), [this] { addView(); });
    QPushButton* replace = lessonButton("editorReplace", tr("Replace view"), [this] { replaceView(); });
    preview_ = lessonButton("editorPreview", tr("Preview"), [this] {
        if (player_.isPreview())
            player_.leave();
        else
            preview();
        preview_->setChecked(player_.isPreview());
    });
    up_ = lessonButton("editorUp", tr("Move up"), [this] { draft_.moveStep(-1); });
    down_ = lessonButton("editorDown", tr("Move down"), [this] { draft_.moveStep(1); });
    delete_ = lessonButton("editorDelete", tr("Delete step"), [this] { draft_.removeStep(); });
    add->setToolTip(tr("Makes a step of the settings, pins and panels on screen, after the selected one."));
    replace->setToolTip(tr("Gives the selected step the settings, pins and panels on screen. Its words stay."));
    preview_->setToolTip(tr("While this is on, the window shows the selected step as a class will see it."));
    preview_->setCheckable(true);
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    for (int place = 0; QPushButton * button : {add, replace, preview_, up_, down_, delete_}) {
        grid->addWidget(button, place / 3, place % 3);
        ++place;
    }
    return grid;
}

QWidget* LessonEditor::makeFileRow() {
    file_ = makeNote("editorFile");
    QPushButton* saveAs = lessonButton("editorSaveAs", tr("Save as…"), [this] {
        const Lesson lesson = draft_.lesson();
        askForFileToSave(this, tr("Save the lesson"), pathBeside(lesson, lesson.title + ".cutlesson"),
                         [this](const QString& path) {
                             const ProtectedFiles inputs(inputFiles(document_.project()));
                             draft_.saveAs(path);
                         });
    });
    QPushButton* discard = lessonButton("editorRemove", tr("Remove…"), [this] { remove(); });
    discard->setToolTip(tr("Takes the lesson out of My lessons."));
    QWidget* whole = row({file_, saveAs, discard});
    static_cast<QBoxLayout*>(whole->layout())->setStretchFactor(file_, 1);
    return whole;
}

std::optional<Project> LessonEditor::takeView() {
    try {
        Project scene = document_.project();
        scene.panels = dashboard_.states();
        validate(scene.experiment);
        scene = withEmbeddedData(std::move(scene), Job());
        markAsKept(document_);
        return scene;
    } catch (const InputError& error) {
        Q_EMIT failed(tr("This view cannot go into a lesson. %1").arg(error.message()));
        return std::nullopt;
    }
}

void LessonEditor::startLesson() {
    afterSaving([this] {
        const std::optional<Project> scene = takeView();
        if (!scene)
            return;
        player_.leave();
        draft_.open({.title = tr("My lesson"), .steps = {{.scene = *scene}}, .path = newDraftPath()}, 0);
        draft_.saveAs(draft_.lesson().path);
        title_->setFocus();
        title_->selectAll();
    });
}

void LessonEditor::editOpenLesson() {
    afterSaving([this] {
        try {
            // From its file, which has none of the work done on it.
            Lesson lesson = withEmbeddedData(loadLesson(player_.lesson().path), Job());
            const std::size_t index = std::min(player_.index(), lesson.steps.size() - 1);
            if (isBundled(lesson.path))
                lesson.path = newDraftPath();
            player_.leave();
            draft_.open(std::move(lesson), index);
            preview();
        } catch (const InputError& error) {
            Q_EMIT failed(error.message());
        }
    });
}

void LessonEditor::addView() {
    if (!draft_.isOpen()) {
        startLesson();
    } else if (const std::optional<Project> scene = takeView()) {
        draft_.addStep(*scene);
        form_->focusTitle();
    }
}

/// While a question is open in the preview, it is the picture before the answer that is on screen.
void LessonEditor::replaceView() {
    const std::optional<Project> scene = takeView();
    if (!scene)
        return;
    LessonStep step = draft_.step();
    if (player_.isPreview() && player_.isGuessing() && step.before) {
        step.beforeKind = LessonStep::Before::Own;
        step.before = scene;
    } else {
        step.scene = *scene;
    }
    draft_.replaceStep(step);
}

void LessonEditor::preview() {
    const auto show = [this] {
        if (draft_.isOpen())
            player_.preview(draft_.lesson(), draft_.index());
    };
    if (player_.isPreview())
        Q_EMIT stepWanted(show);
    else
        Q_EMIT lessonWanted(draft_.lesson().path, show);
}

void LessonEditor::afterSaving(const Then& then) {
    if (draft_.save()) {
        then();
        return;
    }
    confirm(this, tr("The lesson is not saved"), draft_.problem(), tr("Discard the changes"), [this, then] {
        finish();
        then();
    });
}

void LessonEditor::finish() {
    draft_.close();
    if (player_.isPreview())
        player_.leave();
    showOrHide();
}

void LessonEditor::remove() {
    const Lesson lesson = draft_.lesson();
    const auto forget = [this, path = lesson.path] {
        finish();
        forgetLesson(path);
    };
    if (isDraft(lesson.path))
        confirm(this, tr("Remove the lesson"),
                tr("%1 has no file of its own, so it will be lost.").arg(quoted(lesson.title)), tr("Delete it"),
                forget);
    else
        confirm(this, tr("Remove the lesson"),
                tr("%1 will leave My lessons. Its file stays.").arg(quoted(lesson.title)), tr("Remove it"),
                [this, forget] { afterSaving(forget); });
}

void LessonEditor::showLesson(bool inForm) {
    const Lesson lesson = draft_.lesson();
    const int count = static_cast<int>(lesson.steps.size());
    const int selected = static_cast<int>(draft_.index());
    const QSignalBlocker quiet(steps_);
    while (steps_->count() > count)
        delete steps_->item(count);
    for (int index = 0; index < count; ++index)
        (index < steps_->count() ? steps_->item(index) : new QListWidgetItem(steps_))
            ->setText(listedStep(lesson.steps[index], index + 1));
    steps_->setCurrentRow(selected);
    up_->setEnabled(selected > 0);
    down_->setEnabled(selected + 1 < count);
    delete_->setEnabled(count > 1);
    if (!inForm) {
        title_->setText(lesson.title);
        form_->setStep(draft_.step());
    }
    showOrHide();
    if (!player_.isPreview() || following_)
        return;
    if (inForm && player_.index() == draft_.index())
        player_.revise(lesson);
    else
        preview();
}

void LessonEditor::showFile() {
    const QString path = draft_.lesson().path;
    const bool failing = !draft_.problem().isEmpty();
    file_->setText(failing         ? tr("Not saved.")
                   : isDraft(path) ? tr("Kept in My lessons.")
                                   : tr("Kept in %1.").arg(quoted(QFileInfo(path).fileName())));
    if (!failing && draft_.isOpen() && !embeddedFilesOf(draft_.step().scene).empty())
        file_->setText(file_->text() + ' ' + tr("It holds your whole data file."));
    if (failing)
        Q_EMIT failed(draft_.problem());
}

void LessonEditor::showOrHide() {
    const bool wanted = draft_.isOpen() && !viewState_.presenting();
    if (wanted != isHidden())
        return;
    setVisible(wanted);
    Q_EMIT shownOrHidden();
}

void LessonEditor::followPlayer() {
    preview_->setChecked(player_.isPreview());
    const QScopedValueRollback following(following_, true);
    if (player_.isPreview())
        draft_.select(player_.index());
}

} // namespace cutpoint
