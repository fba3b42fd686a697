#include "core/base/files.h"
#include "core/base/problem.h"
#include "core/settings/experiment_json.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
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
        const QJsonObject structures = QJsonDocument::fromJson(R"({
            "embedded": "YQBi", "embedded_labels": "YQBi",
            "columns": {"glucose": {"type": "number", "missing": ["0"], "name": "sugar", "levels": {"1": "low", "2": ""}}},
            "computed": [{"name": "bmi", "formula": "kg / m^2"}],
            "filter": [{"column": "age", "is": ">=", "value": 18}, {"column": "ward", "is": "in", "value": ["007", 1.5]},
                       {"column": "dose", "is": "present"}],
            "edits": [{"row": 7, "erased": false, "cells": {"x": "1.5"}}], "positive": ["5"], "log": ["age"],
            "label.classes": ["a", ["b", "c"]], "layers": [4, 2], "start": {"x": -1.5},
            "units": {"age": 10}, "splines": {"age": 3}, "products": [["age", "dose"]],
            "features.columns": ["age", "dose"], "reference": {"city": "Oslo"}})")
                                           .object();
        const auto otherValues = [&](const Field& spec) -> QJsonArray {
            using enum Field::Type;
            if (spec.type == Structure)
                return {structures.value(structures.contains(spec.key) ? spec.key : spec.key.section('.', -1))};
            if (spec.type == Flag)
                return {true, false};
            if (spec.type >= Text)
                return {spec.type == Path ? "/study/some file.csv" : "x"};
            QJsonArray values;
            for (const cutpoint::Choice& choice : spec.choices)
                values << choice.name;
            return values.isEmpty() ? QJsonArray{spec.minimum, spec.maximum} : values;
        };
        const Experiment base = exampleExperiment(Example::Moons);
        for (const Field& spec : fields()) {
            bool changed = false;
            for (const QJsonValue value : otherValues(spec)) {
                const Experiment experiment = edited(base, spec.key, value);
                changed = changed || spec.get(experiment) != spec.get(base);
                QVERIFY2(experimentFromJson(toJson(experiment, "/study"), "/study") == experiment,
                         qPrintable(spec.key));
            }
            QVERIFY2(changed, qPrintable(spec.key + " was not tried with another value"));
        }
    }

    void everyKeyNamesASetting() {
        const QString header = readFile(input("../../core/experiment/keys.h"));
        int count = 0;
        for (const QRegularExpressionMatch& key : QRegularExpression("Key \\w+\\{\"(.*)\"").globalMatch(header)) {
            QCOMPARE(field(key.captured(1)).key, key.captured(1));
            ++count;
        }
        QCOMPARE(count, header.count("inline constexpr"));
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
        VERIFY_REFUSED(parsed("{'data': {'edits': [{'row': 0, 'erased': 1}]}}"), "true or false");
        VERIFY_REFUSED(parsed("{'format': 3}"), "format 3");
    }

    void aRowListedTwiceKeepsItsCells() {
        const Experiment twice =
            parsed("{'data': {'edits': [{'row': 1, 'cells': {'x': '1'}}, {'row': 1, 'erased': true}]}}");
        QVERIFY((twice.recipe.data.edits == RowEdits{{1, {.erased = true, .cells = {{"x", "1"}}}}}));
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
