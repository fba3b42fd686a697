#include "ui/lessons/lesson_menu.h"

#include "core/base/files.h"
#include "core/project/homework.h"
#include "ui/forms/file_choice.h"
#include "ui/lessons/handout.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_store.h"
#include "ui/lessons/lesson_widgets.h"
#include "ui/lessons/sharing_dialog.h"
#include "ui/lessons/work_dialog.h"
#include "ui/style/widgets.h"

#include <QFileInfo>

namespace cutpoint {

LessonMenu::LessonMenu(LessonPlayer& player, LessonEditor& editor, QWidget* window)
    : QMenu(window), player_(player), editor_(editor) {
    addBundledLessons();
    addSeparator();
    QMenu* own = addMenu(tr("My lessons"));
    own->setObjectName("ownLessons");
    connect(own, &QMenu::aboutToShow, this, [this, own] { listOwnLessons(*own); });
    addCommand("openLesson", tr("Open a lesson or handed-in work…"), [this] { Q_EMIT fileWanted(); });

    const auto playing = [this] { return player_.isOpen() && !player_.isPreview() && !player_.lesson().isHandedIn(); };
    const auto inHand = [this] { return !lessonInHand().steps.empty(); };
    const auto answered = [this] { return std::ranges::any_of(lessonInHand().steps, &LessonStep::hasAnswer); };
    const auto working = [this, playing] { return playing() && player_.lesson().hasHomework(); };
    addSeparator();
    addCommand("newLesson", tr("New lesson"), [this] { editor_.startLesson(); });
    addCommand("addStep", tr("Add this view as a step"), [this] { editor_.addView(); });
    addCommand("editLesson", tr("Edit this lesson"), [this] { editor_.editOpenLesson(); }, playing);
    addCommand("studentCopy", tr("Save a student's copy…"), [this] { saveStudentCopy(); }, inHand);
    addCommand("handout", tr("Print as a hand-out…"), [this] { printHandout(false); }, inHand);
    addCommand("handoutWithAnswers", tr("Print with the answers…"), [this] { printHandout(true); }, answered);
    addCommand("handIn", tr("Hand in…"), [this] { showWork(); }, working);
    const auto clear = [this] {
        confirm(parentWidget(), tr("Clear my answers"), tr("Your answers and settings in this lesson will be lost."),
                tr("Clear them"), [this] { player_.clearWork(); });
    };
    addCommand("clearWork", tr("Clear my answers…"), clear, working);

    connect(&player, &LessonPlayer::started, this, [this] {
        if (player_.lesson().isHandedIn())
            QMetaObject::invokeMethod(this, &LessonMenu::showWork, Qt::QueuedConnection); // once the window is shown
    });
}

/// A command that does not apply is left out, so that a newcomer sees few.
void LessonMenu::addCommand(const QString& name, const QString& text, const std::function<void()>& act,
                            const std::function<bool()>& applies) {
    QAction* action = addAction(text, this, act);
    action->setObjectName(name);
    if (!applies)
        return;
    const auto show = [action, applies] { action->setVisible(applies()); };
    connect(this, &QMenu::aboutToShow, action, show);
    connect(&player_, &LessonPlayer::changed, action, show);
    connect(&editor_.draft(), &LessonDraft::fileChanged, action, show);
    show();
}

void LessonMenu::addBundledLessons() {
    QString part;
    for (int number = 1; const QString& path : bundledLessons()) {
        const ListedLesson lesson = listLesson(path);
        if (std::exchange(part, lesson.part) != lesson.part)
            addSection(asButtonText(part));
        addCommand("lesson." + QFileInfo(path).baseName(),
                   QString("%1. %2").arg(QString::number(number++), asButtonText(lesson.title)),
                   [this, path] { open(path); });
    }
}

void LessonMenu::listOwnLessons(QMenu& menu) {
    menu.clear();
    for (const ListedLesson& lesson : ownLessons()) {
        const auto brief = [&menu](const QString& text) {
            return asButtonText(
                menu.fontMetrics().elidedText(text.simplified(), Qt::ElideMiddle, 22 * menu.fontMetrics().height()));
        };
        // A lesson and its student's copy have one title.
        const QString place = isDraft(lesson.path) ? tr("draft") : QFileInfo(lesson.path).fileName();
        menu.addAction(brief(lesson.title) + '\t' + brief(place), this, [this, path = lesson.path] { open(path); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("Lessons that you write or open appear here"))->setEnabled(false);
}

void LessonMenu::open(const QString& path) {
    editor_.save();
    try {
        Q_EMIT lessonWanted(path, [this, lesson = loadLesson(path)] { player_.start(lesson); });
    } catch (const InputError& error) {
        Q_EMIT failed(error.message());
    }
}

Lesson LessonMenu::lessonInHand() const {
    const bool edited = editor_.draft().isOpen() && (!player_.isOpen() || player_.isPreview());
    return edited ? editor_.draft().lesson() : player_.lesson();
}

void LessonMenu::showWork() {
    if (!player_.isOpen())
        return;
    auto* dialog = new WorkDialog(player_.lesson(), parentWidget());
    connect(dialog, &WorkDialog::stepChosen, &player_, &LessonPlayer::goTo);
    connect(dialog, &WorkDialog::handInWanted, this,
            [this, lesson = player_.lesson()](const QString& student) { handIn(lesson, student); });
    dialog->open();
}

void LessonMenu::saveStudentCopy() {
    Q_EMIT exportWanted(tr("Checking the lesson's data…"), [this, inHand = lessonInHand()](const Job& job) {
        const Lesson lesson = withEmbeddedData(inHand, job);
        const auto ask = [this, inHand, data = carriedData(lesson, job)] {
            if (data.files.isEmpty())
                writeStudentCopy(inHand, {});
            else
                askWhatToShare(parentWidget(), data, std::bind_front(&LessonMenu::writeStudentCopy, this, inHand));
        };
        return Exported{.then = ask};
    });
}

void LessonMenu::writeStudentCopy(const Lesson& lesson, const Omissions& omissions) {
    writeFrom(lesson, tr("Save a student's copy"), tr("%1 for students").arg(lesson.title) + ".cutlesson",
              [omissions](const Lesson& whole, const QString& path, const Job& job) {
                  saveLesson(withoutData(withEmbeddedData(studentCopy(whole), job), omissions, job), path);
              });
}

void LessonMenu::printHandout(bool withAnswers) {
    const Lesson lesson = lessonInHand();
    const QString name = lesson.isHandedIn() ? lesson.title + " - " + lesson.student
                         : withAnswers       ? tr("%1 with answers").arg(lesson.title)
                                             : lesson.title;
    writeFrom(lesson, tr("Print as a hand-out"), name + ".pdf",
              [withAnswers](const Lesson& printed, const QString& path, const Job& job) {
                  writeHandout(printed, withAnswers, path, job);
              });
}

void LessonMenu::handIn(const Lesson& lesson, const QString& student) {
    writeFrom(lesson, tr("Save the file to hand in"), lesson.title + " - " + student + ".cutlesson",
              [student](const Lesson& worked, const QString& path, const Job& job) {
                  saveLesson(handedIn(worked, student, job), path);
              });
}

/// What is made from a lesson never replaces the lesson or its data.
void LessonMenu::writeFrom(const Lesson& lesson, const QString& title, const QString& name, const Writer& write) {
    askForFileToSave(parentWidget(), title, pathBeside(lesson, name), [=, this](const QString& path) {
        QStringList inputs{lesson.path};
        for (const LessonStep& step : lesson.steps)
            inputs << inputFiles(step.scene);
        const auto work = [=](const Job& job) {
            checkNotProtected(path);
            write(lesson, path, job);
            return saved(path);
        };
        Q_EMIT exportWanted(title, work, inputs);
    });
}

} // namespace cutpoint
