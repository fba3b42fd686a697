#include "core/base/files.h"
#include "core/base/warning_codes.h"
#include "core/figures/figure.h"
#include "core/io/read_table.h"
#include "core/output/predictions.h"
#include "core/output/python_parts.h"
#include "core/output/python_script.h"
#include "tests/core/output/runs.h"

#include <QTest>

namespace cutpoint::test {

class PredictionsTest : public QObject {
    Q_OBJECT

    const Job job;

    Table predictionsOf(const Run& run, double threshold = 0.5) const {
        writePredictions(run, threshold, scratchPath("predictions.csv"), job);
        return readTable({.file = scratchPath("predictions.csv")}, job);
    }

private Q_SLOTS:
    void formulasAreDefusedAndNumbersAreNot() {
        for (const QString formula : {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "'=1", "-inf"})
            QCOMPARE(defused(formula), '\'' + formula);
        for (const QString harmless : {"-5", "-1e-3", "+2", "-", "<=50K", "a=b", "'tis", ""})
            QCOMPARE(defused(harmless), harmless);
    }

    void aSheetKeepsItsDigitsAndItsText() {
        const Sheet sheet{{"=name", "value"}, {{{"say \"a,b\""}, {"-0.3", -0.1 - 0.2}}, {{"x\ny"}, {"100,000", 1e5}}}};
        QCOMPARE(toCsv(sheet), "'=name,value\n\"say \"\"a,b\"\"\",-0.30000000000000004\n\"x\ny\",100000\n");
        QCOMPARE(toCsv({{"≤"}}), "\xEF\xBB\xBF≤\n");
    }

    void eachRowKeepsItsPlaceAndItsScore() {
        const RunPtr run = runOn(input("regions.csv"));
        const Table table = predictionsOf(*run, 0.3);
        QCOMPARE(table.names(),
                 QStringList({"dose", "age", "ill", "region", "score", "decision", "truth", "split", "log_odds"}));
        QCOMPARE(table.rowCount(), run->data->train.table->rowCount());
        std::size_t called = 0;
        for (std::size_t index = 0; index < run->test->rows.size(); ++index) {
            const Row row = run->test->rows[index];
            QCOMPARE(table.column("split").text(row), "test");
            QCOMPARE(table.column("region").text(row), run->test->table->column("region").text(row));
            QCOMPARE(table.column("truth").text(row), table.column("ill").text(row));
            QVERIFY(table.column("score").value(row) == shownScore(run->scale(), run->test->scores[index]));
            called += table.column("decision").text(row) == "1";
        }
        QCOMPARE(called, run->test->thresholds.at(0.3).called());
    }

    void foldsGiveOutOfFoldScores() {
        const RunPtr run = runOn(input("clean.csv"), R"({"validation": {"kind": "kfold"}, "model": {"kind": "svm"}})");
        const Table table = predictionsOf(*run);
        for (Row row = 0; row < table.rowCount(); ++row) {
            QVERIFY(std::ranges::binary_search(run->folds.at(table.column("fold").value(row) - 1).test->rows, row));
            QCOMPARE(table.column("score").value(row), run->test->scores[row]);
        }
    }

    void aTestFileIsMatchedByName() {
        const QString test = scratchFile("other.csv", "ill,score,age,dose\n1,7,40,6\n0,8,30,2\n");
        Recipe recipe{.data = {.file = input("clean.csv")}};
        recipe.validation = {.kind = ValidationKind::TestFile, .data = {.file = test}};
        const Table table = predictionsOf(*Pipeline().run(recipe, job));
        const auto last = static_cast<Row>(table.rowCount() - 1);
        QCOMPARE(table.column("age").value(last), 30.0);
        QCOMPARE(table.column("score").value(last), 8.0);
        QVERIFY(table.column("cutpoint_score").value(last) < 0.5);
    }

    void newRowsNeedNoLabelAndHearOfWhatWasMadeGood() {
        const SavedModel model = modelOf(*runOn(input("regions.csv")), 0.5);
        const QString file = scratchFile("new.csv", "region,age,dose\nEU,60,9\nMars,20,1\nEU,,1\n");
        const Predictions predictions = predict(model, {.file = file}, job);
        QCOMPARE(predictions.csv.table.names(),
                 QStringList({"region", "age", "dose", "score", "decision", "log_odds"}));
        QCOMPARE(predictions.calledPositive, 1U);
        for (const WarningCode code : {warning_codes::unseenLevel, warning_codes::missingValues})
            QCOMPARE(std::ranges::count(predictions.warnings, code, &Warning::code), 1);
        VERIFY_REFUSED(predict(model, {.file = input("clean.csv")}, job), "region");
        VERIFY_REFUSED(predict(model, {.file = scratchFile("word.csv", "region,age,dose\nEU,old,9\nEU,3,1\n")}, job),
                       "old");
    }

    void identifiersKeepEveryDigit() {
        const SavedModel model = modelOf(*runOn(input("clean.csv")), 0.5);
        const QString file = scratchFile("ids.csv", "id,age,dose\n00123,60,9\n1234567890123456789,20,1\n");
        writePredictions(predict(model, {.file = file}, job), scratchPath("called.csv"), job);
        const QByteArray written = readFile(scratchPath("called.csv"));
        QVERIFY(written.contains("\n00123,60,9,") && written.contains("\n1234567890123456789,20,1,"));
    }

    void textCannotEscapeFromAPythonString() {
        QCOMPARE(pythonText("a\"\\\n\u202Eé%1"), "\"a\\\"\\\\\\U0000000a\\U0000202eé%1\"");
    }

    // `./dev check-python` runs the scripts.
    void aScriptComesWithItsRows() {
        const RunPtr run = runOn(input("regions.csv"), R"({"model": {"l2": 0.25}})");
        const Table rows = readTable({.file = writePythonScript(*run, 0.5, scratchPath("fit.py"), job)}, job);
        QCOMPARE(rows.names(), QStringList({"dose", "age", "region", "positive", "split"}));
        for (const Row row : run->test->rows)
            QCOMPARE(rows.column("split").text(row), "test");
        QVERIFY(readFile(scratchPath("fit.py")).contains("with_name(\"fit.cutpoint.csv\")"));
        QVERIFY(readFile(scratchPath("fit.py")).contains("PENALTY = 0.25"));
    }

    void aScriptSpellsTheLevelsOfNewRowsAsItsDataFileDoes() {
        const QString file =
            scratchFile("swabs.csv", "dose,swab,ill\n" + QByteArray("1,+ve,1\n2,no,0\n3,no,1\n5,+ve,0\n").repeated(9));
        writePythonScript(*runOn(file, R"({"data": {"columns": {"dose": {"name": "mg"}}}})"), 0.5,
                          scratchPath("swabs.py"), job);
        QVERIFY(readFile(scratchPath("swabs.py")).contains("{\"+ve\": \"'+ve\", \"no\": \"no\"}"));
    }

    void aCancelledWriteLeavesTheOldFile() {
        const RunPtr run = runOn(input("clean.csv"));
        const QString path = scratchFile("old.csv", "old");
        Job cancelled;
        cancelled.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, writePredictions(*run, 0.5, path, cancelled));
        QCOMPARE(readFile(path), "old");
    }
};

CUTPOINT_SUITE(PredictionsTest)

} // namespace cutpoint::test

#include "predictions_test.moc"
