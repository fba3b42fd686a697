#include "core/model/file_units.h"
#include "core/pipeline/pipeline.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

namespace cutpoint::test {

class BoundaryTest : public QObject {
    Q_OBJECT

    /// The view as the window has it: with the table, whether or not anything could be trained.
    static View attempt(const Recipe& recipe) {
        View view{.recipe = recipe};
        try {
            view.run = Pipeline().run(recipe, Job(), {.onTable = [&](const TablePtr& table) { view.table = table; }});
        } catch (const InputError&) {
            view.run = nullptr;
        }
        return view;
    }

    static View brushed(const View& view, Brush::Tool tool, QPointF at, std::optional<Row> row = {}) {
        Recipe recipe = view.recipe;
        const Action action = figureOf("boundary", view)->respond(Brush{tool, at, {0.01, 0.01}, row}, {});
        std::get<Paint>(action).applyTo(recipe.data);
        return attempt(recipe);
    }

    static Cloud cloudOf(const View& view) { return layersOf<Cloud>(*figureOf("boundary", view)).back(); }

private Q_SLOTS:
    void aSlowModelGivesAFirstLook() {
        struct Slow : Model {
            explicit Slow(ModelPtr model) : quick(std::move(model)) {}
            ScoreMatrix score(const DesignMatrix& x, const Job& job) const override { return quick->score(x, job); }
            ScoreScale scale() const override { return quick->scale(); }
            QJsonObject save() const override { return quick->save(); }
            double costPerRow() const override { return 1e9; }
            ModelPtr quick;
        };
        const auto stagesOf = [](const QString& id, const View& view) {
            std::vector<FigurePtr> stages;
            const FigurePtr last = buildFigure({id}, view, Job(), [&](const FigurePtr& one) { stages.push_back(one); });
            stages.push_back(last);
            return stages;
        };
        View view = viewOf(Example::Students);
        QCOMPARE(stagesOf("boundary", view).size(), 1);
        QCOMPARE(stagesOf("row", view).size(), 1);

        Fit fit = *view.run->fit;
        fit.model = std::make_shared<Slow>(fit.model);
        Run run = *view.run;
        run.fit = std::make_shared<Fit>(fit);
        view.run = std::make_shared<Run>(run);
        const std::vector<FigurePtr> boundaries = stagesOf("boundary", view);
        QCOMPARE(boundaries.size(), 2);
        QVERIFY(boundaries[0]->note.contains("first look") && !boundaries[1]->note.contains("first look"));
        const auto pieces = [](const FigurePtr& one) { return layersOf<Segments>(*one, {0.5}).back().segments.size(); };
        QVERIFY(pieces(boundaries[0]) > 0 && pieces(boundaries[1]) > 2 * pieces(boundaries[0]));
        const std::vector<FigurePtr> rows = stagesOf("row", view);
        QCOMPARE(rows.size(), 2);
        QVERIFY(rows[1]->overlay({}).caption.endsWith(rows[0]->message.section(". Working", 0, 0)));
    }

    void contourLiesAtTheThresholdInTheFilesUnits() {
        const View view = viewOf(Example::Diabetes);
        const Encoder& encoder = view.run->fit->encoder;
        const LinearModel model = inFileUnits(encoder, *view.run->fit->model->linear());
        const FigurePtr figure =
            figureOf("boundary", view, {{"x", encoder.inputs[1].column}, {"y", encoder.inputs[5].column}});
        QVERIFY(figure->note.contains("6 other features at their medians"));
        const QList<QLineF> contour = layersOf<Segments>(*figure, {0.3}).back().segments;
        QVERIFY(contour.size() > 20);
        for (const QLineF& segment : contour) {
            double margin = model.intercept;
            for (std::size_t j = 0; j < model.weights.size(); ++j)
                margin += model.weights[j] * (j == 1 ? segment.x1() : j == 5 ? segment.y1() : encoder.inputs[j].median);
            COMPARE_NEAR(margin, std::log(0.3 / 0.7), 1e-4);
        }
    }

    void shadingTakesTheSideOfTheThreshold() {
        for (const char* kind : {"logistic", "svm"}) {
            const FigurePtr figure = figureOf("boundary", viewOf(Example::Diabetes, {{"model.kind", kind}}));
            const auto positiveCells = [&](double threshold) {
                return std::ranges::count_if(layersOf<Shading>(*figure, {threshold}).back().values,
                                             [](float strength) { return strength > 0; });
            };
            QVERIFY(positiveCells(0.1) > positiveCells(0.5) && positiveCells(0.5) > positiveCells(0.7));
        }
    }

    void opensOnTheMostTellingFeatures() {
        QCOMPARE(figureOf("boundary", viewOf(Example::Diabetes))->x.title, "glucose");
    }

    void projectionPutsEveryRowOnItsOwnSide() {
        const View view = viewOf(Example::Diabetes, {{"model.kind", "forest"}, {"model.trees", 10}});
        const FigurePtr figure = figureOf("boundary", view, {{"view", "projection"}});
        const double line = layersOf<Segments>(*figure, {0.425}).back().segments.front().x1();
        const auto points = layersOf<Cloud>(*figure).back().points;
        const Confusion counts = view.run->test->thresholds.at(0.425);
        QCOMPARE(std::ranges::count_if(*points, [&](QPointF point) { return point.x() >= line; }),
                 counts.tp + counts.fp);
    }

    void knownRowsGiveNoModelAway() {
        const View view = viewOf(Example::Students);
        const FigurePtr figure = figureOf("boundary", view, {{"rows", "known"}});
        QVERIFY(layersOf<Shading>(*figure).empty() && layersOf<Segments>(*figure).empty());
        const std::vector<Cloud> clouds = layersOf<Cloud>(*figure);
        QVERIFY(clouds.at(0).rows == view.run->train && clouds.at(0).colouring == Cloud::Colouring::ByClass);
        QVERIFY(clouds.at(1).rows == view.run->test && clouds.at(1).colouring == Cloud::Colouring::Unknown);
    }

    void lassoSelectsTheRowsInside() {
        const View view = viewOf(Example::Moons);
        const Lasso triangle{{{-9, -9}, {9, -9}, {9, 9}}};
        Rows selected = std::get<Selection>(figureOf("boundary", view)->respond(triangle, {})).rows;
        std::ranges::sort(selected);
        Rows wanted = view.run->test->rows;
        std::erase_if(wanted,
                      [&](Row row) { return view.table->column("y").value(row) > view.table->column("x").value(row); });
        QVERIFY(!wanted.empty());
        QCOMPARE(selected, wanted);
    }

    void outlierDoesNotSqueezeThePlot() {
        QByteArray csv = "a,y\n1e12,1\n";
        for (int row = 0; row < 100; ++row)
            csv += QByteArray::number(row * 0.5) + (row % 3 ? ",0\n" : ",1\n");
        const FigurePtr figure = figureOf("boundary", viewOf({recipeOf(csv, {{"validation.kind", "none"}})}));
        QVERIFY(figure->x.max < 60 && figure->y.format == Axis::Format::Hidden);
        QVERIFY(figure->note.contains("1 off the plot"));
    }

    void testFileLevelsAreMatchedByName() {
        Recipe recipe = recipeOf("city,y\nBath,0\nBath,1\nOslo,1\nOslo,0\nOslo,1\n");
        recipe.validation = {.kind = ValidationKind::TestFile,
                             .data = {.file = "test.csv", .embedded = "city,y\nOslo,1\nAyr,0\n"}};
        const Cloud cloud = cloudOf(viewOf({recipe}));
        QCOMPARE(std::round(cloud.points->at(0).x()), 1.0);
        QVERIFY(std::isnan(cloud.points->at(1).x()));
    }

    void emptyCanvasCanBePainted() {
        View view = attempt(recipeOf(Example::Canvas));
        const FigurePtr empty = figureOf("boundary", view);
        QVERIFY(!view.run && empty->paintable);
        view = brushed(view, Brush::Tool::AddPositive, {1, 2});
        QVERIFY(!view.run);
        QCOMPARE(*cloudOf(view).points, (std::vector<QPointF>{{1, 2}}));
        view = brushed(view, Brush::Tool::AddNegative, {-1, -2});
        QVERIFY(view.run);
        QCOMPARE(cloudOf(view).rows->labels, (BinaryLabels{1, 0}));
        QCOMPARE(figureOf("boundary", view)->x, empty->x);
    }

    void anAddedRowGetsItsFormulas() {
        Recipe recipe = recipeOf(Example::Moons);
        recipe.data.computed = {{"sum", "x + y"}};
        const View view = attempt(recipe);
        const Options axes{{"x", "x"}, {"y", "y"}};
        std::get<Paint>(figureOf("boundary", view, axes)->respond(Brush{.at = {1, 0.5}}, {})).applyTo(recipe.data);
        QCOMPARE(attempt(recipe).table->column("sum").value(1000), 1.5);
    }

    void quickStrokesAddARowEach() {
        const View view = viewOf(Example::Moons);
        DataSource source = view.recipe.data;
        const FigurePtr figure = figureOf("boundary", view);
        for (const double x : {0.1, 0.2})
            std::get<Paint>(figure->respond(Brush{.at = {x, 0}}, {})).applyTo(source);
        QCOMPARE(source.edits[1000].cells.value("x"), "0.1");
        QCOMPARE(source.edits[1001].cells.value("x"), "0.2");
    }

    void brushFindsItsRowAfterOthersAreErased() {
        View view = attempt(
            recipeOf("a,b,y\n0,0,0\n1,3,1\n2,1,0\n4,4,1\n9,2,1\n", {{"validation.kind", "none"}, {"model.l2", 1}}));
        const Axis before = figureOf("boundary", view)->x;
        view = brushed(view, Brush::Tool::Erase, {9, 2});
        view = brushed(view, Brush::Tool::Erase, {0, 0});
        view = brushed(view, Brush::Tool::Relabel, {4, 4});
        view = brushed(view, Brush::Tool::Move, {2, 1});
        view = brushed(view, Brush::Tool::Move, {5, 0.5}, 2);
        QCOMPARE(*cloudOf(view).points, (std::vector<QPointF>{{1, 3}, {5, 0.5}, {4, 4}}));
        QCOMPARE(cloudOf(view).rows->labels, (BinaryLabels{1, 0, 0}));
        QCOMPARE(figureOf("boundary", view)->x, before);
        QCOMPARE(figureOf("boundary", view)->respond(Brush{Brush::Tool::Erase, {7, 3}, {0.1, 0.1}}, {}).index(), 0U);
    }

    void paintedRowIsSeenOnEitherSideOfTheSplit() {
        View view = brushed(viewOf(Example::Diabetes), Brush::Tool::AddPositive, {100.5, 30.5});
        for (const Subset subset : {Subset::Train, Subset::Test}) {
            view.subset = subset;
            std::size_t seen = 0;
            for (const Cloud& cloud : layersOf<Cloud>(*figureOf("boundary", view)))
                seen += std::ranges::count(*cloud.points, QPointF(100.5, 30.5));
            QCOMPARE(seen, 1U);
        }
    }
};

CUTPOINT_SUITE(BoundaryTest)

} // namespace cutpoint::test

#include "boundary_test.moc"
