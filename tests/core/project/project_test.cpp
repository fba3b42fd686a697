#include "core/base/files.h"
#include "core/pipeline/pipeline.h"
#include "core/project/comparisons.h"
#include "core/project/lesson.h"
#include "core/project/live_text.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

QString jsonFile(const QString& name, QByteArray text) {
    return scratchFile(name, text.replace('\'', '"'));
}

RunPtr runOfFile(const QString& name) {
    return Pipeline().run({.data = {.file = input(name)}}, {});
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pinsComeBackAsTheyWere() {
        Project project{
            exampleExperiment(Example::Housing), {}, {{"roc"}, {"boundary", {{"x", "a,b"}}}}, Subset::Train};
        l1Option().put(project.experiment.recipe, 0.1);
        project.pins = penaltyComparison(project.experiment.recipe);
        project.pins.push_back({"other label", project.experiment.recipe});
        project.pins.back().recipe.label = {.column = "median_income", .above = 265000};
        project.pins.push_back(
            {"other data", {.data = {.file = scratchPath("a.csv")}, .model = {.options = {{"model.firth", true}}}}});
        saveProject(project, scratchPath("pins.cutpoint"));
        QVERIFY(loadProject(scratchPath("pins.cutpoint")) == project);
    }

    void aFormatOneProjectAlwaysOpens() {
        const Project project = loadProject(input("saved/format-1.cutpoint"));
        const RunPtr run = Pipeline().run(project.experiment.recipe, {});
        QVERIFY(!dataChange(*run, project.fingerprint) && !project.fingerprint.isEmpty());
        QCOMPARE(run->data->train.table->rowCount(), 61U); // one row is painted
        QCOMPARE(project.experiment.decision.rule, Rule::MinRecall);
        QCOMPARE(project.pins.at(0).recipe.model.kind, "forest");
        QCOMPARE(project.pins.at(0).recipe.data, project.experiment.recipe.data);
        QCOMPARE(project.panels.at(0).options["x"], "age");
    }

    void aFormatOneLessonAlwaysOpens() {
        const Lesson lesson = loadLesson(input("saved/format-1.cutlesson"));
        const Project& second = lesson.steps.at(1).scene;
        QCOMPARE(second.experiment.recipe.data.example, Example::Moons);
        QCOMPARE(second.experiment.recipe.features.degree, 3);
        QCOMPARE(second.pins.at(0).recipe.features.degree, 1);
        QVERIFY(second.panels == lesson.steps[0].scene.panels);
    }

    void newerAndFaultyFilesAreRefusedByName() {
        VERIFY_REFUSED(loadProject(jsonFile("new.cutpoint", "{'format': 7, 'colour': 1}")),
                       "new.cutpoint: This file has format 7");
        VERIFY_REFUSED(loadProject(jsonFile("a.cutpoint", "{'project': {'panels': ['rco']}}")), "“rco”");
        VERIFY_REFUSED(loadLesson(jsonFile("a.cutlesson", "{'steps': [{'text': 'no data'}]}")), "step 1");
        VERIFY_REFUSED(loadLesson(jsonFile("a.cutlesson", "{'steps': [{'settings': {'data': {'example': 'xor'}}},"
                                                          "{'text': '{acuracy}'}]}")),
                       "“accuracy”");
    }

    void theFingerprintIsOfTheCellsNotOfTheirSpelling() {
        QCOMPARE(fingerprintOf(*runOfFile("european.csv")), fingerprintOf(*runOfFile("clean.csv")));
        QVERIFY(fingerprintOf(*runOfFile("offset.csv")) != fingerprintOf(*runOfFile("clean.csv")));
    }

    void liveTextQuotesTheResult() {
        const RunPtr run = runOfFile("clean.csv");
        const View view{.run = run, .pins = {{"same", run}}};
        QCOMPARE(liveText("{rows} and {train.rows}, {pin1.recall} {pin2.recall} {{x}", view, 0),
                 "12 and 48, 100.0% … {x}");
    }

    void aWriteThatFailsLeavesTheOldFileWhole() {
        const QString path = scratchFile("kept.txt", "old");
        VERIFY_REFUSED(writeFile(path,
                                 [](QIODevice& file) {
                                     file.write(QByteArray(100'000, 'x'));
                                     throw InputError("half way");
                                 }),
                       "half way");
        QCOMPARE(readFile(path), "old");
    }
};

CUTPOINT_SUITE(ProjectTest)

} // namespace cutpoint::test

#include "project_test.moc"
