#include "core/base/files.h"
#include "core/base/warning_codes.h"
#include "core/figures/catalogue.h"
#include "core/figures/selection.h"
#include "core/settings/fields.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/export/figure_files.h"
#include "ui/forms/settings_pane.h"

#include <QDialog>
#include <QDir>
#include <QJsonDocument>
#include <QMenu>

namespace cutpoint::test {
namespace {

int setting(const char* name, int otherwise) {
    return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// Does whatever the window allows, without waiting for it.
class RandomUser : public WindowDriver {
public:
    RandomUser(Random random, const QString& folder) : random_(random), folder_(folder) {
        folder_.mkpath(".");
        for (const char* name : {"regions.csv", "holes.csv", "stray.csv", "separated.csv", "three.csv", "clean.libsvm",
                                 "windows.csv", "ragged.csv", "saved/format-1.cutpoint", "saved/format-1.cutlesson"})
            writeFile(folder_.filePath(QFileInfo(name).fileName()), readFile(input(name)));
        files_ = filesOnDisk();
        // Dialogs and menus run their own event loops; each is looked at for a moment and then closed.
        QObject::connect(&closer_, &QTimer::timeout, &closer_, &RandomUser::closeDialog);
        closer_.start(30);
    }

    static bool closeDialog() {
        QWidget* top =
            QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
        if (top)
            top->close();
        return top;
    }

    void act() {
        using Deed = void (RandomUser::*)();
        (this->*pick<Deed>({&RandomUser::editAField, &RandomUser::editAField, &RandomUser::editAField,
                            &RandomUser::editAField, &RandomUser::pressAKey, &RandomUser::pressAKey,
                            &RandomUser::dragOnAPanel, &RandomUser::dragOnAPanel, &RandomUser::dragTheSlider,
                            &RandomUser::clickAButton, &RandomUser::changeAPanel, &RandomUser::giveACommand,
                            &RandomUser::undoOrRedo, &RandomUser::openAFile, &RandomUser::saveTheProject,
                            &RandomUser::pinOrSelect}))();
        QTest::qWait(pick<int>({0, 0, 1, 5, 25}));
    }

    /// The files that changed although the user never named them.
    QStringList strayChanges() const {
        const QMap<QString, QByteArray> now = filesOnDisk();
        QStringList names = now.keys() + files_.keys();
        names.removeIf([&](const QString& name) { return now.value(name) == files_.value(name); });
        return names;
    }

    int saves = 0;
    int selections = 0;

private:
    QMap<QString, QByteArray> filesOnDisk() const {
        QMap<QString, QByteArray> files;
        for (const QString& name : folder_.entryList(QDir::Files | QDir::Hidden))
            files[name] = readFile(folder_.filePath(name));
        return files;
    }

    void undoOrRedo() { trigger(pick<QString>({"undo", "undo", "undo", "redo"})); }

    void answerAnyQuestion(const QList<QMessageBox::StandardButton>& answers) {
        const QMessageBox::StandardButton answer = pick(answers);
        if (const QMessageBox* box = question(); box && box->button(answer))
            box->button(answer)->click();
    }

    void openAFile() {
        const QStringList projects = files_.keys().filter(".cutpoint");
        window.opener().open(folder_.filePath(pick(random_.below(2) == 0 ? projects : files_.keys())));
        answerAnyQuestion({QMessageBox::Discard, QMessageBox::Discard, QMessageBox::Cancel});
    }

    /// Save may write only the project that the title names.
    void saveTheProject() {
        while (closeDialog())
            QCoreApplication::processEvents();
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
        waitFor([this] { return !window.files().isSaving(); });
        if (folder_.exists(name))
            files_[name] = readFile(folder_.filePath(name));
        ++saves;
    }

    void pinOrSelect() {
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

    template <class T>
    T pick(const QList<T>& choices) {
        return choices[random_.below(choices.size())];
    }

    template <class Widget>
    Widget* anyVisible(QWidget& parent) {
        QList<Widget*> widgets = parent.findChildren<Widget*>();
        widgets.removeIf([this](Widget* w) { return !w->isVisible() || !w->isEnabled() || w->window() != &window; });
        return widgets.isEmpty() ? nullptr : pick(widgets);
    }

    void dragOver(QWidget& widget) {
        const auto somewhere = [&] {
            return QPointF(random_.uniform() * widget.width(), random_.uniform() * widget.height()).toPoint();
        };
        QTest::mousePress(&widget, Qt::LeftButton, {}, somewhere());
        for (std::uint32_t moves = random_.below(5); moves > 0; --moves) {
            dragTo(widget, somewhere());
            QCoreApplication::processEvents();
        }
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, somewhere());
    }

    void editAField() {
        if (auto* box = anyVisible<QComboBox>(window); box && random_.below(2) == 0) {
            QTest::keyClick(box, pick<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home}));
        } else if (auto* line = anyVisible<QLineEdit>(window)) {
            line->selectAll();
            QTest::keyClicks(line, pick<QString>({"0", "1", "2", "3", "7", "40", "0.01", "0,5", "-1", "1e300", "<b>"}));
            QTest::keyClick(line, Qt::Key_Return);
        }
    }

    void pressAKey() {
        slider().setFocus();
        QTest::keyClick(&slider(), pick<Qt::Key>({Qt::Key_Left, Qt::Key_Right, Qt::Key_Escape, Qt::Key_Space, Qt::Key_P,
                                                  Qt::Key_Comma, Qt::Key_Period, Qt::Key_V, Qt::Key_2, Qt::Key_0}));
    }

    void dragOnAPanel() {
        if (auto* plot = anyVisible<PlotView>(window))
            dragOver(*plot);
    }

    void dragTheSlider() { dragOver(slider()); }

    void clickAButton() {
        if (auto* button = anyVisible<QAbstractButton>(*window.centralWidget()))
            QTest::mouseClick(button, Qt::LeftButton);
    }

    void changeAPanel() {
        std::vector<PanelState> panels = window.dashboard().states();
        panels[random_.below(panels.size())] = {figureKinds()[random_.below(figureKinds().size())].id};
        window.dashboard().setStates(panels);
    }

    void giveACommand() {
        const auto name = pick<QString>({"trainNow",          "raceSolvers",        "comparePenalties",
                                         "clearPins",         "usualPanels",        "riskFactors",
                                         "dataPanels",        "checkTable",         "compareMarkers",
                                         "checkSubgroups",    "watchTraining",      "copyPanel",
                                         "exportFigures",     "nextStep",           "preview",
                                         "example.diabetes",  "example.spirals",    "example.iris",
                                         "example.penguins",  "example.canvas",     "example.housing",
                                         "lesson.03-descent", "lesson.01-students", "plots"});
        if (name == "plots" && document.view().table)
            writeFigures(
                {document.view(), document.cursor(), {pick<PanelState>({{"boundary"}, {"confusion"}, {"roc"}})}},
                scratchPath("random"), pick<FileFormat>({FileFormat::Png, FileFormat::Svg, FileFormat::Pdf}), {});
        else if (name != "plots")
            trigger(name);
        answerAnyQuestion({QMessageBox::Discard});
    }

    Random random_;
    QDir folder_;
    QMap<QString, QByteArray> files_; ///< what each file of the folder should hold
    QTimer closer_;
};

} // namespace

/// For a long run, set CUTPOINT_ACTIONS, and CUTPOINT_SEED for another one.
class RandomUserTest : public QObject {
    Q_OBJECT

    static void compareWithTheCommandLine(RandomUser& user, int& compared) {
        while (RandomUser::closeDialog())
            QCoreApplication::processEvents();
        user.find<QComboBox>("speed").setCurrentIndex(0);
        user.document.stop();
        QVERIFY(WindowDriver::waitFor([&] { return user.document.activity() == Document::Activity::Idle; }));
        if (!user.document.view().table)
            return;
        user.document.train();
        if (user.document.activity() == Document::Activity::Paused)
            user.click("play");
        user.window.dashboard().setStates(usualPanels());
        QVERIFY(user.settle(600'000));
        const QString path = scratchPath("random.cutpoint");
        QFile::remove(path); // or the window may ask about what it saved there from another project
        user.window.messages().clearAnnouncement();
        QVERIFY2(user.save(path), qPrintable(user.messages()));
        const Outputs outputs = runCutpoint({"run", path});
        const std::optional<Warning>& warning = user.document.verdict().warning;
        if ((user.document.problem() && !user.document.problemIsRefusal()) ||
            (warning && warning->code == warning_codes::decisionMisfit)) {
            QCOMPARE(outputs.status, 2);
            return;
        }
        QVERIFY2(outputs.status == 0, qPrintable(outputs.error));
        const QJsonObject shown = report(*user.document.wholeRun(), user.document.verdict());
        const QJsonObject printed = QJsonDocument::fromJson(QJsonDocument(shown).toJson()).object();
        for (const char* key :
             {"rows", "positive", "classes", "threshold", "confidence", "fit", "train", "test", "folds"})
            QCOMPARE(printed[key], outputs.report().value(key));
        ++compared;
    }

private Q_SLOTS:
    void nothingBreaksAndNothingMisleads() {
        constexpr int actionsForOneWindow = 200;
        const Random seeded(setting("CUTPOINT_SEED", 1));
        int compared = 0;
        int saves = 0;
        int selections = 0;
        for (int round = 0; round * actionsForOneWindow < setting("CUTPOINT_ACTIONS", 1000); ++round) {
            RandomUser user(seeded.stream(round), scratchPath("user " + QString::number(round)));
            if (round % 2 == 1)
                user.document.open(edited(exampleExperiment(Example::Clouds), "data.classes", 3 + round));
            for (int action = 1; action <= actionsForOneWindow; ++action) {
                user.act();
                const RunPtr& run = user.document.view().run;
                if (run && run->recipe != user.document.experiment().recipe) {
                    const QString status = user.text("status");
                    QVERIFY2(status.contains("out of date") || status.contains("…") || status.contains("paused"),
                             qPrintable(status));
                }
                QVERIFY2(!user.messages().contains("internal error"), qPrintable(user.messages()));
                QCOMPARE(user.strayChanges(), QStringList());
                if (const auto& selection = user.document.cursor().selection; selection && selection->refresh && run)
                    QVERIFY(
                        selection->rows ==
                        selection->refresh(*run->rows(user.document.view().subset), user.document.cursor().threshold)
                            .rows);
                if (action % 50 == 0)
                    compareWithTheCommandLine(user, compared);
                if (QTest::currentTestFailed())
                    return;
            }
            saves += user.saves;
            selections += user.selections;
            // The window goes in the middle of a job.
            user.document.open(exampleExperiment(Example::Digits));
            QTest::qWait(10 * round % 200);
        }
        QVERIFY(compared > 0 && saves > 0 && selections > 0);
    }
};

CUTPOINT_SUITE(RandomUserTest)

} // namespace cutpoint::test

#include "random_user_test.moc"
