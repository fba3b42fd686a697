#include "core/experiment/keys.h"
#include "core/figures/catalogue.h"
#include "core/project/comparisons.h"
#include "core/project/tasks.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/listing_view.h"
#include "ui/panels/panel.h"

#include <QTest>

namespace cutpoint::test {

class TasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void subgroupsAreNotTakenFromTheDataBefore() {
        EagerDocument document;
        document.open(exampleExperiment(Example::Diabetes));
        waitForTraining(document);
        const auto subgroupsFor = [&](Example example) {
            Project project{exampleExperiment(example)};
            std::ranges::find(tasks(), QString("checkSubgroups"), &Task::id)->setUp(project, document.view());
            return project.experiment.decision.subgroups;
        };
        QVERIFY(!subgroupsFor(Example::Diabetes).isEmpty());
        QCOMPARE(subgroupsFor(Example::Moons), "");
    }

    void aQuickFigureThatIsOverdueIsDimmedUntilItComes() {
        WindowDriver user(input("clean.csv"));
        QVERIFY(user.settle());
        FigureFeed feed(user.window.document(), user.window.viewState());
        feed.setState({"roc"});
        feed.setActive(true);
        auto* overdue = feed.findChild<QTimer*>();
        QVERIFY(overdue->isActive() && !feed.isPlaceholder());
        QVERIFY(QMetaObject::invokeMethod(overdue, "timeout") && feed.isPlaceholder());
        VERIFY_SOON(feed.isUpToDate());
        QVERIFY(!overdue->isActive() && !feed.isPlaceholder());
    }

    void eachTaskFillsItsPanelsAndIsOneStepOfUndo() {
        WindowDriver user;
        QVERIFY(user.settle());
        Document& document = user.window.document();
        Dashboard& dashboard = user.window.dashboard();
        Experiment marker = edited(exampleExperiment(Example::Moons), "data.rows", 60);
        setOption(marker.recipe, "model.column", "x");
        document.open(edited(marker, keys::modelKind, "scores"));
        QVERIFY(user.settle());
        const Project before = user.window.files().project();
        for (const Task& task : tasks()) {
            if (!task.applies(before.experiment.recipe))
                continue;
            user.trigger(task.id);
            QVERIFY(user.settle());
            QVERIFY2(user.window.files().project() != before, qPrintable(task.id));
            for (int panel = 0; panel < dashboard.count(); ++panel)
                QCOMPARE(dashboard.panel(panel).figure()->message, QString());
            user.trigger("undo");
            QVERIFY(user.settle());
            QVERIFY2(user.window.files().project() == before, qPrintable(task.id));
        }
    }

    void onlyAModelWithStepsIsWatched() {
        WindowDriver user;
        Document& document = user.window.document();
        const Experiment svm = edited(exampleExperiment(Example::Moons), keys::modelKind, "svm");
        for (const QString kernel : {"linear", "rbf"}) {
            document.open(edited(svm, "model.kernel", kernel));
            QVERIFY(user.settle());
            user.trigger("watchTraining");
            QVERIFY(user.settle());
            QCOMPARE(document.view().run->fit->family->id, kernel == "linear" ? "svm" : "logistic");
        }
    }

    void penaltiesAreComparedAtAStrengthThatShows() {
        const Experiment svm = edited(exampleExperiment(Example::Moons), keys::modelKind, "svm");
        QCOMPARE(penaltyInForce(penaltyComparison(svm.recipe).at(0).recipe).l1, 0.05);
        QCOMPARE(penaltyInForce(penaltyComparison(edited(svm, keys::modelL2, 0.3).recipe).at(0).recipe).l1, 0.3);
    }

    void riskFactorsAreGivenReadableUnits() {
        WindowDriver user;
        Document& document = user.window.document();
        document.open(edited(exampleExperiment(Example::Credit), keys::featuresUnits, QJsonObject{{"balance", 500}}));
        QVERIFY(user.settle());
        user.trigger("riskFactors");
        QVERIFY(user.settle());
        const std::map<QString, double> units{{"balance", 500}, {"income", 10'000}};
        QVERIFY(document.experiment().recipe.features.units == units);
    }

    void clickingARankedModelAdoptsIt() {
        WindowDriver user;
        QVERIFY(user.settle());
        Document& document = user.window.document();
        document.open(edited(exampleExperiment(Example::Circles), "data.rows", 90));
        QVERIFY(user.settle());
        user.trigger("compareModels");
        QVERIFY(user.settle());
        const Panel& ranking = user.window.dashboard().panel(0);
        const Sheet before = numbersOf(*ranking.figure(), {});
        ListingView& list = ranking.listing();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(list.model()->index(0, 1)).center());
        QVERIFY(user.settle());
        QCOMPARE(document.view().run->fit->family->label, before.rows[0][0].text);

        // The ranking is kept, down to its seconds, and marks the model in use.
        const Sheet after = numbersOf(*ranking.figure(), {});
        QCOMPARE(after.rows[0][4].number, before.rows[0][4].number);
        QVERIFY(after.rows[0][0].ink && !before.rows[0][0].ink);
    }

    void aSettingOfTheWinnerAdoptsIt() {
        WindowDriver user;
        QVERIFY(user.settle());
        Document& document = user.window.document();
        document.open(edited(edited(exampleExperiment(Example::Circles), "data.rows", 60), keys::modelKind, "best"));
        QVERIFY(user.settle());
        const RunPtr run = document.view().run;
        const ModelFamily& winner = *run->fit->family;
        QVERIFY(std::ranges::any_of(run->warnings,
                                    [&](const Warning& note) { return note.message.startsWith(winner.label); }));
        document.set(keys::thresholdValue, 0.4);
        QCOMPARE(document.experiment().recipe.model.kind, "best");
        const QString key = std::ranges::find_if(winner.settings, [&](const Setting& each) {
                                return winner.setting(each.field.key, run->fit->recipe);
                            })->field.key;
        document.apply(SetField{key, field(key).get({run->fit->recipe})});
        QCOMPARE(document.experiment().recipe.model.kind, winner.id);
    }

    void aCancelledRankingKeepsItsRows() {
        WindowDriver user;
        QVERIFY(user.settle());
        user.window.document().open(edited(exampleExperiment(Example::Xor), "data.rows", 80));
        QVERIFY(user.settle());
        FigureFeed feed(user.window.document(), user.window.viewState());
        feed.setState({"models"});
        const auto cancelling = connect(&feed, &FigureFeed::figureChanged, &feed, [&] {
            if (feed.figure()->next)
                feed.cancel();
        });
        feed.setActive(true);
        VERIFY_SOON(feed.wasCancelled());
        QVERIFY(feed.figure()->next && feed.figure()->message.isEmpty());
        disconnect(cancelling);
        feed.retry();
        VERIFY_SOON(feed.isUpToDate());
        QVERIFY(!feed.figure()->next && feed.figure()->message.isEmpty());
    }

    void explanationsFollowTheSelection() {
        WindowDriver user;
        QVERIFY(user.settle());
        Document& document = user.window.document();
        document.open(exampleExperiment(Example::Diabetes));
        user.window.dashboard().setStates({{"row"}, {"what-if"}});
        QVERIFY(user.settle());
        const ScoredRows& rows = *document.view().run->test;
        document.apply(Selection{rows.table, {rows.rows[3]}});
        QVERIFY(user.settle());
        for (const FigurePtr& figure : user.window.dashboard().visibleFigures())
            QVERIFY(figure->overlay({}).caption.contains(QString("Row %1 ").arg(rows.rows[3] + 1)));
    }
};

CUTPOINT_SUITE(TasksTest)

} // namespace cutpoint::test

#include "tasks_test.moc"
