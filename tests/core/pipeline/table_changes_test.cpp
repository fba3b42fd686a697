#include "core/data/edits.h"
#include "core/io/read_table.h"
#include "core/output/model_file.h"
#include "core/output/report_rows.h"
#include "core/settings/experiment_json.h"
#include "core/settings/renaming.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QJsonDocument>
#include <QTest>

namespace cutpoint::test {

class TableChangesTest : public QObject {
    Q_OBJECT

    /// 60 patients. Every tenth has no ward.
    static QString patients() {
        QByteArray text = "kg,cm,ward,grade,seen,ill\n";
        for (int row = 0; row < 60; ++row)
            text += QString("%1,%2,%3,%4,%5/03/2024 14:30,%6\n")
                        .arg(50 + row * 7 % 41)
                        .arg(150 + row * 11 % 37)
                        .arg(row % 10 == 9 ? "" : QString(QChar('A' + row % 3)))
                        .arg(1 + row % 4)
                        .arg(1 + row / 2)
                        .arg(row * 7 % 41 + row % 7 * 5 > 38 ? 1 : 0)
                        .toUtf8();
        return scratchFile("patients.csv", text);
    }

    static Experiment experimentOf(const QByteArray& json, const QString& file = patients()) {
        return experimentFromJson(QJsonDocument::fromJson(json).object(), {}, {{.data = {.file = file}}});
    }
    static RunPtr runOf(const Experiment& experiment) { return Pipeline().run(experiment.recipe, Job()); }
    static RunPtr runOf(const QByteArray& json, const QString& file = patients()) {
        return runOf(experimentOf(json, file));
    }
    static TablePtr tableOf(const QByteArray& data) { return runOf("{\"data\": {" + data + "}}")->data->train.table; }
    static std::size_t rowsWhere(const QByteArray& conditions) {
        return tableOf("\"filter\": [" + conditions + "]")->rowCount();
    }

    static constexpr const char* allChanges = R"({"data": {
        "columns": {"kg": {"name": "body mass"}, "ward": {"name": "unit", "levels": {"A": "east", "B": "east", "C": "west"}},
                    "ill": {"levels": {"0": "well", "1": "sick"}}},
        "computed": [{"name": "bmi", "formula": "body mass / (cm / 100)^2"}],
        "filter": [{"column": "grade", "is": "<", "value": 4}]},
        "label": {"column": "ill", "positive": "sick"}, "features": {"columns": ["bmi", "unit"], "reference": {"unit": "west"}},
        "validation": {"kind": "none"}, "model": {"l2": 0.01}})";

private Q_SLOTS:
    void filtersByEachTest() {
        QCOMPARE(rowsWhere(R"({"column": "grade", "is": ">=", "value": 3})"), 30U);
        QCOMPARE(
            rowsWhere(R"({"column": "grade", "is": ">", "value": 1}, {"column": "GRADE", "is": "<=", "value": "3"})"),
            30U);
        QCOMPARE(rowsWhere(R"({"column": "grade", "is": "in", "value": [1, 4]})"), 30U);
        QCOMPARE(rowsWhere(R"({"column": "ward", "is": "=", "value": "a"})"), 18U);
        QCOMPARE(rowsWhere(R"({"column": "ward", "is": "!=", "value": "A"})"), 36U);
        QCOMPARE(rowsWhere(R"({"column": "ward", "is": "missing"})"), 6U);
        QCOMPARE(rowsWhere(R"({"column": "ward", "is": "present"})"), 54U);
        QCOMPARE(rowsWhere(R"({"column": "seen", "is": "<=", "value": "2024-03-10"})"), 20U);
        QCOMPARE(rowsWhere(R"({"column": "seen", "is": "<", "value": "10/03/2024 14:00"})"), 18U);
    }

    void aLevelThatIsFilteredOutIsGone() {
        QCOMPARE(tableOf(R"("filter": [{"column": "ward", "is": "!=", "value": "A"}])")->column("ward").coded()->levels,
                 (QStringList{"B", "C"}));
    }

    void aBadFilterNamesItsCause() {
        VERIFY_REFUSED(rowsWhere(R"({"column": "grad", "is": "present"})"), "Did you mean “grade”");
        VERIFY_REFUSED(rowsWhere(R"({"column": "kg", "is": ">", "value": "1,5"})"), "“1,5”, which is no number");
        VERIFY_REFUSED(rowsWhere(R"({"column": "kg", "is": ">", "value": 500})"), "“kg” is over 500");
        VERIFY_REFUSED(rowsWhere(R"({"column": "ward", "is": "=", "value": "D"})"), "“D”");
        VERIFY_REFUSED(rowsWhere(R"({"column": "ward", "is": ">", "value": 1})"), "reads “A”");
        VERIFY_REFUSED(rowsWhere(R"({"column": "seen", "is": ">", "value": "2024-02-30"})"), "“2024-02-30”");
        VERIFY_REFUSED(rowsWhere(R"({"column": "kg", "is": "like", "value": 1})"), "“like”");
        VERIFY_REFUSED(rowsWhere(R"({"column": "kg", "is": "<"})"), "one value");
    }

    void namesAndMergesValues() {
        const TablePtr table = tableOf(R"("columns": {"ward": {"levels": {"a": "Z", "C": ""}},
            "grade": {"levels": {"1": "low", "2": "low", "3.0": "high"}}, "cm": {"levels": {"150": "", "161": "16.1"}}})");
        QCOMPARE(table->column("ward").coded()->levels, (QStringList{"B", "Z"}));
        QCOMPARE(table->column("ward").text(0) + table->column("ward").text(2), "Z");
        QCOMPARE(table->column("grade").coded()->levels, (QStringList{"low", "high", "4"}));
        QVERIFY(table->column("cm").isNumeric() && std::isnan(table->column("cm").value(0)));
        QCOMPARE(table->column("cm").value(1), 16.1);
        QVERIFY(!hasWarning(table->warnings, "unmatched-name"));
        QVERIFY(hasWarning(tableOf(R"("columns": {"ward": {"levels": {"X": "Y"}}})")->warnings, "unmatched-name"));
        VERIFY_REFUSED(tableOf(R"("columns": {"kg": {"name": "CM"}})"), "already a column");
        VERIFY_REFUSED(tableOf(R"("computed": [{"name": "kg", "formula": "cm"}])"), "already a column");
    }

    void aFormulaIsNeverGuessedAsTheLabelAndLeaksNone() {
        const QByteArray data = R"({"data": {"computed": [{"name": "heavy", "formula": "kg > 70"},
            {"name": "twice", "formula": "2 * kg"}, {"name": "copy", "formula": "ill + cm"}]})";
        const RunPtr guessed = runOf(data + "}");
        QCOMPARE(guessed->data->label.column, "ill");
        QCOMPARE(guessed->data->features, (QStringList{"kg", "cm", "ward", "grade", "heavy", "twice"}));
        QCOMPARE(runOf(data + R"(, "label": {"column": "heavy"}})")->data->features,
                 (QStringList{"cm", "ward", "grade", "ill", "copy"}));
    }

    void countsGiveTheOddsRatioOfTheirTable() {
        const QString file =
            scratchFile("counted.csv", "id,smokes,ill,n\n101,no,no,999\n102,no,yes,10\n103,yes,no,40\n"
                                       "104,yes,yes,20\n105,no,no,1\n106,yes,yes,0\n107,no,yes,10\n108,yes,no,10\n");
        const QJsonObject report = reportOf(experimentOf(R"({"data": {"counts": "n"}})", file));
        COMPARE_NEAR(valueAt(report, "fit/odds_ratios/smokes=yes/value").toDouble(), 20.0 * 1000 / (50 * 20), 1e-5);
        // Woolf's interval, which clustering by the repeated ids would widen.
        COMPARE_NEAR(valueAt(report, "fit/odds_ratios/smokes=yes/low").toDouble(),
                     20 * std::exp(-1.959964 * std::sqrt(1 / 20.0 + 1 / 1000.0 + 1 / 50.0 + 1 / 20.0)), 1e-3);
        QCOMPARE(valueAt(report, "rows/test").toInt(), 218);
        QCOMPARE(valueAt(report, "features").toVariant().toStringList(), QStringList{"smokes"});
    }

    void aBadCountNamesItsCell() {
        const auto count = [](const QByteArray& cell) {
            runOf(R"({"data": {"counts": "n"}})",
                  scratchFile("bad.csv", "x,n,ill\n1,3,no\n2," + cell + ",yes\n3,2,no\n"));
        };
        VERIFY_REFUSED(count("2.5"), "row 2: the count in “n” is “2.5”");
        VERIFY_REFUSED(count("-1"), "“-1”");
        VERIFY_REFUSED(count(""), "is missing");
        VERIFY_REFUSED(count("1e18"), "limit");
        VERIFY_REFUSED(runOf(R"({"data": {"counts": "grade"}, "label": {"column": "grade"}})"),
                       "cannot also be the label");
    }

    void aFilesOwnWeightsAreCounts() {
        const QString arff =
            scratchFile("weighted.arff", "@relation r\n@attribute weight numeric\n@attribute y {no,yes}\n"
                                         "@data\n1,no,{3}\n2,yes\n{0 3, 1 yes}, {4}\n4,no\n");
        const RunPtr run = runOf("{}", arff);
        QCOMPARE(run->data->train.table->rowCount(), 9U);
        QCOMPARE(run->data->label.column + run->data->features.join(""), "yweight");
        QCOMPARE(runOf(R"({"data": {"counts": "none"}})", arff)->data->train.table->rowCount(), 4U);

        // statsmodels' GLM with freq_weights.
        const QJsonObject spss = reportOf(experimentOf(R"({"validation": {"kind": "none"}})", input("weighted.sav")));
        COMPARE_NEAR(valueAt(spss, "fit/coefficients/dose").toDouble(), 0.6013443, 1e-4);
    }

    void variableLabelsAreRead() {
        for (const char* file : {"described.sav", "described.dta"}) {
            const Table table = readTable({.file = input(file)}, Job());
            QCOMPARE(table.column("q1").description, "Âge in years");
            QCOMPARE(table.column("q2").description, "");
        }
    }

    void paintingComesLastAndOutlivesAChangedFormula() {
        Experiment experiment =
            experimentOf(R"({"data": {"counts": "grade", "computed": [{"name": "r", "formula": "kg / cm"}],
                                                          "edits": [{"row": 1, "erased": true}]}})");
        const TablePtr table = runOf(experiment)->data->train.table;
        QCOMPARE(table->rowCount(), 149U); // one of the two cases of the second row
        DataSource& source = experiment.recipe.data;
        source = withPlacedEdits(source, *table);
        source.computed.front().formula = "cm / kg";
        QCOMPARE(
            runOf(withColumnRenamed(experiment, *table, table->column("ward"), "unit"))->data->train.table->rowCount(),
            149U);
    }

    void formulasFollowPaintedCells() {
        Experiment experiment = experimentOf(R"json({"data": {"computed": [{"name": "m", "formula": "cm / 100"},
            {"name": "bmi", "formula": "kg / m^2"}]}})json");
        const double untouched = runOf(experiment)->data->train.table->column("bmi").value(2);
        experiment.recipe.data.edits = {{0, {.cells = {{"cm", "200"}, {"kg", "80"}}}},
                                        {1, {.cells = {{"kg", "80"}, {"bmi", "33"}}}},
                                        {60, {.cells = {{"m", "2"}, {"kg", "100"}, {"ill", "1"}}}}};
        const TablePtr table = runOf(experiment)->data->train.table;
        QCOMPARE(table->column("bmi").value(0), 20);
        QCOMPARE(table->column("bmi").value(1), 33);
        QCOMPARE(table->column("bmi").value(2), untouched);
        QCOMPARE(table->column("bmi").value(60), 25);
    }

    void paintingUnderAFilterKeepsTheChangesToHiddenRows() {
        Experiment experiment = experimentOf(R"({"data": {"edits": [{"row": 0, "erased": true}]}})");
        DataSource& source = experiment.recipe.data;
        const auto shown = [&] { return runOf(experiment)->data->train.table; };
        source = withPlacedEdits(source, *shown());
        source.filter = {{"grade", RowTest::Greater, {"1"}}};
        QCOMPARE(shown()->rowCount(), 45U);
        source = withPlacedEdits(source, *shown());
        source.edits[0].erased = true;
        source = withPlacedEdits(source, *shown());
        QCOMPARE(shown()->rowCount(), 44U);
        source.filter.clear();
        QCOMPARE(shown()->rowCount(), 58U);
        QCOMPARE(shown()->column("kg").value(0), 64.0); // of the third row
    }

    void aTestFileIsChangedAlike() {
        const RunPtr run =
            runOf(with(experimentOf(allChanges), {{"validation.data.file", patients()}, {"data.counts", "grade"}}));
        QCOMPARE(run->test->rows.size(), 90U);
        QCOMPARE(run->test->scores, run->train->scores);
    }

    void aSavedModelRenamesAndComputesButKeepsEveryRow() {
        const RunPtr run = runOf(allChanges);
        saveModel(modelOf(*run, 0.5), scratchPath("changed.cutmodel"));
        const SavedModel model = loadModel(scratchPath("changed.cutmodel"));
        const Table fresh =
            loadRowsFor(model, {.file = scratchFile("new.csv", "WARD,cm,kg,bmi\nb,161,57,0\nC,172,64,0\n")}, Job());
        const Scores scores = score(*model.fit, fresh, fresh.allRows(), Job()).binary();
        QCOMPARE(scores, (Scores{run->train->scores[1], run->train->scores[2]}));
        QCOMPARE(loadRowsFor(model, {.file = patients()}, Job()).rowCount(), 60U);
        VERIFY_REFUSED(loadRowsFor(model, {.file = scratchFile("few.csv", "ward,kg\nA,1\n")}, Job()), "“cm”");
    }

    void isSavedAndStated() {
        const Experiment experiment = experimentOf(allChanges);
        QVERIFY(experimentFromJson(toJson(experiment, {}), {}) == experiment);
        const QString text = changeSentences(*runOf(experiment)).join(' ');
        for (const char* words : {"“A”, “B” became “east”", "“bmi” was computed as body mass / (cm / 100)^2",
                                  "“grade” is under 4", "45 rows"})
            QVERIFY2(text.contains(words), qPrintable(text));
    }

    void settingsFollowARenamedColumn() {
        Experiment experiment = with(experimentOf(allChanges), {{"validation.time", "seen"},
                                                                {"validation.group", "cm"},
                                                                {"subgroups", "unit"},
                                                                {"data.counts", "grade"},
                                                                {"features.log", "bmi"}});
        const RunPtr before = runOf(experiment);
        for (const QString& name : before->data->train.table->names()) {
            const TablePtr table = runOf(experiment)->data->train.table;
            experiment = withColumnRenamed(experiment, *table, table->column(name), "new " + name);
        }
        QCOMPARE(runOf(experiment)->train->scores, before->train->scores);
        QCOMPARE(experiment.decision.subgroups, "new unit");
        QCOMPARE(experiment.recipe.data.computed.front().formula, "`new body mass` / (`new cm` / 100)^2");

        const TablePtr table = runOf(experiment)->data->train.table;
        const Recipe without = withoutComputedColumn(experiment, *table, "new bmi").recipe;
        QVERIFY(without.features.columns == QStringList{"new unit"} && without.features.log.isEmpty());
    }

    void settingsFollowRenamedValues() {
        Experiment experiment = experimentOf(allChanges);
        const TablePtr table = runOf(experiment)->data->train.table;
        experiment.recipe.data.filter = {{"unit", RowTest::Equal, {"east"}}};
        experiment =
            withLevelsRenamed(experiment, *table, table->column("unit"), {{"A", "A"}, {"B", "two"}, {"C", "three"}});
        experiment = withLevelsRenamed(experiment, *table, table->column("ill"), {{"0", "sick"}, {"1", "well"}});
        const Recipe& recipe = experiment.recipe;
        QVERIFY((recipe.data.filter == std::vector<RowCondition>{{"unit", RowTest::OneOf, {"A", "two"}}}));
        QCOMPARE(recipe.features.reference.at("unit"), "three");
        QCOMPARE(recipe.label.positive, QStringList{"well"});
    }
};

CUTPOINT_SUITE(TableChangesTest)

} // namespace cutpoint::test

#include "table_changes_test.moc"
