#include "core/figures/threshold_track.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

#include <numeric>

namespace cutpoint::test {

class ThresholdTest : public QObject {
    Q_OBJECT

    const View view_ = eightRows();

    Matrix matrixAt(const Cursor& cursor, const Options& options = {}) const {
        return std::get<Matrix>(figureOf("confusion", view_, options)->overlay(cursor).content);
    }

    static QStringList valuesOf(const Matrix& matrix) {
        QStringList values;
        for (const Matrix::Cell& cell : matrix.cells)
            values << cell.value;
        return values;
    }

private Q_SLOTS:
    void matrixShowsCountsAndShares() {
        QCOMPARE(valuesOf(matrixAt({0.35})), (QStringList{"3", "2", "1", "2"}));
        QCOMPARE(valuesOf(matrixAt({0.35}, {{"show", "class"}})), (QStringList{"75.0%", "50.0%", "25.0%", "50.0%"}));
        QCOMPARE(valuesOf(matrixAt({0.35}, {{"show", "all"}})), (QStringList{"37.5%", "25.0%", "12.5%", "25.0%"}));
    }

    void metricLightsItsCells() {
        const Cursor cursor{.threshold = 0.35, .explained = Metric::Precision};
        const auto [tp, fp, fn, tn] = matrixAt(cursor).cells;
        QVERIFY(tp.lit && !fp.lit && !fp.dimmed && fn.dimmed && tn.dimmed);
        const FigurePtr figure = figureOf("confusion", view_);
        QCOMPARE(figure->overlay(cursor).caption, "Precision = 3 / (3 + 2) = 60.0%");
        QVERIFY(figure->overlay({.threshold = 1, .explained = Metric::Precision}).caption.endsWith("undefined"));
    }

    void cellSelectsItsRowsWorstFirst() {
        const FigurePtr figure = figureOf("confusion", view_);
        QCOMPARE(std::get<Selection>(figure->respond(Outcome::FalsePositive, {0.25})).rows, (Rows{2, 4, 5}));
        QCOMPARE(std::get<Selection>(figure->respond(Outcome::FalseNegative, {0.85})).rows, (Rows{6, 3, 1}));
        QCOMPARE(std::get<Selection>(figure->respond(Outcome::TruePositive, {0.6})).rows, (Rows{3, 1, 0}));
    }

    void spanSelectsScores() {
        const FigurePtr figure = figureOf("scores", view_);
        QCOMPARE(std::get<Selection>(figure->respond(Span{0.75, 0.35}, {})).rows.front(), Row{2});
        QCOMPARE(std::get<Selection>(figure->respond(Span{0.75, 0.35}, {})).rows.size(), 3U);
        QVERIFY(std::get<Selection>(figure->respond(Span{0.4, 0.4}, {})).rows.empty());
    }

    void histogramIsCutIntoFourColours() {
        const FigurePtr figure = figureOf("scores", view_);
        std::map<Ink, std::size_t> bars;
        for (const Bars& layer : layersOf<Bars>(*figure, {0.55}))
            bars[layer.ink] = layer.bars.size();
        const std::map<Ink, std::size_t> wanted{
            {Ink::TruePositive, 3}, {Ink::FalsePositive, 1}, {Ink::FalseNegative, 1}, {Ink::TrueNegative, 3}};
        QCOMPARE(bars, wanted);
    }

    void rocEnclosesItsAuc() {
        const FigurePtr figure = figureOf("roc", view_);
        const QList<QPointF> curve = layersOf<Line>(*figure).back().points;
        double area = 0;
        for (qsizetype i = 1; i < curve.size(); ++i)
            area += (curve[i].x() - curve[i - 1].x()) * (curve[i].y() + curve[i - 1].y()) / 2;
        QCOMPARE(area, 12.0 / 16);
        QVERIFY(figure->note.startsWith("AUC 0.750"));
        QCOMPARE(layersOf<Dots>(*figure, {0.35}).back().points, (QList<QPointF>{{0.5, 0.75}}));
    }

    void precisionRecallStepsEncloseAveragePrecision() {
        const FigurePtr figure = figureOf("pr", view_);
        const QList<QPointF> curve = layersOf<Line>(*figure).back().points;
        double area = 0;
        for (qsizetype i = 1; i < curve.size(); ++i)
            area += (curve[i].x() - curve[i - 1].x()) * curve[i - 1].y();
        QCOMPARE(area, (1 + 1 + 3.0 / 4 + 4.0 / 7) / 4);
        QVERIFY(layersOf<Dots>(*figure, {1}).empty());
        QVERIFY(figure->overlay({1}).caption.contains("undefined"));
    }

    void prevalenceLowersPrecision() {
        const Cursor cursor{0.5, {.prevalence = 0.1}};
        // Recall 0.75 and a false positive rate of 0.25: 0.075 / (0.075 + 0.225).
        QCOMPARE(layersOf<Dots>(*figureOf("pr", view_), cursor).back().points, (QList<QPointF>{{0.75, 0.25}}));
    }

    void draggedDotLandsUnderThePointer() {
        const View view = viewOf(Example::Diabetes);
        for (const char* id : {"roc", "pr", "gain", "lift"}) {
            const FigurePtr figure = figureOf(id, view);
            const QPointF dot = layersOf<Dots>(*figure, {0.3}).back().points.front();
            const double threshold = std::get<SetThreshold>(figure->respond(Drag{dot}, {})).threshold;
            QCOMPARE(view.run->test->thresholds.at(threshold), view.run->test->thresholds.at(0.3));
        }
    }

    void costFollowsTheTypedCosts() {
        const Cursor cursor{0.5, {.fpCost = 1, .fnCost = 10}};
        const FigurePtr figure = figureOf("cost", view_);
        QCOMPARE(layersOf<Dots>(*figure, cursor).back().points.front().y(), 11.0 / 8);
        QCOMPARE(layersOf<Dots>(*figure, cursor).front().points.front().y(), 3.0 / 8);
        QCOMPARE(layerNamed<Line>(*figure, "Flag none", cursor).points.front().y(), 5.0);
        QVERIFY(figure->overlay(cursor).caption.startsWith(
            "8 rows cost 11 in all: 29 less than flagging none, and 7 more than flagging all"));
    }

    void benefitAndMetricsFollowTheThreshold() {
        QCOMPARE(layersOf<Dots>(*figureOf("benefit", view_), {0.5}).back().points.front().y(), 2.0 / 8);
        const FigurePtr figure = figureOf("thresholds", view_, {{"metrics", "precision,recall"}});
        QCOMPARE(figure->overlay({0.35}).caption, "Precision 60.0% · Recall 75.0%");
        QCOMPARE(std::get<SetThreshold>(figure->respond(Drag{{1.5, 0}}, {})).threshold, 1.0);
        const Sheet sheet = numbersOf(*figureOf("metrics", view_), {0.35});
        QCOMPARE(cellOf(sheet, "Precision", "Value").number, 0.6);
        // statsmodels: proportion_confint(3, 5, method="wilson")
        COMPARE_NEAR(*cellOf(sheet, "Precision", "2.5%").number, 0.230724, 1e-6);
    }

    void marginsAreNeverProbabilities() {
        const View view = viewOf(Example::Clouds, {{"model.kind", "svm"}});
        for (const char* id : {"sigmoid", "calibration", "benefit"})
            QCOMPARE(figureOf(id, view)->remedy->key, "model.calibration");
        QCOMPARE(figureOf("scores", view)->x.title, "Margin");
        for (const auto& row : numbersOf(*figureOf("metrics", view), {}).rows)
            QVERIFY(row.front().text != "Brier score");
    }

    void trackCountsOutliersInItsEnds() {
        std::vector<double> margins(400);
        BinaryLabels labels(margins.size());
        for (std::size_t i = 0; i < margins.size(); ++i) {
            margins[i] = static_cast<double>(i) / 100 - 2;
            labels[i] = i % 2;
        }
        margins.back() = 1e300;
        const ThresholdTrack track = thresholdTrack({margins, labels, ScoreScale::Margin}, 10);
        QVERIFY(track.min <= -2 && track.max > 1.9 && track.max < 3);
        QCOMPARE(std::reduce(track.positives.begin(), track.positives.end()), 200U);
        QCOMPARE(std::reduce(track.negatives.begin(), track.negatives.end()), 200U);
    }
};

CUTPOINT_SUITE(ThresholdTest)

} // namespace cutpoint::test

#include "threshold_test.moc"
