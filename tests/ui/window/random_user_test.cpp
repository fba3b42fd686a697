#include "core/figures/catalogue.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/export/figure_files.h"
#include "ui/forms/settings_pane.h"

#include <QDialog>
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
    explicit RandomUser(Random random) : random_(random) {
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
                            &RandomUser::clickAButton, &RandomUser::changeAPanel, &RandomUser::giveACommand}))();
        QTest::qWait(pick<int>({0, 0, 1, 5, 25}));
    }

private:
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
        const auto name = pick<QString>({"undo",
                                         "undo",
                                         "undo",
                                         "redo",
                                         "trainNow",
                                         "raceSolvers",
                                         "comparePenalties",
                                         "clearPins",
                                         "usualPanels",
                                         "copyPanel",
                                         "exportFigures",
                                         "nextStep",
                                         "preview",
                                         "example.diabetes",
                                         "example.spirals",
                                         "example.canvas",
                                         "example.housing",
                                         "lesson.2-descent",
                                         "lesson.4-students",
                                         "file",
                                         "file",
                                         "file",
                                         "plots"});
        if (name == "file")
            window.opener().open(input(pick<QString>({"regions.csv", "holes.csv", "stray.csv", "separated.csv",
                                                      "three.csv", "clean.libsvm", "windows.csv", "ragged.csv"})));
        else if (name == "plots" && document.view().table)
            writeFigures(
                {document.view(), document.cursor(), {pick<PanelState>({{"boundary"}, {"confusion"}, {"roc"}})}},
                scratchPath("random"), pick<FileFormat>({FileFormat::Png, FileFormat::Svg, FileFormat::Pdf}), {});
        else if (name != "plots")
            trigger(name);
    }

    Random random_;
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
        QVERIFY(user.save(path));
        const Outputs outputs = runCutpoint({"run", path});
        if (user.document.problem() && !user.document.problemIsRefusal()) {
            QCOMPARE(outputs.status, 2);
            return;
        }
        QVERIFY2(outputs.status == 0, qPrintable(outputs.error));
        const QJsonObject shown = report(*user.document.wholeRun(), user.document.verdict());
        const QJsonObject printed = QJsonDocument::fromJson(QJsonDocument(shown).toJson()).object();
        for (const char* key : {"rows", "positive", "threshold", "fit", "train", "test", "folds"})
            QCOMPARE(printed[key], outputs.report().value(key));
        ++compared;
    }

private Q_SLOTS:
    void nothingBreaksAndNothingMisleads() {
        constexpr int actionsForOneWindow = 200;
        const Random seeded(setting("CUTPOINT_SEED", 1));
        int compared = 0;
        for (int round = 0; round * actionsForOneWindow < setting("CUTPOINT_ACTIONS", 1000); ++round) {
            RandomUser user(seeded.stream(round));
            for (int action = 1; action <= actionsForOneWindow; ++action) {
                user.act();
                const RunPtr& run = user.document.view().run;
                if (run && run->recipe != user.document.experiment().recipe) {
                    const QString status = user.text("status");
                    QVERIFY2(status.contains("out of date") || status.contains("…") || status.contains("paused"),
                             qPrintable(status));
                }
                QVERIFY2(!user.messages().contains("internal error"), qPrintable(user.messages()));
                if (action % 50 == 0)
                    compareWithTheCommandLine(user, compared);
                if (QTest::currentTestFailed())
                    return;
            }
            // The window goes in the middle of a job.
            user.trigger("example.digits");
            QTest::qWait(10 * round % 200);
        }
        QVERIFY(compared > 0);
    }
};

CUTPOINT_SUITE(RandomUserTest)

} // namespace cutpoint::test

#include "random_user_test.moc"
