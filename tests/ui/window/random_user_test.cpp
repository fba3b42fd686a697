#include "core/base/home.h"
#include "core/base/warning_codes.h"
#include "core/families/list.h"
#include "core/settings/fields.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/window/random_user.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/window/preferences.h"

#include <QJsonDocument>

namespace cutpoint::test {

/// For a long run, set CUTPOINT_ACTIONS, and CUTPOINT_SEED for another one. What the user does depends on timing too,
/// so a seed does not repeat a run exactly.
class RandomUserTest : public QObject {
    Q_OBJECT

    static constexpr int actionsForOneWindow = 200;
    static constexpr int actionsForOneStart = 20;
    static constexpr int actionsForOneComparison = 50;

    std::map<QString, int> reached_; ///< how often each thing was on screen after an action

    static int setting(const char* name, int otherwise) {
        return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
    }

    /// In milliseconds. Random settings can ask for hours of training, and such a run is stopped.
    static int longestTraining() { return qEnvironmentVariableIsSet("CUTPOINT_ACTIONS") ? 8000 : 2000; }

    static bool isIdle(const RandomUser& user) { return user.document.activity() == Document::Activity::Idle; }

    static void stop(RandomUser& user) {
        user.document.stop();
        QVERIFY2(waitFor([&] { return isIdle(user); }), qPrintable(user.text("status")));
    }

    /// Each family with each number of classes that it takes, on few rows.
    static std::vector<Experiment> startingPoints(Random random) {
        std::vector<Experiment> all;
        for (const ModelFamily& family : families())
            for (const int classes : {2, 3, 10, 26}) {
                Experiment experiment = edited(exampleExperiment(Example::Clouds), "data.classes", classes);
                experiment = edited(edited(experiment, "data.rows", 260), "model.kind", family.id);
                if (field("model.column").applies(experiment))
                    experiment = edited(experiment, "model.column", "x");
                if (classes == 2 || family.takesManyClasses)
                    all.push_back(experiment);
            }
        random.shuffle(all);
        return all;
    }

    /// Returns at its first result, which may come in the middle of training.
    static void startFrom(RandomUser& user, const Experiment& experiment) {
        user.closeDialogs();
        user.document.open(experiment);
        const auto shown = [&] {
            return user.document.view().run && user.document.view().run->recipe == experiment.recipe &&
                   user.document.experiment().recipe == experiment.recipe;
        };
        if (waitFor([&] { return shown() || isIdle(user); }, longestTraining()))
            QVERIFY2(shown(), qPrintable(user.messages()));
        else
            stop(user);
    }

    void check(RandomUser& user) {
        const RunPtr& run = user.document.view().run;
        if (run && run->recipe != user.document.experiment().recipe) {
            const QString status = user.text("status");
            QVERIFY2(status.contains("out of date") || status.contains("…") || status.contains("paused"),
                     qPrintable(status));
        }
        QVERIFY2(!user.messages().contains("internal error"), qPrintable(user.messages()));
        QCOMPARE(user.strayChanges(), QStringList());
        if (const auto& selection = user.document.cursor().selection; selection && selection->refresh && run)
            QVERIFY(selection->rows ==
                    selection->refresh(*run->rows(user.document.view().subset), user.document.cursor().threshold).rows);

        for (int index = 0; index < user.window.dashboard().count(); ++index)
            if (const Panel& panel = user.window.dashboard().panel(index); panel.figure() && panel.isUpToDate()) {
                const QString& message = panel.figure()->message;
                QVERIFY2(!message.contains("internal error"), qPrintable(panel.state().figure + ": " + message));
                reached_["figure " + panel.state().figure] += message.isEmpty();
            }
        if (run)
            ++reached_[QString("model %1/%2").arg(familyOf(run->recipe).id).arg(run->data->label.classCount())];
        reached_["Present"] += user.window.viewState().presenting();
        reached_["lesson"] += user.window.findChild<LessonBar*>()->isVisible();
        reached_["lesson editor"] += user.window.findChild<LessonEditor*>()->isVisible();
        if (const QWidget* dialog = QApplication::activeModalWidget())
            ++reached_["dialog " + dialog->windowTitle()];
    }

    void compareWithTheCommandLine(RandomUser& user) {
        user.closeDialogs();
        user.window.viewState().setPresenting(false);
        user.window.dashboard().setStates({{"confusion"}});
        user.find<QComboBox>("speed").setCurrentIndex(0);
        stop(user);
        if (!user.document.view().table)
            return;
        user.document.train();
        if (user.document.activity() == Document::Activity::Paused)
            user.click("play");
        const bool finished =
            waitFor([&] { return isIdle(user); }, reached_["comparison"] == 0 ? patience : longestTraining());
        if (!finished || user.isAskedForMemory()) {
            stop(user);
            ++reached_["comparison given up"];
            return;
        }
        user.window.dashboard().setStates(usualPanels());
        QVERIFY2(user.settle(), qPrintable(user.text("status")));
        const QString path = scratchPath("random.cutpoint");
        QFile::remove(path); // or the window may ask about what it saved there from another project
        user.window.messages().clearAnnouncement();
        QVERIFY2(user.save(path), qPrintable(user.messages()));
        QStringList arguments{"run", path};
        if (wording() == Wording::Clinical)
            arguments << "--clinical-words";
        const Outputs outputs = runCutpoint(arguments);
        const std::optional<Warning>& warning = user.document.verdict().warning;
        if ((user.document.problem() && !user.document.problemIsRefusal()) ||
            (warning && warning->code == warning_codes::decisionMisfit)) {
            QVERIFY2(outputs.status == 2, qPrintable(user.messages() + outputs.error));
            return;
        }
        QVERIFY2(outputs.status == 0, qPrintable(outputs.error));
        const QJsonObject shown = report(*user.document.wholeRun(), user.document.verdict());
        const QJsonObject printed = QJsonDocument::fromJson(QJsonDocument(shown).toJson()).object();
        for (const char* key :
             {"rows", "positive", "classes", "threshold", "confidence", "fit", "train", "test", "folds"})
            QCOMPARE(printed[key], outputs.report().value(key));
        ++reached_["comparison"];
    }

private Q_SLOTS:
    /// The user changes preferences and writes lessons, which other tests must not meet.
    void initTestCase() { moveHome(scratchPath("random home")); }

    /// A row for each window, since Qt Test gives a row five minutes.
    void nothingBreaksAndNothingMisleads_data() {
        QTest::addColumn<int>("round");
        for (int round = 0; round * actionsForOneWindow < setting("CUTPOINT_ACTIONS", 1000); ++round)
            QTest::addRow("window %d", round) << round;
    }

    void nothingBreaksAndNothingMisleads() {
        QFETCH(int, round);
        const Random seeded(setting("CUTPOINT_SEED", 1));
        const std::vector<Experiment> starts = startingPoints(seeded);
        RandomUser user(seeded.stream(round), scratchPath("user " + QString::number(round)));
        if (round == 0) { // before any random action, so that one comparison is sure to be made
            waitForTraining(user.document);
            compareWithTheCommandLine(user);
        }
        for (int action = round * actionsForOneWindow; action < (round + 1) * actionsForOneWindow; ++action) {
            if (action % actionsForOneStart == 0)
                startFrom(user, starts[action / actionsForOneStart % starts.size()]);
            else
                user.act();
            check(user);
            if ((action + 1) % actionsForOneComparison == 0)
                compareWithTheCommandLine(user);
            if (QTest::currentTestFailed()) {
                qInfo().noquote() << QJsonDocument(toJson(user.document.project(), {})).toJson(QJsonDocument::Compact);
                return;
            }
        }
        reached_["save"] += user.saves;
        reached_["selection"] += user.selections;
        // The window goes in the middle of a job.
        user.document.open(exampleExperiment(Example::Digits));
        QTest::qWait(10 * round % 200);
    }

    void cleanupTestCase() {
        moveHome(scratchPath("home"));
        setScreenTheme(preferredTheme());
        QStringList counts;
        for (const auto& [what, count] : reached_)
            counts << QString("%1: %2").arg(what).arg(count);
        qInfo().noquote() << "Reached:" << counts.join(", ");
        QVERIFY(reached_["comparison"] > 0 && reached_["save"] > 0 && reached_["selection"] > 0);
    }
};

CUTPOINT_SUITE(RandomUserTest)

} // namespace cutpoint::test

#include "random_user_test.moc"
