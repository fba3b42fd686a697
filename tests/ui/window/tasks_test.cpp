#include "core/experiment/keys.h"
#include "core/figures/catalogue.h"
#include "core/project/tasks.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/listing_view.h"
#include "ui/panels/panel.h"

#include <QTest>

namespace cutpoint::test {

class TasksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
        QCOMPARE(after.rows[0][5].number, before.rows[0][5].number);
        QVERIFY(after.rows[0][0].ink && !before.rows[0][0].ink);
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
