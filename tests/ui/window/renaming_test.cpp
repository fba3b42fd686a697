#include "core/settings/fields.h"
#include "core/settings/renaming.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QTest>

namespace cutpoint::test {

class RenamingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void panelsFollowARenamedColumnAndItsUndoing() {
        WindowDriver user;
        Document& document = user.window.document();
        const std::vector<PanelState> panels{{"boundary", {{"view", "slice"}, {"x", "age"}, {"y", "bmi"}}},
                                             {"marker-roc", {{"markers", "bmi,age"}, {"cutoff.age", "40"}}}};
        QVERIFY(user.settle());
        document.open(Project{.experiment = exampleExperiment(Example::Diabetes), .panels = panels});
        QVERIFY(user.settle());
        const TablePtr table = document.view().table;
        document.edit(withColumnRenamed(document.experiment(), *table, table->column("age"), "age, years"), "Rename");
        QVERIFY(user.settle());
        const std::vector<PanelState> renamed = user.window.dashboard().states();
        QCOMPARE(renamed[0].options["x"], "age, years");
        QCOMPARE(renamed[1].options, (Options{{"markers", "bmi,age%2C years"}, {"cutoff.age, years", "40"}}));
        user.trigger("undo");
        QVERIFY(user.settle());
        QVERIFY(user.window.dashboard().states() == panels);
    }

    void onlyAColumnOfSubgroupsThatIsReallyMissingIsReported() {
        WindowDriver user;
        Document& document = user.window.document();
        QVERIFY(user.settle());
        document.open(edited(exampleExperiment(Example::Diabetes), "subgroups", "age"));
        QVERIFY(user.settle());
        const TablePtr table = document.view().table;
        document.edit(withColumnRenamed(document.experiment(), *table, table->column("age"), "years"), "Rename");
        QVERIFY(!user.messages().contains("has no column"));
        QVERIFY(user.settle());
        document.set("subgroups", "age");
        QVERIFY(user.messages().contains("has no column “age”"));
    }
};

CUTPOINT_SUITE(RenamingTest)

} // namespace cutpoint::test

#include "renaming_test.moc"
