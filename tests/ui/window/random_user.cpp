#include "tests/ui/window/random_user.h"

#include "core/base/files.h"
#include "core/features/matrix_limits.h"
#include "core/figures/catalogue.h"
#include "core/figures/selection.h"
#include "core/project/lesson.h"
#include "core/project/tasks.h"
#include "tests/support/suite.h"
#include "ui/export/figure_files.h"
#include "ui/lessons/lesson_editor.h"

#include <QPointer>

namespace cutpoint::test {

RandomUser::RandomUser(Random random, const QString& folder) : random_(random), folder_(folder) {
    folder_.mkpath(".");
    for (const char* name :
         {"regions.csv", "holes.csv", "stray.csv", "separated.csv", "three.csv", "clean.libsvm", "windows.csv",
          "ragged.csv", "markers.csv", "risk.csv", "dated.csv", "saved/format-1.cutpoint", "saved/format-1.cutlesson",
          "saved/format-2.cutlesson", "saved/format-2-handed-in.cutlesson"})
        writeFile(folder_.filePath(QFileInfo(name).fileName()), readFile(input(name)));
    files_ = filesOnDisk();
    // A menu may run its own event loop.
    QObject::connect(&menuTimer_, &QTimer::timeout, &menuTimer_, [this] { useMenu(); });
    menuTimer_.start(30);
}

void RandomUser::act() {
    using User = RandomUser;
    if (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
    if (QWidget* dialog = QApplication::activeModalWidget())
        useDialog(*dialog);
    else
        (this->*pick<void (User::*)()>(
                    {&User::editAField,          &User::editAField,   &User::editAField,     &User::editAField,
                     &User::pressAKey,           &User::pressAKey,    &User::dragOnAPanel,   &User::dragOnAPanel,
                     &User::dragTheSlider,       &User::clickAButton, &User::clickAButton,   &User::changeAPanel,
                     &User::changeAPanelsOption, &User::chooseATask,  &User::teach,          &User::giveACommand,
                     &User::undoOrRedo,          &User::openAFile,    &User::saveTheProject, &User::pinOrSelect}))();
    QTest::qWait(pick<int>({0, 0, 1, 5, 25}));
    if (const LessonDraft& draft = window.findChild<LessonEditor*>()->draft(); draft.isOpen())
        editedLessons_ << QFileInfo(draft.lesson().path).fileName();
}

void RandomUser::closeDialogs() {
    const auto topmost = [] {
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                 : QApplication::activeModalWidget();
    };
    while (QWidget* top = topmost()) {
        top->close();
        QCoreApplication::processEvents();
    }
}

QStringList RandomUser::strayChanges() const {
    const QMap<QString, QByteArray> now = filesOnDisk();
    QStringList names = now.keys() + files_.keys();
    names.removeIf(
        [&](const QString& name) { return now.value(name) == files_.value(name) || editedLessons_.contains(name); });
    return names;
}

bool RandomUser::isAskedForMemory() const {
    const std::optional<InputError>& problem = document.problem();
    return problem && problem->remedy() && problem->remedy()->key == AskAboutLargeMatrices::consentKey;
}

QMap<QString, QByteArray> RandomUser::filesOnDisk() const {
    QMap<QString, QByteArray> files;
    for (const QString& name : folder_.entryList(QDir::Files | QDir::Hidden))
        files[name] = readFile(folder_.filePath(name));
    return files;
}

template <class Widget>
Widget* RandomUser::anyVisible(QWidget& parent) {
    QList<Widget*> widgets = parent.findChildren<Widget*>();
    widgets.removeIf([&](Widget* w) { return !w->isVisible() || !w->isEnabled() || w->window() != parent.window(); });
    return widgets.isEmpty() ? nullptr : pick(widgets);
}

/// Only `saveTheProject` names a file or agrees to write one.
void RandomUser::useDialog(QWidget& dialog) {
    const auto* box = qobject_cast<QMessageBox*>(&dialog);
    if (box && box->button(QMessageBox::Save))
        (box->button(QMessageBox::Discard) ? box->button(QMessageBox::Discard) : box->button(QMessageBox::Cancel))
            ->click();
    else if (qobject_cast<QFileDialog*>(&dialog) || random_.below(5) == 0)
        dialog.close();
    else if (random_.below(2) == 0)
        editAFieldOf(dialog);
    else
        clickAButtonOf(dialog);
}

void RandomUser::useMenu() {
    QWidget* popup = QApplication::activePopupWidget();
    if (!popup)
        return;
    QList<QAction*> entries = popup->actions();
    entries.removeIf([](const QAction* entry) { return entry->isSeparator() || !entry->isEnabled(); });
    popup->close();
    if (!entries.isEmpty())
        pick(entries)->trigger();
}

void RandomUser::answerAnyQuestion(const QList<QMessageBox::StandardButton>& answers) {
    const QMessageBox::StandardButton answer = pick(answers);
    if (const QMessageBox* box = question(); box && box->button(answer))
        box->button(answer)->click();
}

void RandomUser::undoOrRedo() {
    trigger(pick<QString>({"undo", "undo", "undo", "redo"}));
}

void RandomUser::openAFile() {
    const QStringList projects = files_.keys().filter(".cutpoint");
    window.opener().open(folder_.filePath(pick(random_.below(3) == 0 ? projects : files_.keys())));
    answerAnyQuestion({QMessageBox::Discard, QMessageBox::Discard, QMessageBox::Cancel});
}

/// Save may write only the project that the title names.
void RandomUser::saveTheProject() {
    if (!document.view().table)
        return;
    QString name = window.windowTitle().section("[*]", 0, 0);
    window.messages().clearAnnouncement();
    if (name.endsWith(".cutpoint") && files_.contains(name) && random_.below(3) > 0) {
        trigger("save");
    } else {
        name = pick<QString>({"a.cutpoint", "b.cutpoint"});
        window.files().saveTo(folder_.filePath(name), random_.below(4) == 0);
    }
    answerAnyQuestion({QMessageBox::Yes});
    waitUntil([this] { return !window.files().isSaving(); }, "saving");
    if (folder_.exists(name))
        files_[name] = readFile(folder_.filePath(name));
    ++saves;
}

void RandomUser::pinOrSelect() {
    const RunPtr run = document.view().run;
    if (random_.below(2) == 0) {
        trigger("pin");
    } else if (run && run->train->many) {
        const auto anyClass = [&] { return static_cast<int>(random_.below(run->data->label.classCount())); };
        document.apply(selectCell(*run->rows(document.view().subset), {anyClass(), anyClass()}, "cell",
                                  document.cursor().threshold));
        ++selections;
    } else if (run) {
        const auto outcome = static_cast<Outcome>(random_.below(4));
        document.apply(selectOutcome(*run->rows(document.view().subset), outcome, document.cursor().threshold));
        ++selections;
    }
}

/// The widget may go while it is dragged over, as when an opening ends and brings other panels.
void RandomUser::dragOver(QWidget& widget) {
    const QPointer<QWidget> alive(&widget);
    const auto somewhere = [&] {
        return QPointF(random_.uniform() * widget.width(), random_.uniform() * widget.height()).toPoint();
    };
    QTest::mousePress(&widget, Qt::LeftButton, {}, somewhere());
    for (std::uint32_t moves = random_.below(5); moves > 0 && alive; --moves) {
        dragTo(widget, somewhere());
        QCoreApplication::processEvents();
    }
    if (alive)
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, somewhere());
}

void RandomUser::editAField() {
    editAFieldOf(window);
}

void RandomUser::editAFieldOf(QWidget& form) {
    if (auto* box = anyVisible<QComboBox>(form); box && random_.below(2) == 0) {
        QTest::keyClick(box, pick<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home}));
    } else if (const QPointer<QLineEdit> line = anyVisible<QLineEdit>(form)) {
        line->selectAll();
        for (const char key :
             pick<QByteArray>({"0", "1", "2", "3", "7", "40", "0.01", "0,5", "-1", "1e300", "<b>", "x/y"}) + '\r')
            if (line)
                QTest::keyClick(line, key);
    }
}

void RandomUser::pressAKey() {
    slider().setFocus();
    QTest::keyClick(&slider(), pick<Qt::Key>({Qt::Key_Left, Qt::Key_Right, Qt::Key_Escape, Qt::Key_Space, Qt::Key_P,
                                              Qt::Key_Comma, Qt::Key_Period, Qt::Key_V, Qt::Key_2, Qt::Key_0}));
}

void RandomUser::dragOnAPanel() {
    if (auto* plot = anyVisible<PlotView>(window))
        dragOver(*plot);
}

void RandomUser::dragTheSlider() {
    dragOver(slider());
}

void RandomUser::clickAButton() {
    const QList<QWidget*> parts{window.centralWidget(), window.findChild<LessonEditor*>()};
    if (!isAskedForMemory())
        clickAButtonOf(parts.last()->isVisible() ? *pick(parts) : *parts.first());
}

void RandomUser::clickAButtonOf(QWidget& form) {
    if (auto* button = anyVisible<QAbstractButton>(form))
        QTest::mouseClick(button, Qt::LeftButton);
}

void RandomUser::changeAPanel() {
    std::vector<PanelState> panels = window.dashboard().states();
    panels[random_.below(panels.size())] = {figureKinds()[random_.below(figureKinds().size())].id};
    window.dashboard().setStates(panels);
}

void RandomUser::changeAPanelsOption() {
    std::vector<PanelState> panels = window.dashboard().states();
    PanelState& panel = panels[random_.below(panels.size())];
    const FigureKind& kind = *findFigureKind(panel.figure);
    if (!kind.options || !kind.applies(document.view()))
        return;
    for (const OptionSpec& option : kind.options(document.view(), panel.options))
        if (!option.choices.empty() && !option.isSetting && random_.below(2) == 0)
            panel.options[option.key] = option.choices[random_.below(option.choices.size())].name;
    window.dashboard().setStates(panels);
}

void RandomUser::chooseATask() {
    if (const Task& task = tasks()[random_.below(tasks().size())]; task.applies(document.experiment().recipe))
        trigger(task.id);
}

void RandomUser::teach() {
    const QString lesson = "lesson." + QFileInfo(pick(bundledLessons())).baseName();
    auto& command = find<QAction>(pick<QString>(
        {lesson, lesson, "nextStep", "nextStep", "previousStep", "present", "addStep", "editLesson", "handIn"}));
    if (command.isVisible())
        command.trigger();
    answerAnyQuestion({QMessageBox::Discard});
}

void RandomUser::giveACommand() {
    const auto name = pick<QString>(
        {"trainNow",     "clearPins",        "usualPanels",    "copyPanel",      "exportFigures",   "preview",
         "editColumns",  "newColumn",        "filterRows",     "dark",           "larger",          "clinicalWords",
         "example.iris", "example.penguins", "example.canvas", "example.digits", "example.housing", "example.diabetes",
         "plots",        "example.spirals"});
    if (name == "plots" && document.view().table)
        writeFigures({document.view(), document.cursor(), {pick<PanelState>({{"boundary"}, {"confusion"}, {"roc"}})}},
                     scratchPath("random"), pick<FileFormat>({FileFormat::Png, FileFormat::Svg, FileFormat::Pdf}), {});
    else if (name != "plots")
        trigger(name);
    answerAnyQuestion({QMessageBox::Discard});
}

} // namespace cutpoint::test
