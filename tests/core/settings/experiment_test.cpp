#include "core/base/problem.h"
#include "core/settings/experiment_json.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QTest>

namespace cutpoint::test {
namespace {

/// Single quotes stand for double ones, which moc cannot read in a raw string.
Experiment parsed(QByteArray text, const QString& folder = {}) {
    return experimentFromJson(QJsonDocument::fromJson(text.replace('\'', '"')).object(), folder);
}

} // namespace

class ExperimentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everySettingSurvivesAFile() {
        Experiment experiment = exampleExperiment(Example::Housing);
        Recipe& recipe = experiment.recipe;
        recipe.data.columns["glucose"] = {ColumnRole::Number, {"0"}};
        recipe.data.edits[7] = {false, {{"x", "1.5"}}};
        recipe.validation.data = {.file = "pasted.tsv", .embedded = QByteArray("a\0b", 3), .header = false};
        recipe.features.reference["city"] = "Oslo";
        recipe.label = {.column = "digit", .positive = {"5"}, .positiveIsList = true};
        recipe.model.l2 = 0;
        experiment.decision = {.rule = Rule::MaxFpr, .target = 0.9};
        QVERIFY(experimentFromJson(toJson(experiment, "/work"), "/work") == experiment);
    }

    void pathsFollowTheFile() {
        const Experiment experiment = parsed("{'data': {'file': '../a.csv'}}", "/course/week1");
        QCOMPARE(experiment.recipe.data.file, "/course/a.csv");
        QCOMPARE(toJson(experiment, "/course")["data"].toObject()["file"].toString(), "a.csv");
    }

    void aTestFileIsNotIgnored() {
        QCOMPARE(parsed("{'validation': {'data': {'file': 't.csv'}}}").recipe.validation.kind,
                 ValidationKind::TestFile);
    }

    void mistakesAreNamed() {
        VERIFY_REFUSED(parsed("{'solver': {'kind': 'minibach'}}"), "“minibatch”");
        VERIFY_REFUSED(parsed("{'modle': {'l2': 1}}"), "“model.l2”");
        VERIFY_REFUSED(parsed("{'model': 'svm'}"), "model.kind");
        VERIFY_REFUSED(parsed("{'features': {'degree': 2.7}}"), "whole number");
        VERIFY_REFUSED(parsed("{'model': {'l1': -1}}"), "model.l1");
        VERIFY_REFUSED(parsed("{'threshold': {'rule': 'min-recall'}}"), "threshold.target");
        VERIFY_REFUSED(parsed("{'format': 2}"), "format 2");
    }

    void contradictionsAreRefused() {
        const QByteArray data = "{'data': {'file': 'a.csv'}, ";
        VERIFY_REFUSED(validate(parsed(data + "'threshold': {'rule': 'youden', 'value': 0.3}}")), "not both");
        VERIFY_REFUSED(validate(parsed(data + "'label': {'above': 1, 'above_z': 1}}")), "only one");
        VERIFY_REFUSED(validate(parsed(data + "'model': {'firth': true, 'l2': 1}}")), "without a penalty");
        VERIFY_REFUSED(validate(parsed(data + "'model': {'firth': true}, 'solver': {'kind': 'sgd'}}")), "sgd");
    }

    void anEditMakesOtherSettingsGiveWay() {
        Experiment experiment = edited(exampleExperiment(Example::Housing), "label.above_quantile", 0.5);
        QVERIFY(!experiment.recipe.label.above);
        experiment = edited(edited(experiment, "threshold.rule", "youden"), "threshold.value", 0.3);
        QCOMPARE(experiment.decision.rule, Rule::None);
        QCOMPARE(edited(experiment, "model.kind", "forest").decision.value, 0.3);
        QVERIFY(!edited(experiment, "model.kind", "svm").decision.value);
    }
};

CUTPOINT_SUITE(ExperimentTest)

} // namespace cutpoint::test

#include "experiment_test.moc"
