#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

#include <set>

namespace cutpoint::test {

class ModelTest : public QObject {
    Q_OBJECT

    /// The odds are 1 to 3 at a dose of 0 and 3 to 1 at a dose of 10.
    static View doses() {
        return viewOf({recipeOf("dose,ill\n0,0\n0,0\n0,0\n0,1\n10,1\n10,1\n10,1\n10,0\n",
                                {{"model.l2", 0}, {"validation.kind", "none"}})});
    }

private Q_SLOTS:
    void coefficientsAreInTheFilesUnits() {
        const View view = doses();
        const Sheet sheet = numbersOf(*figureOf("coefficients", view), {});
        COMPARE_NEAR(*cellOf(sheet, "dose", "Estimate").number, std::log(9) / 10, 1e-5);
        COMPARE_NEAR(*cellOf(sheet, "dose", "SE").number, std::sqrt(8.0 / 3) / 10, 1e-5);
        QCOMPARE(cellOf(sheet, "dose", "Odds ratio").text, "1.25 (0.90 to 1.72)");
        COMPARE_NEAR(*cellOf(sheet, "dose", "2.5%").number, std::exp((std::log(9) - z95 * std::sqrt(8.0 / 3)) / 10),
                     1e-5);
        QVERIFY(figureOf("coefficients", view)->note.startsWith("8 rows, 4 events"));
        QCOMPARE(figureOf("sigmoid", view)->note, "z = −1.1 + 0.22 × dose");
        COMPARE_NEAR(*cellOf(numbersOf(*figureOf("odds", view), {}), "dose", "Adjusted OR (95% CI)").number,
                     std::pow(9, 0.1), 1e-5);
    }

    void separationOffersFirth() {
        const View view = viewOf({recipeOf("a,y\n1.5,0\n2,0\n3,1\n4,1\n", {{"validation.kind", "none"}})});
        QCOMPARE(figureOf("coefficients", view)->remedy->key, "model.firth");
        QVERIFY(!numbersOf(*figureOf("coefficients", view), {}).headers.contains("p"));
        QVERIFY(!figureOf("odds", view)->message.isEmpty());
    }

    void aRowsExplanationEndsInItsProbability() {
        View view = doses();
        for (const auto& [row, effect, end] : {std::tuple(Row{0}, -std::log(3), "probability 0.250"),
                                               std::tuple(Row{5}, std::log(3), "probability 0.750")}) {
            view.row = row;
            const FigurePtr figure = figureOf("row", view);
            QVERIFY(figure->overlay({}).caption.contains(QString("Row %1 ").arg(row + 1)));
            QVERIFY(figure->overlay({}).caption.endsWith(end));
            COMPARE_NEAR(*cellOf(numbersOf(*figure, {}), "Bar", "Change in log-odds").number, effect, 1e-4);
        }
    }

    void aColumnsEffectIsTheMeanOfItsRowsCurves() {
        // The odds are 1/3 and 3 by dose in one ward, and 1 and 9 in the other.
        const QByteArray ward = QByteArray("0,a,0\n10,a,1\n").repeated(3) + "0,a,1\n10,a,0\n";
        const QByteArray other =
            QByteArray("0,b,0\n0,b,1\n").repeated(3) + QByteArray("10,b,1\n").repeated(9) + "10,b,0\n";
        const View view =
            viewOf({recipeOf("dose,ward,ill\n" + ward + other, {{"validation.kind", "none"}, {"model.l2", 0}})});
        const Line byDose = layerNamed<Line>(*figureOf("effect", view, {{"x", "dose"}}), "Mean");
        COMPARE_NEAR(byDose.points.front().y(), (8 * 0.25 + 16 * 0.5) / 24, 1e-4);
        COMPARE_NEAR(byDose.points.back().y(), (8 * 0.75 + 16 * 0.9) / 24, 1e-4);
        const FigurePtr byWard = figureOf("effect", view, {{"x", "ward"}});
        COMPARE_NEAR(layerNamed<Line>(*byWard, "Mean").points.at(byWard->x.categories.indexOf("a")).y(),
                     (10 * 0.25 + 14 * 0.75) / 24, 1e-4);
    }

    void aChangedValueCrossesTheThreshold() {
        View view = doses();
        view.row = 0;
        const FigurePtr plain = figureOf("what-if", view);
        // The call changes half way along the track of the dose, and later at a higher threshold.
        const auto crossing = [&](double threshold) {
            return layersOf<Bars>(*plain, {threshold}).back().bars.back().left();
        };
        COMPARE_NEAR(crossing(0.5), 0.5, 1e-4);
        COMPARE_NEAR(crossing(0.7), 0.5 + std::log(7.0 / 3) / std::log(9), 1e-4);

        const auto [key, value] = std::get<SetOption>(plain->respond(Drag{{1.2, 5}, {0, 0}}, {}));
        const auto caption = [&view, options = Options{{key, value}}] {
            return figureOf("what-if", view, options)->overlay({}).caption;
        };
        QVERIFY2(caption().contains("0.250 → 0.750, now"), qPrintable(caption()));
        const Sheet numbers = numbersOf(*figureOf("what-if", view, {{key, value}}), {});
        QCOMPARE(cellOf(numbers, "dose", "As it is").number, 0.0);
        QCOMPARE(cellOf(numbers, "dose", "What if").number, 10.0);
        COMPARE_NEAR(cellOf(numbers, "Probability", "What if").number.value(), 0.75, 1e-4);
        QCOMPARE(cellOf(numbers, "Decision", "What if").text, "called 1");
        view.row = 1;
        QVERIFY(!caption().contains("→"));
    }

    void explanationsTakeManyClasses() {
        View view = viewOf(Example::Iris, {{"model.kind", "bayes"}});
        const QStringList classes = view.run->data->label.classNames();
        const FigurePtr effect = figureOf("effect", view);
        double sum = 0;
        for (const QString& name : classes)
            sum += layerNamed<Line>(*effect, name).points.at(7).y();
        COMPARE_NEAR(sum, 1, 1e-6);

        // A row is called its likeliest class, also where that is not the one in focus.
        const ScoredRows& rows = *view.run->test;
        for (const std::size_t position : {std::size_t{0}, rows.rows.size() / 2, rows.rows.size() - 1}) {
            view.row = rows.rows[position];
            const QString& called = classes[rows.calls->calls()[position].at(0)];
            QVERIFY(figureOf("what-if", view)->overlay({}).caption.contains("called " + called));
        }
        const QJsonObject three{{"data.classes", 3}, {"data.rows", 90}};
        const FigurePtr tiles = figureOf("boundaries", viewOf(Example::Clouds, three));
        const std::vector<Ink> inks = layersOf<Shading>(*tiles).at(0).inks;
        QCOMPARE(std::set(inks.begin(), inks.end()).size(), 3U);
    }

    void weightsOfPixelsAreAPicture() {
        const View view = viewOf(Example::Digits, {{"label.positive", 5}});
        const Shading image = layersOf<Shading>(*figureOf("weights", view)).at(0);
        QCOMPARE(image.size, QSize(28, 28));
        const std::vector<double>& weights = view.run->fit->model->linear()->weights;
        const auto lowest = std::ranges::min_element(weights) - weights.begin();
        const int pixel = view.run->fit->encoder.terms[lowest].name.section('_', 1).toInt() - 1;
        QCOMPARE(image.values[(27 - pixel / 28) * 28 + pixel % 28], -1.0F);
        QVERIFY(figureOf("boundary", view)->note.startsWith("Projection"));
        QVERIFY(std::get<RowList>(figureOf("gallery", view)->overlay({}).content).asPictures);
    }

    void importanceRanksTheFeatures() {
        QCOMPARE(figureOf("importance", viewOf(Example::Diabetes))->y.categories.back(), "glucose");
    }

    void columnsAreRawOrScaled() {
        const View view = doses();
        QCOMPARE(cellOf(numbersOf(*figureOf("columns", view), {}), "dose", "Range").text, "0 to 10");
        const Sheet scaled = numbersOf(*figureOf("columns", view, {{"values", "scaled"}}), {});
        QCOMPARE(cellOf(scaled, "dose", "Range").text, "-1 to 1");
        QCOMPARE(cellOf(scaled, "dose", "Histogram").histogram.front(), 1.0F);
    }

    void rowsFollowOnlyASelectionOfTheirOwnTable() {
        const View view = doses();
        const FigurePtr figure = figureOf("data", view);
        QCOMPARE(numbersOf(*figure, {.selection = std::make_shared<Selection>(view.table, Rows{7, 3})}).rows.size(), 2);
        QCOMPARE(numbersOf(*figure, {.selection = std::make_shared<Selection>(doses().table, Rows{7, 3})}).rows.size(),
                 8);
    }
};

CUTPOINT_SUITE(ModelTest)

} // namespace cutpoint::test

#include "model_test.moc"
