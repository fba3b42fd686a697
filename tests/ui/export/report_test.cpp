#include "core/base/files.h"
#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/base/wording.h"
#include "core/metrics/usefulness.h"
#include "core/output/report_methods.h"
#include "core/pipeline/pipeline.h"
#include "core/settings/experiment_json.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"
#include "ui/export/report_file.h"
#include "ui/export/table_files.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QTest>

namespace cutpoint::test {
namespace {

View trainedView(const Recipe& recipe) {
    const RunPtr run = Pipeline().run(recipe, {});
    return {run->data->train.table, run};
}

QString htmlReport(const View& view, const Decision& decision = {}, const ReportOptions& options = {}) {
    writeReport(view, decision, options, scratchPath("report.html"), {});
    return readFile(scratchPath("report.html"));
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMethodsSayWhatWasDone_data() {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QStringList>("said");
        QTest::addColumn<QStringList>("unsaid");
        const auto row = [](const char* name, const QByteArray& settings, const QStringList& said,
                            const QStringList& unsaid) { QTest::newRow(name) << settings << said << unsaid; };
        row("plain", "{}",
            {"768 rows", "diabetes = 1", "614 rows for training and held out 154", "without a penalty", "Newton",
             "converged", "default threshold", "seed 1"},
            {"median", "Categories", "learning rate"});
        row("typed", R"({"model": {"l1": 0.01, "l2": 0.04}, "threshold": {"value": 0.35},
                         "solver": {"kind": "rmsprop", "learning_rate": 0.001, "epochs": 2, "batch_size": 100}})",
            {"0.01·‖w‖₁ + ½·0.04·‖w‖²", "C = 0.03257", "RMSprop, learning rate 0.001, batch size 100",
             "epoch 2 without", "at least 0.35", "by hand"},
            {"converged"});
        row("forest",
            R"({"model": {"kind": "forest", "trees": 9}, "threshold": {"rule": "min-recall", "target": 0.8}})",
            {"trees: 9", "Recall ≥ 80", "out-of-fold"}, {"scaled", "solver", "out-of-bag"});
        row("forest, out of bag", R"({"model": {"kind": "forest", "trees": 9, "tune_out_of_bag": true},
                                      "threshold": {"rule": "min-recall", "target": 0.8}})",
            {"out-of-bag"}, {"out-of-fold"});
        row("folds",
            R"({"validation": {"kind": "kfold", "folds": 3, "shuffle": false}, "threshold": {"rule": "max-f1"}})",
            {"in their order, into 3 stratified folds", "same scores that are reported"}, {"random"});
        row("columns",
            R"({"data": {"columns": {"bmi": {"missing": ["0"]}}}, "features": {"log": ["age"], "degree": 2}})",
            {"In “bmi”, “0” counted as missing", "training median", "“age” entered as its natural logarithm",
             "16 terms"},
            {"products"});
        row("scores", R"({"model": {"kind": "scores", "column": "glucose"}})", {"No model was fitted", "“glucose”"},
            {"features"});
    }

    void theMethodsSayWhatWasDone() {
        QFETCH(QByteArray, settings);
        QFETCH(QStringList, said);
        QFETCH(QStringList, unsaid);
        const Experiment experiment =
            experimentFromJson(QJsonDocument::fromJson(settings).object(), {}, exampleExperiment(Example::Diabetes));
        const QString methods =
            methodsParagraph(*withTuningScores(trainedView(experiment.recipe).run, {}), experiment.decision);
        for (const QString& words : said)
            QVERIFY2(methods.contains(words), qPrintable(words + " | " + methods));
        for (const QString& words : unsaid)
            QVERIFY2(!methods.contains(words), qPrintable(words + " | " + methods));
    }

    void theMethodsNameTheReferenceLevels() {
        Recipe recipe = exampleExperiment(Example::Penguins).recipe;
        recipe.features.reference = {{"island", "Dream"}};
        QVERIFY(methodsParagraph(*trainedView(recipe).run, {}).contains("“Dream” for “island”"));
    }

    void clinicalWordsReachTheReportButNotTheUsersText() {
        QByteArray text = "recall,y\n";
        for (int row = 0; row < 60; ++row)
            text += QByteArray::number(row % 7 + row % 2 * 3) + (row % 2 ? ",1\n" : ",0\n");
        const View view = trainedView({.data = {.file = scratchFile("words.csv", text)}});
        const FixedWording clinical(Wording::Clinical);
        QString html = htmlReport(view, {.rule = Rule::MinRecall}, {.omitted = {ReportSection::Figures}});
        for (const char* said :
             {"<td>Sensitivity<", "<td>PPV<", "at cut-off", "Sensitivity ≥", "“recall”", "<td>recall<"})
            QVERIFY2(html.contains(said), said);
        html.remove("“recall”").remove("<td>recall<").remove("Average precision");
        for (const char* unsaid : {"recall", "precision", "threshold"})
            QVERIFY2(!html.contains(unsaid, Qt::CaseInsensitive), unsaid);
    }

    void aRewoundRunSaysSo() {
        const RunPtr run = rewound(trainedView(exampleExperiment(Example::Diabetes).recipe).run, 2, {});
        QVERIFY(methodsParagraph(*run, {}).contains("as it stood at epoch 2"));
    }

    void reportsTheHeldOutRowsWhicheverAreShown() {
        View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        view.subset = Subset::Train;
        const QString html = htmlReport(view, {.value = 0.35});
        const QString recall = formatPercent(valueOf(Metric::Recall, view.run->test->thresholds.at(0.35)));
        QVERIFY(html.contains("On 154 held-out rows, at threshold 0.35") && html.contains("recall " + recall));
        for (const char* heading : {"Metrics", "Coefficients", "Figures", "Columns", "Settings"})
            QVERIFY2(html.contains(QString("<h2>%1</h2>").arg(heading)), heading);
    }

    void usersTextStaysTextAndNothingIsLoaded() {
        QByteArray text = "<img src=x>,constant %1,income\n";
        for (int row = 0; row < 40; ++row)
            text += QByteArray::number(row % 7) + ",1," + (row % 3 ? "<=50K\n" : "<script>\n");
        const QString html = htmlReport(trainedView({.data = {.file = scratchFile("a&b.csv", text)}}));
        QVERIFY(html.contains("&lt;img src=x&gt;") && html.contains("&lt;script&gt;") && html.contains("a&amp;b.csv"));
        QVERIFY(html.contains("<h2>Notes on the data</h2>") && html.contains("constant %1"));
        QVERIFY(!html.contains("<script") && !html.contains(scratchPath({})));
        QCOMPARE(html.count("<img"), html.count(QRegularExpression("<img alt=\"[^\"]*\" src=\"data:")));
    }

    void aVeryLongTableIsCutAndSaysSo() {
        const QString html =
            htmlReport(trainedView(edited(exampleExperiment(Example::Digits), "label.positive", 5).recipe));
        QVERIFY(html.contains("The first 20 of 785") && !html.contains("<td>pixel_700"));
    }

    void takesATitleADateAndSections() {
        using enum ReportSection;
        const QString html =
            htmlReport(trainedView(exampleExperiment(Example::Diabetes).recipe), {},
                       {.title = "Ward <3>", .date = "2 May 2031", .omitted = {Summary, Figures, Columns, Settings}});
        QVERIFY(html.contains("<h1>Ward &lt;3&gt;</h1>") && html.contains("2 May 2031"));
        QVERIFY(html.contains("<h2>Methods") && html.contains("<h2>Metrics"));
        for (const char* gone : {"accuracy is", "<img", "<h2>Columns", "<h2>Settings"})
            QVERIFY2(!html.contains(gone), gone);
    }

    void takesThePanelsOnShowWholeAndOnce() {
        const View view = trainedView(edited(exampleExperiment(Example::Digits), "label.positive", 5).recipe);
        const QString html = htmlReport(view, {}, {.panels = {{"columns"}, {"lift"}, {"roc"}, {"metrics"}}});
        QVERIFY(html.contains("<td>pixel_700") && html.contains("alt=\"Lift"));
        for (const char* once : {"<h2>Columns", "<h2>Metrics", "alt=\"ROC"})
            QCOMPARE(html.count(once), 1);
    }

    void showsNoKeysDismissedWarningsOrLongNumbers() {
        View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        auto run = std::make_shared<Run>(*view.run);
        run->warnings = {{warning_codes::leakage, "Put away"}, {warning_codes::leakage, "Raise it (model.l2)."}};
        view.run = run;
        const QString html =
            htmlReport(view, {.rule = Rule::Youden}, {.omitted = {ReportSection::Figures}, .dismissed = {"Put away"}});
        QVERIFY(html.contains("Raise it.") && !html.contains("Put away") && html.contains("<h2>Settings"));
        for (const Field& setting : fields())
            QVERIFY2(!setting.key.contains('.') || !html.contains(setting.key), qPrintable(setting.key));
        const QRegularExpressionMatch digits = QRegularExpression(R"(.{0,30}\.0*[1-9]\d{5})").match(html);
        QVERIFY2(!digits.hasMatch(), qPrintable(digits.captured()));
    }

    void onePageCountsAtThePrevalenceInUse() {
        const View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        const Confusion counts = view.run->test->thresholds.at(0.5);
        const long found = std::lround(50.0 * counts.tp / counts.positives());
        const long wrong = std::lround(950.0 * counts.fp / counts.negatives());
        const QString html = htmlReport(view, {.prevalence = 0.05}, {.onePage = true});
        QVERIFY(html.contains("Of every 1,000 rows") && !html.contains("<h2>Methods"));
        QVERIFY(html.contains(
            QString("%1 rightly and %2 by mistake. It misses %3 of the 50").arg(found).arg(wrong).arg(50 - found)));
        QVERIFY(html.contains(formatPercent(precisionAt(counts, 0.05))));
    }

    void aMarkerStudyIsReportedWithoutTheModel() {
        const View view = trainedView({.data = {.file = input("markers.csv")}, .label = {.column = "ill"}});
        const PanelState roc{"marker-roc", {{"markers", "crp,hb"}, {"cutoff.crp", "5"}, {"prevalence", "0.02"}}};
        const QString html = htmlReport(view, {}, {.panels = {roc, {"characteristics"}}});
        for (const char* said : {"Marker report", "the same 112 rows, of which 40", "value (8) were left out",
                                 "AUC of 0.865 (0.792 to 0.939)", "≥ 5 for “crp”, ≤ 13.4 for “hb”",
                                 "For “hb” the cut-off was chosen", "paired test", "prevalence of 2%",
                                 "<h2>Accuracy of markers", "<h2>Differences in AUC", "<h2>Characteristics"})
            QVERIFY2(html.contains(said), said);
        const QString page = htmlReport(view, {}, {.onePage = true, .panels = {roc}});
        QVERIFY(page.contains("its sensitivity was 82.5%") && !page.contains("<h2>Methods"));
        for (const char* unsaid : {"ogistic", "held out", "training", "threshold"})
            QVERIFY2(!html.contains(unsaid) && !page.contains(unsaid), unsaid);
        QCOMPARE(Plate({.view = view, .panels = {roc}, .footer = true}).pageFor({}).footer, "markers.csv");

        const QString mixed = htmlReport(view, {}, {.panels = {roc, {"confusion"}}});
        QVERIFY(mixed.contains("Logistic regression") && mixed.contains("the same 112 rows"));
    }

    void aReportThinsALongTableOfCutoffs() {
        const View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        const ReportOptions options{.panels = {{"marker-cutoffs", {{"markers", "glucose"}}}}};
        const Sheet cutoffs = reportContent(view, {}, options, {}).appendix.front().sheet;
        QCOMPARE(cutoffs.rows.size(), 40);
        QCOMPARE(cutoffs.rows.back().front().text, "≥ 199");
    }

    void onePageIsOnePage() {
        const auto pages = [](Example example, const ReportOptions& options) {
            writeReport(trainedView(exampleExperiment(example).recipe), {}, options, scratchPath("pages.pdf"), {});
            return readFile(scratchPath("pages.pdf")).count("/Type /Page\n");
        };
        QCOMPARE_GT(pages(Example::Iris, {}), 2);
        QCOMPARE(pages(Example::Iris, {.onePage = true}), 1);
        QCOMPARE(pages(Example::Diabetes, {.title = QString("A long title. ").repeated(90), .onePage = true}), 1);
    }

    void aFailedWriteNamesThePlace() {
        const View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        const QString blocked = scratchFile("a file", "") + "/inside";
        VERIFY_REFUSED(writeReport(view, {}, {}, blocked + ".pdf", {}), "inside.pdf");
        VERIFY_REFUSED(writeFigures({view, {}, {{"roc"}}}, blocked, FileFormat::Png, {}), "Cannot make the folder");
    }

    void everyFigureHasAPictureAndItsNumbers() {
        const View view = trainedView(exampleExperiment(Example::Diabetes).recipe);
        const Plate plate{view, {}, everyPanel(view)};
        const QStringList pictures = writeFigures(plate, scratchPath("all"), FileFormat::Svg, {});
        const QStringList numbers = writeNumbers(plate, scratchPath("all"), TableFormat::Csv, {});
        for (const QString name : {"loss", "accuracy", "confusion", "roc", "pr", "boundary", "scores"})
            QVERIFY2(pictures.contains(scratchPath("all/" + name + ".svg")) &&
                         numbers.contains(scratchPath("all/" + name + ".csv")),
                     qPrintable(name));
        QVERIFY(!pictures.contains(scratchPath("all/sweep.svg")));
    }
};

CUTPOINT_SUITE(ReportTest)

} // namespace cutpoint::test

#include "report_test.moc"
