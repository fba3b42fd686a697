#include "core/figures/pins.h"
#include "core/pipeline/pipeline.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

namespace cutpoint::test {

class TrainingTest : public QObject {
    Q_OBJECT

    static Recipe descent(const char* solver, double l2 = 0) {
        return recipeOf(Example::Clouds,
                        {{"solver.kind", solver}, {"solver.epochs", 20}, {"solver.tolerance", 0}, {"model.l2", l2}});
    }

private Q_SLOTS:
    void lossStartsAtEpochZero() {
        const View view = viewOf({descent("gd")});
        const FigurePtr figure = figureOf("loss", view);
        for (const char* rows : {"Training", "Held-out"}) {
            const QList<QPointF> points = layerNamed<Line>(*figure, rows).points;
            QCOMPARE(points.size(), 21);
            QCOMPARE(points.front().x(), 0.0);
            COMPARE_NEAR(points.front().y(), std::log(2), 1e-6);
        }
        COMPARE_NEAR(layerNamed<Line>(*figure, "Held-out").points.back().y(), *view.run->test->ranking.logLoss, 1e-6);
    }

    void accuracyIsAtTheThreshold() {
        const View view = viewOf({descent("gd")});
        const Confusion counts = view.run->test->thresholds.at(0.8);
        QCOMPARE(layerNamed<Line>(*figureOf("accuracy", view), "Held-out", {0.8}).points.back().y(),
                 valueOf(Metric::Accuracy, counts));
        const FigurePtr several = figureOf("accuracy", view, {{"metrics", "recall,auc"}});
        QCOMPARE(layerNamed<Line>(*several, "Recall", {0.8}).points.back().y(), valueOf(Metric::Recall, counts));
        QCOMPARE(layerNamed<Line>(*several, "AUC").points.back().y(), view.run->test->ranking.rocAuc);
    }

    void dragRewinds() {
        View view = viewOf({descent("gd")});
        QCOMPARE(std::get<Rewind>(figureOf("loss", view)->respond(Drag{{6.6, 0}}, {})).entry, 7U);
        const Axis before = figureOf("landscape", view)->x;
        view.run = rewound(view.run, 7, Job());
        QCOMPARE(layersOf<Guide>(*figureOf("accuracy", view)).front().at, 7.0);
        const FigurePtr landscape = figureOf("landscape", view);
        const std::vector<double>& weights = view.run->fit->model->linear()->weights;
        QCOMPARE(layersOf<Dots>(*landscape).back().points.front(), QPointF(weights[0], weights[1]));
        QCOMPARE(landscape->x, before);
    }

    void distanceIsFromEachRunsOwnOptimum() {
        const View view =
            viewOf({descent("gd", 0.1), recipeOf(Example::Clouds, {{"model.l2", 0.1}}), recipeOf(Example::Clouds)});
        const FigurePtr figure = figureOf("loss", view, {{"y", "distance"}});
        const double optimum = view.pins[1].run->fit->progress().objective.value();
        COMPARE_NEAR(layerNamed<Line>(*figure, "A").points.front().y(), std::log10(std::log(2) - optimum), 1e-5);
        QVERIFY(layerNamed<Line>(*figure, "B").points.back().y() < -6);
        QVERIFY(layerNamed<Line>(*figure, nameOfRun(view)).points.back().y() < -6);
    }

    void landscapeIsDeepestAtTheOptimum() {
        const View whole = viewOf(Example::Diabetes, {{"model.l1", 0.01}});
        const View sampled = viewOf(Example::Digits, {{"label.positive", 5}});
        for (const auto& [view, options] :
             {std::pair(whole, Options()), std::pair(whole, Options{{"x", "(intercept)"}}),
              std::pair(sampled, Options())}) {
            const FigurePtr figure = figureOf("landscape", view, options);
            const Shading depth = layersOf<Shading>(*figure).front();
            const auto [row, column] = std::div(
                static_cast<int>(std::ranges::max_element(depth.values) - depth.values.begin()), depth.size.width());
            const QPointF optimum = layersOf<Dots>(*figure).back().points.front() - depth.extent.topLeft();
            COMPARE_NEAR(optimum.x() / depth.extent.width() * depth.size.width(), column + 0.5, 1);
            COMPARE_NEAR(optimum.y() / depth.extent.height() * depth.size.height(), row + 0.5, 1);
        }
    }

    void l1IsADiamondThroughTheOptimum() {
        const FigurePtr figure = figureOf("landscape", viewOf(Example::Clouds, {{"model.l1", 0.01}}));
        const QList<QPointF> diamond = layerNamed<Line>(*figure, "Equal penalty").points;
        QVERIFY(!diamond.isEmpty());
        for (const QPointF& point : diamond)
            QCOMPARE(point.manhattanLength(), layersOf<Dots>(*figure).back().points.front().manhattanLength());
    }

    void pinsKeepTheirColoursAndStrangersAreLeftOut() {
        const View view = viewOf({recipeOf(Example::Moons), descent("sgd"), descent("gd")});
        for (const char* id :
             {"loss", "accuracy", "roc", "pr", "gain", "lift", "calibration", "benefit", "landscape"}) {
            const FigurePtr figure = figureOf(id, view);
            QVERIFY2(layerNamed<Line>(*figure, "A").points.isEmpty() && figure->note.contains("“A”"), id);
            QCOMPARE(layerNamed<Line>(*figure, "B").ink, seriesInk(1));
        }
        QCOMPARE(layerNamed<Segments>(*figureOf("boundary", view), "B").ink, seriesInk(1));
        const Sheet sheet = numbersOf(*figureOf("runs", view), {});
        QCOMPARE(cellOf(sheet, "B", "Run").ink, seriesInk(1));
        QVERIFY(!cellOf(sheet, "A", "p").number && cellOf(sheet, "B", "p").number);
    }

    void runsListOnlyTheSettingsThatDiffer() {
        const Sheet sheet = numbersOf(*figureOf("runs", viewOf({descent("sgd"), descent("gd")})), {});
        QCOMPARE(cellOf(sheet, "A", "Solver").text, "SGD");
        QCOMPARE(sheet.headers.first(3), QStringList({"Run", "Solver", "Accuracy"}));
        QVERIFY(!sheet.headers.contains("Epochs"));
    }

    void foldsHaveAMeanAndCurves() {
        const View view = viewOf(Example::Diabetes, {{"validation.kind", "kfold"}, {"validation.folds", 2}});
        const Sheet sheet = numbersOf(*figureOf("folds", view), {});
        const double first = *view.run->folds[0].test->ranking.rocAuc;
        const double second = *view.run->folds[1].test->ranking.rocAuc;
        COMPARE_NEAR(*cellOf(sheet, "Mean", "AUC").number, (first + second) / 2, 1e-12);
        COMPARE_NEAR(*cellOf(sheet, "SD", "AUC").number, std::abs(first - second) / 2, 1e-12);
        QCOMPARE(cellOf(sheet, "2", "Converged").text, "yes");
        QCOMPARE(std::ranges::count(layersOf<Line>(*figureOf("roc", view)), Stroke::Faint, &Line::stroke), 2);
    }

    void foldsNameTheirPeriodsAndAreNotSingleRows() {
        QByteArray csv = "year,dose,y\n";
        for (int row = 0; row < 36; ++row)
            csv += QString("%1,%2,%3\n").arg(2001 + row / 6).arg(row * 7 % 11).arg(row % 2).toUtf8();
        const View byTime = viewOf(
            {recipeOf(csv, {{"validation.kind", "kfold"}, {"validation.folds", 2}, {"validation.time", "year"}})});
        QCOMPARE(cellOf(numbersOf(*figureOf("folds", byTime), {}), "2", "Period").text, "2005 to 2006");
        const View single = viewOf({recipeOf(csv, {{"validation.kind", "kfold"}, {"validation.folds", 36}})});
        QVERIFY(figureOf("folds", single)->message.contains("single row"));
    }

    void clickAdoptsASweptValue() {
        const View view = viewOf(Example::Moons);
        const auto degree =
            std::get<SetField>(figureOf("sweep", view, {{"vary", "degree"}})->respond(Drag{{3.2, 0}}, {}));
        QCOMPARE(degree.key, "features.degree");
        QCOMPARE(degree.value.toInt(), 3);
        const FigurePtr path = figureOf("path", view);
        const QPointF point = layerNamed<Line>(*path, "x").points.at(3);
        QCOMPARE(std::log10(std::get<SetField>(path->respond(Drag{point}, {})).value.toDouble()), point.x());
        QVERIFY(!figureOf("sweep", view, {{"vary", "size"}})->respond);
    }
};

CUTPOINT_SUITE(TrainingTest)

} // namespace cutpoint::test

#include "training_test.moc"
