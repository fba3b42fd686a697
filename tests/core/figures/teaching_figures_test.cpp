#include "core/data/generators.h"
#include "core/figures/many_classes.h"
#include "core/figures/pins.h"
#include "core/pipeline/refits.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

#include <numbers>

namespace cutpoint::test {

class TeachingFiguresTest : public QObject {
    Q_OBJECT

    static QString afterStroke(const View& view, const QString& lines, const QList<QPointF>& stroke) {
        return std::get<SetOption>(figureOf("guess", view, {{"lines", lines}})->respond(Lasso{stroke}, {})).value;
    }

    /// What the caption should say of a guess that calls each held-out row by this function.
    static QString scoreOf(const View& view, const std::function<int(double, double)>& call) {
        const ScoredRows& rows = *view.run->test;
        const std::vector<Column>& columns = rows.table->columns();
        Confusion counts;
        for (std::size_t i = 0; i < rows.rows.size(); ++i)
            ++(call(columns[0].value(rows.rows[i]), columns[1].value(rows.rows[i])) == rows.classAt(i) ? counts.tp
                                                                                                       : counts.fp);
        return "You: " + mistakesCaption(counts);
    }

    static QString captionOf(const View& view, const QString& lines) {
        return figureOf("guess", view, {{"lines", lines}})->overlay({}).caption;
    }

    static RefitStudy studyOf(Example example, const QJsonObject& settings, Draws draws = Draws::Fresh) {
        return refitStudy(*viewOf(example, settings).run, draws, Job());
    }

    static Recipe descentFrom(const QJsonObject& start) {
        Experiment experiment{recipeOf(Example::Clouds, {{"solver.kind", "gd"}, {"model.l2", 0.05}})};
        return edited(experiment, "solver.start", start).recipe;
    }

private Q_SLOTS:
    void twoShortStrokesSolveXor() {
        const View view = viewOf(Example::Xor);
        const QString lines = afterStroke(view, afterStroke(view, {}, {{0, -0.3}, {0, 0.4}}), {{0.2, 0}, {0.7, 0}});
        const QString caption = captionOf(view, lines);
        QVERIFY2(caption.contains(scoreOf(view, [](double x, double y) { return x * y < 0; })), qPrintable(caption));
        QVERIFY(caption.contains("Model: " + mistakesCaption(*view.run->test, 0.5)));
        // A click on a line, even where it was only carried on, removes it. One elsewhere changes nothing.
        QCOMPARE(afterStroke(view, lines, {{0, 0.9}}), lines.section(';', 1));
        QCOMPARE(afterStroke(view, lines, {{0.5, 0.5}}), lines);
    }

    void loopsEncloseTheirClasses() {
        const View view = viewOf(Example::Circles, {{"data.classes", 3}});
        QString lines;
        for (const double radius : {0.75, 1.25}) {
            QList<QPointF> loop;
            for (int step = 0; step < 59; ++step) // it stops short of closing
                loop << radius *
                            QPointF(std::cos(step * std::numbers::pi / 30), std::sin(step * std::numbers::pi / 30));
            lines = afterStroke(view, lines, loop);
        }
        const auto ring = [](double x, double y) { return (std::hypot(x, y) > 0.75) + (std::hypot(x, y) > 1.25); };
        QVERIFY2(captionOf(view, lines).contains(scoreOf(view, ring)), qPrintable(captionOf(view, lines)));
    }

    void theModelWaitsForAGuess() {
        const View view = viewOf(Example::Students);
        QVERIFY(!figureOf("guess", view)->overlay);
        QVERIFY(!figureOf("guess", view, {{"model", "always"}})->overlay({}).caption.contains("You"));
        Options hidden{{"lines", "3 8 7 4"}};
        QVERIFY(!layerNamed<Segments>(*figureOf("guess", view, hidden), "Model").segments.isEmpty());
        hidden.insert(findFigureKind("guess")->whileHidden);
        QVERIFY(!figureOf("guess", view, hidden)->overlay);
        for (const char* lines : {"1 2 3", "1 2", "1 2 x 4", "1 2 inf 4"})
            QVERIFY2(figureOf("guess", view, {{"lines", lines}})->message.contains("pairs of numbers"), lines);
    }

    void theBestErrorOfTwoCloudsIsKnown() {
        // The centres are √18 apart, so each class crosses the midline with the chance Φ(−√18 / (2 × 1.4)).
        const RefitStudy study = studyOf(Example::Clouds, {});
        COMPARE_NEAR(study.bestError.value(), std::erfc(std::sqrt(18.0) / 2.8 / std::numbers::sqrt2) / 2, 0.01);
        COMPARE_NEAR(study.errorOfMean, *study.bestError, 0.003);
        const FigurePtr figure = figureOf("variance", viewOf(Example::Clouds), {{"x", "y"}});
        const QList<QLineF> best = layerNamed<Segments>(*figure, "Best possible").segments;
        QVERIFY(!best.isEmpty());
        for (const QLineF& segment : best)
            COMPARE_NEAR(segment.x1() - segment.y1(), 2, 1e-6);
        QCOMPARE(std::ranges::count(layersOf<Segments>(*figure), "20 fresh draws", &Segments::name), 20);
    }

    void otherNamesChangeNoError() {
        Recipe renamed = recipeOf(Example::Moons, {{"data.rows", 100}});
        const RefitStudy plain = refitStudy(*viewOf({renamed}).run, Draws::Fresh, Job());
        renamed.data.columns = {{"x", {.name = "across"}}, {"class", {.levels = {{"0", "upper"}, {"1", "lower"}}}}};
        const RunPtr run = viewOf({renamed}).run;
        QVERIFY(hasKnownTruth(*run));
        const RefitStudy study = refitStudy(*run, Draws::Fresh, Job());
        QCOMPARE(study.bestError, plain.bestError);
        QCOMPARE(study.error, plain.error);
    }

    void theBestScoresAreTrueProbabilities_data() {
        QTest::addColumn<int>("example");
        for (const Example example :
             {Example::Students, Example::Clouds, Example::Moons, Example::Circles, Example::Xor, Example::Spirals})
            QTest::newRow(qPrintable(choiceOf(example).name)) << static_cast<int>(example);
    }

    void theBestScoresAreTrueProbabilities() {
        QFETCH(int, example);
        DataSource source{.example = static_cast<Example>(example), .rows = 20'000, .balance = 0.3};
        source.noise = 2 * defaultNoise(source.example);
        const Table table = generate(source);
        std::vector<QPointF> points;
        for (const Row row : table.allRows())
            points.emplace_back(table.columns()[0].value(row), table.columns()[1].value(row));
        const Scores odds = bestScores(source, points, Job()).binary();
        // In each fifth of the probabilities, as many rows are positive as expected.
        std::array<double, 5> surplus{};
        std::array<double, 5> variance{};
        for (const Row row : table.allRows()) {
            const double chance = shownScore(ScoreScale::LogOdds, odds[row]);
            const auto bin = static_cast<std::size_t>(4.999 * chance);
            surplus[bin] += table.columns()[2].value(row) - chance;
            variance[bin] += chance * (1 - chance);
        }
        for (std::size_t bin = 0; bin < surplus.size(); ++bin)
            COMPARE_NEAR(surplus[bin], 0, 3.5 * std::sqrt(variance[bin]));
    }

    void aLineHasBiasAndOneNeighbourHasVariance() {
        const RefitStudy line = studyOf(Example::Moons, {{"data.rows", 200}, {"data.noise", 0.3}});
        const RefitStudy nearest = studyOf(
            Example::Moons, {{"data.rows", 200}, {"data.noise", 0.3}, {"model.kind", "knn"}, {"model.neighbours", 1}});
        QVERIFY(line.errorOfMean > *line.bestError + 0.04);
        QVERIFY(nearest.errorOfMean < *nearest.bestError + 0.02);
        QVERIFY(nearest.error > nearest.errorOfMean + 0.02);
        QVERIFY(nearest.disagreement > 3 * line.disagreement);
    }

    void resamplesAreJudgedOnRowsThatTheyLeftOut() {
        // One neighbour makes no mistake on the rows that it has seen.
        const RefitStudy study =
            studyOf(Example::Diabetes, {{"validation.kind", "none"}, {"model.kind", "knn"}, {"model.neighbours", 1}},
                    Draws::Resample);
        QVERIFY(!study.bestError && study.error > 0.25);
        Recipe painted = recipeOf(Example::Moons);
        painted.data.edits[0] = {.erased = true};
        const FigurePtr figure = figureOf("variance", viewOf({painted}), {{"draws", "fresh"}});
        QVERIFY(!layerNamed<Segments>(*figure, "20 resamples").segments.isEmpty());
        QVERIFY(layerNamed<Segments>(*figure, "Best possible").segments.isEmpty());
    }

    void theStartChangesThePathButNotItsEnd() {
        const View view = viewOf({descentFrom({}), descentFrom({{"x", -2}, {"y", 1.5}})});
        const FigurePtr landscape = figureOf("landscape", view);
        const QList<QPointF> path = layerNamed<Line>(*landscape, nameOfRun(view)).points;
        QCOMPARE(path.value(0), QPointF(-2, 1.5));
        COMPARE_NEAR((path.back() - layerNamed<Line>(*landscape, "A").points.back()).manhattanLength(), 0, 1e-3);
        QVERIFY(!layerNamed<Segments>(*figureOf("boundary", view), "Start").segments.isEmpty());

        const auto moved = std::get<SetField>(landscape->respond(Drag{{0.5, 1}, {-2, 1.5}}, {}));
        QCOMPARE(edited({view.recipe}, moved.key, moved.value).recipe, descentFrom({{"x", 0.5}, {"y", 1}}));
        QCOMPARE(std::get<SetField>(landscape->respond(Drag{{0.01, 0}, {-2, 1.5}}, {})).value, QJsonObject());
        QCOMPARE(std::get<Rewind>(landscape->respond(Drag{path[3], path.back()}, {})).entry, 3U);
        QVERIFY(edited({view.recipe}, "features.scaling", "none").recipe.solver.start.empty());
        VERIFY_REFUSED(viewOf({descentFrom({{"xx", 1}})}), "no term “xx”");
    }

    void aScaledPinIsDrawnInTheRunsUnits() {
        const View view = viewOf({recipeOf(Example::Clouds, {{"model.l2", 0}}),
                                  recipeOf(Example::Clouds, {{"model.l2", 0}, {"features.scaling", "none"}})});
        for (const char* x : {"x", "(intercept)"}) {
            const FigurePtr figure = figureOf("landscape", view, {{"x", x}});
            const QPointF gap = layerNamed<Line>(*figure, "A").points.value(view.pins[0].run->history.size() - 1) -
                                layersOf<Dots>(*figure).back().points.front();
            COMPARE_NEAR(gap.manhattanLength(), 0, 1e-4);
        }
        const FigurePtr weights = figureOf("weights", view);
        COMPARE_NEAR(layerNamed<Bars>(*weights, "A").bars.value(0).width(), view.run->fit->model->linear()->weights[0],
                     1e-4);
    }

    void aPinnedRidgeHasACircleBesideTheDiamond() {
        const View view = viewOf(
            {recipeOf(Example::Diabetes, {{"model.l2", 0.1}}), recipeOf(Example::Diabetes, {{"model.l1", 0.13}})});
        const FigurePtr figure = figureOf("landscape", view, {{"x", "glucose"}, {"y", "age"}, {"contours", "loss"}});
        const qsizetype age = view.run->fit->encoder.termNames().indexOf("age");
        const std::vector<double>& ridge = view.pins[0].run->fit->model->linear()->weights;
        const std::vector<double>& lasso = view.run->fit->model->linear()->weights;
        QCOMPARE(lasso[age], 0.0);
        std::vector<Line> outlines = layersOf<Line>(*figure);
        std::erase_if(outlines,
                      [](const Line& line) { return line.stroke != Stroke::Dashed || line.points.isEmpty(); });
        QCOMPARE(outlines.size(), 2U);
        for (const QPointF& point : outlines[0].points)
            QCOMPARE(std::hypot(point.x(), point.y()), std::hypot(ridge[1], ridge[age]));
        for (const QPointF& point : outlines[1].points)
            QCOMPARE(point.manhattanLength(), lasso[1]);
        QCOMPARE(layersOf<Dots>(*figureOf("weights", view)).front().points.size(), std::ranges::count(lasso, 0.0));
    }

    void aPinKeepsItsBoundaryWhenRowsChange() {
        const Recipe pinned = recipeOf(Example::Clouds);
        Recipe painted = pinned;
        painted.data.edits[1000] = {.cells = {{"x", "1"}, {"y", "12"}, {"class", "1"}}, .added = true};
        const QList<QLineF> own = layersOf<Segments>(*figureOf("boundary", viewOf({pinned}))).back().segments;
        const View view = viewOf({pinned, painted});
        QCOMPARE(layerNamed<Segments>(*figureOf("boundary", view), "A").segments, own);
        QVERIFY(figureOf("roc", view)->note.contains("Not shown"));
        QVERIFY(!layerNamed<Segments>(
                     *figureOf("boundary", viewOf({pinned, recipeOf(Example::Clouds, {{"data.seed", 2}})})), "A")
                     .segments.isEmpty());
        QVERIFY(figureOf("boundary", viewOf({pinned, recipeOf(Example::Clouds, {{"label.positive", "0"}})}))
                    ->note.contains("Not shown"));
    }

    void degreeTwoFitsXor() {
        QVERIFY(viewOf(Example::Xor, {{"features.degree", 2}}).run->test->metricAt(Metric::Accuracy, 0.5) > 0.8);
    }

    void overfittingIsOfferedAPenalty() {
        const auto remedyOf = [](const Recipe& recipe) {
            return viewOf({recipe}).run->warnings.back().remedy.value().key;
        };
        QCOMPARE(remedyOf(recipeOf(Example::Moons, {{"data.rows", 40}, {"features.degree", 6}, {"model.l2", 0}})),
                 "model.l2");
        QCOMPARE(remedyOf(recipeOf("a,y\n1,0\n2,0\n3,1\n4,1\n", {{"validation.kind", "none"}, {"model.l2", 0}})),
                 "model.firth");
    }
};

CUTPOINT_SUITE(TeachingFiguresTest)

} // namespace cutpoint::test

#include "teaching_figures_test.moc"
