#include "core/base/files.h"
#include "core/project/lesson.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

TablePtr tableOf(const Recipe& recipe) {
    return Pipeline().run(recipe, {})->data->train.table;
}

/// The saved example of format 1, reading a file of these bytes after its own.
Project formatOneWithMoreRows(const QByteArray& more) {
    QJsonObject json = readJsonFile(input("saved/format-1.cutpoint"));
    QJsonObject data = json["data"].toObject();
    scratchFile("doses.csv", QByteArray::fromBase64(data.take("embedded").toString().toLatin1()) + more);
    json["data"] = data;
    writeJsonFile(scratchPath("doses.cutpoint"), json);
    return loadProject(scratchPath("doses.cutpoint"));
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anSpssWeightOfFormat1StaysAFeature() {
        const QString text = R"({"format": 1, "data": {"file": "%1"}, "validation": {"kind": "none"}, "project": {}})";
        const Project project = loadProject(scratchFile("weighted.cutpoint", text.arg(input("weighted.sav")).toUtf8()));
        const RunPtr run = Pipeline().run(project.experiment.recipe, Job());
        QCOMPARE(run->train->rows.size(), 8U);
        QCOMPARE(run->data->features, (QStringList{"dose", "n"}));
    }

    void aForestOfFormat1MeetsItsGoalOutOfBag() {
        const QByteArray text = R"({"format": 1, "data": {"example": "moons", "noise": 0.5}, "project": {},
            "model": {"kind": "forest", "trees": 5}, "threshold": {"rule": "youden"}})";
        const Project project = loadProject(scratchFile("forest.cutpoint", text));
        QVERIFY(reportOf(project.experiment)["threshold_note"].toString().contains("out-of-bag"));
    }

    void formatOneTellsItsAddedRowsFromTheFiles() {
        const Project unchanged = formatOneWithMoreRows({});
        QVERIFY(unchanged.experiment.recipe.data.edits.value(60).added);
        QVERIFY(unchanged.pins.at(0).recipe.data == unchanged.experiment.recipe.data);

        const Project grown = formatOneWithMoreRows("1.5,20,0\n2.5,30,0\n");
        for (const Recipe& recipe : {grown.experiment.recipe, grown.pins.at(0).recipe}) {
            const TablePtr table = tableOf(recipe);
            QCOMPARE(table->rowCount(), 63U);
            QCOMPARE(table->column("dose").text(60) + ' ' + table->column("dose").text(62), "1.5 5");
        }
    }

    /// The numbers are those that the program of format 1 reported.
    void formatOneKeepsItsGuessesAndDefaults() {
        const Project project = loadProject(input("saved/format-1-guesses.cutpoint"));
        QCOMPARE(project.experiment.recipe.model.options.at("model.l2"), 0);
        const std::array aucs{0.7638574660633484, 0.6826923076923077, 0.2037037037037037};
        for (std::size_t pin = 0; pin < aucs.size(); ++pin) {
            const QJsonObject shown = reportOf({project.pins.at(pin).recipe});
            QCOMPARE(shown["positive"], "arm = control");
            COMPARE_NEAR(shown["test"]["roc_auc"].toDouble(), aucs[pin], 1e-12);
        }
        QJsonObject json = readJsonFile(input("saved/format-1-guesses.cutpoint"));
        json["model"] = QJsonObject{{"kind", "scores"}, {"column", "marker"}};
        json.remove("validation");
        const QJsonObject marker = reportOf(projectFromJson(json, input("saved")).experiment);
        QCOMPARE(marker["threshold"], 0);
        COMPARE_NEAR(marker["test"]["roc_auc"].toDouble(), aucs.back(), 1e-12);
    }

    void formatOneCutsAtZeroIfItsTestFileHasMargins() {
        const QString text = R"({"data": {"file": "%1"}, "model": {"kind": "scores", "column": "score"},
                                 "validation": {"kind": "test-file", "data": {"file": "%2"}}, "project": {}})";
        const auto thresholdWith = [&](const QString& test) {
            return loadProject(scratchFile("scores.cutpoint", text.arg(input("ties.csv"), test).toUtf8()))
                .experiment.decision.value;
        };
        QCOMPARE(thresholdWith(scratchFile("margins.csv", "score,ill\n-2,0\n3,1\n")), 0.0);
        QVERIFY(!thresholdWith(input("ties.csv")));
    }

    void formatOneKeepsItsBaseline() {
        const QByteArray old =
            R"({"format": 1, "data": {"example": "diabetes"}, "model": {"kind": "baseline"}, "project": {}})";
        const Recipe recipe = loadProject(scratchFile("baseline.cutpoint", old)).experiment.recipe;
        QCOMPARE(Pipeline().run(recipe, Job())->test->scores.front(), 0.0);
    }

    void formatOneStillLeavesOutRowNames() {
        QByteArray rows = ",x,y\n";
        for (int row = 0; row < 60; ++row)
            rows += QString("%1,%2,%3\n").arg(1 + row + row / 30).arg(row % 7).arg(row % 2).toUtf8();
        const QJsonObject json{{"data", QJsonObject{{"file", scratchFile("rows.csv", rows)}}},
                               {"project", QJsonObject()}};
        QCOMPARE(reportOf(projectFromJson(json, {}).experiment)["features"].toArray(), QJsonArray{"x"});
    }

    void aPlainExperimentTakesTheCurrentDefaults() {
        QJsonObject json = readJsonFile(input("saved/format-1-guesses.cutpoint"));
        json.remove("project");
        const Recipe recipe = projectFromJson(json, input("saved")).experiment.recipe;
        QVERIFY(recipe.features == FeatureSettings() && recipe.label == LabelSettings());
        QVERIFY(recipe.validation.group.isEmpty() && recipe.model.options.empty());
    }

    void theGuessesAreWrittenOnceAMovedFileIsFound() {
        const QString path = scratchFile("moved.cutpoint", readFile(input("saved/format-1-guesses.cutpoint")));
        const Project found = withMovedFile(loadProject(path), scratchPath("ward.csv"), input("saved/ward.csv"));
        QVERIFY(found == loadProject(input("saved/format-1-guesses.cutpoint")));
    }

    void anUpgradedProjectIsSavedWhole() {
        const Project project = loadProject(input("saved/format-1.cutpoint"));
        saveProject(project, scratchPath("upgraded.cutpoint"));
        QCOMPARE(readJsonFile(scratchPath("upgraded.cutpoint"))["format"], 2);
        QVERIFY(loadProject(scratchPath("upgraded.cutpoint")) == project);
    }

    void aFormatTwoProjectAlwaysOpens() {
        const Project project = loadProject(input("saved/format-2.cutpoint"));
        const RunPtr run = Pipeline().run(project.experiment.recipe, {});
        QVERIFY(!dataChange(*run, project.fingerprint) && !project.fingerprint.isEmpty());
        const RowEdits& edits = project.experiment.recipe.data.edits;
        QVERIFY(edits.value(60).added && edits.value(1).erased);
        QCOMPARE(edits.value(1).original.value("dose"), "6.19");
        QCOMPARE(project.pins.at(0).threshold, 0.25);
        QVERIFY(project.pins.at(0).recipe.data == project.experiment.recipe.data);
    }

    void anOlderLessonIsSavedWholeInTheCurrentFormat() {
        const QString path = scratchFile("older.cutlesson", readFile(input("saved/format-1.cutlesson")));
        const Lesson before = loadLesson(path);
        saveLesson(before, path);
        const Lesson after = loadLesson(path);
        QCOMPARE(readJsonFile(path)["format"], 2);
        QCOMPARE(after.title, before.title);
        QVERIFY(after.steps == before.steps);
    }

    void embeddedDataIsHeldAndWrittenOnce() {
        const QByteArray bytes = readFile(input("students.csv"));
        const DataSource source{.file = "pasted", .embedded = bytes};
        QCOMPARE(EmbeddedFile(readFile(input("students.csv"))).bytes().constData(),
                 source.embedded.bytes().constData());

        Project project{{{.data = source, .validation = {.kind = ValidationKind::TestFile, .data = source}}}};
        project.pins.push_back({"renamed", {.data = {.file = "other name", .embedded = bytes}}});
        const QString saved = scratchPath("once.cutpoint");
        const QString lesson = scratchPath("once.cutlesson");
        saveProject(project, saved);
        saveLesson({.steps = std::vector<LessonStep>(3, {.scene = project})}, lesson);
        for (const QString& path : {saved, lesson})
            QCOMPARE(readFile(path).count(bytes.toBase64()), 1);
        QVERIFY(loadProject(saved) == project);
        QVERIFY(loadLesson(lesson).steps.at(2).scene == project);
    }

    void damagedEmbeddedDataIsRefused() {
        const QString path = scratchPath("damaged.cutpoint");
        saveProject({{{.data = {.file = "pasted", .embedded = "x,y\n1,0\n2,1\n"}}}}, path);
        QCOMPARE(loadProject(path).experiment.recipe.data.embedded.bytes(), "x,y\n1,0\n2,1\n");
        writeFile(path, readFile(path).replace("eCx5", "eCx6"));
        VERIFY_REFUSED(loadProject(path), "embedded_files");
    }
};

CUTPOINT_SUITE(FormatsTest)

} // namespace cutpoint::test

#include "formats_test.moc"
