#include "core/families/list.h"
#include "core/output/predictions.h"
#include "core/pipeline/decide.h"
#include "core/pipeline/report.h"
#include "core/project/scene_view.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTest>

namespace cutpoint::test {

/// Files of format 2, with the results that they gave when they were saved. Once it is released, never write them
/// again.
class SavedExamplesTest : public QObject {
    Q_OBJECT

    static QJsonValue heldOutResults(const Project& project) {
        Pipeline pipeline;
        const View view = trainScene(project, pipeline, {}).view;
        return report(*view.run, decide(*view.run, project.experiment.decision))["test"];
    }

private Q_SLOTS:
    void modelsGiveTheirRecordedScores_data() {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(input("saved/models")).entryInfoList({"*.cutmodel"}))
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    /// The recorded scores are of held-out rows, from the run that made the model. Of three classes they are for II.
    void modelsGiveTheirRecordedScores() {
        QFETCH(QString, name);
        const SavedModel model = loadModel(input("saved/models/" + name + ".cutmodel"));
        const DataSource rows{.file = input("saved/models/scores.csv"), .filter = {{"model", RowTest::Equal, {name}}}};
        const Table table = predict(model, rows, {}).csv.table;
        const Column& scores = table.column(model.classes.isEmpty() ? "score" : "score_II");
        QCOMPARE(table.rowCount(), 4U);
        for (const Row row : table.allRows()) {
            COMPARE_NEAR(scores.value(row), table.column("recorded_score").value(row), 1e-5);
            QCOMPARE(table.column("decision").text(row), table.column("recorded_decision").text(row));
        }
    }

    /// A contest is saved as its winner.
    void everyFamilyHasASavedModel() {
        for (const ModelFamily& family : families())
            if (family.id != "best") {
                QVERIFY2(QFile::exists(input("saved/models/" + family.id + "-2-classes.cutmodel")),
                         qPrintable(family.id));
                QCOMPARE(QFile::exists(input("saved/models/" + family.id + "-3-classes.cutmodel")),
                         family.takesManyClasses);
            }
    }

    void aStudyOpensWhole() {
        const Project project = loadProject(input("saved/format-2-study.cutpoint"));
        const auto& [recipe, decision] = project.experiment;
        QCOMPARE(recipe.data.columns.at("marker").name, "CRP");
        QCOMPARE(recipe.data.columns.at("age_group").levels.at("older"), "old");
        QCOMPARE(recipe.data.computed.at(0).formula, "weight / height");
        QCOMPARE(recipe.features.units.at("ratio"), 0.1);
        QCOMPARE(recipe.features.reference.at("age_group"), "young");
        QCOMPARE(recipe.validation.group, "patient");
        QCOMPARE(decision.subgroups, "age_group");
        QCOMPARE(decision.prevalence, 0.1);
        QCOMPARE(project.pins.at(0).recipe.model.kind, "tree");
        QCOMPARE(project.panels.at(1).figure, "subgroup-rates");
        QVERIFY(!project.fingerprint.isEmpty() && !dataChange(*Pipeline().run(recipe, {}), project.fingerprint));
        COMPARE_NEAR(heldOutResults(project)["log_loss"].toDouble(), 0.298456, 1e-5);
    }

    void aProjectOfManyClassesOpensWhole() {
        const Project project = loadProject(input("saved/format-2-classes.cutpoint"));
        QCOMPARE(project.experiment.decision.focus, "versicolor");
        QCOMPARE(project.experiment.decision.value, 0.4);
        QCOMPARE(project.pins.at(0).confidence, 0.8);
        COMPARE_NEAR(heldOutResults(project)["log_loss"].toDouble(), 0.115045, 1e-5);
    }
};

CUTPOINT_SUITE(SavedExamplesTest)

} // namespace cutpoint::test

#include "saved_examples_test.moc"
