#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

namespace cutpoint::test {

class ModelTest : public QObject {
    Q_OBJECT

    /// The odds are 1 to 3 at a dose of 0 and 3 to 1 at a dose of 10.
    static View doses() {
        return viewOf(
            {recipeOf("dose,ill\n0,0\n0,0\n0,0\n0,1\n10,1\n10,1\n10,1\n10,0\n", {{"validation.kind", "none"}})});
    }

private Q_SLOTS:
    void coefficientsAreInTheFilesUnits() {
        const View view = doses();
        const Sheet sheet = numbersOf(*figureOf("coefficients", view), {});
        COMPARE_NEAR(*cellOf(sheet, "dose", "Estimate").number, std::log(9) / 10, 1e-5);
        COMPARE_NEAR(*cellOf(sheet, "dose", "SE").number, std::sqrt(8.0 / 3) / 10, 1e-5);
        QCOMPARE(figureOf("sigmoid", view)->note, "z = −1.1 + 0.22 × dose");
        COMPARE_NEAR(*cellOf(numbersOf(*figureOf("odds", view), {}), "Point", "Odds ratio").number, std::pow(9, 0.1),
                     1e-5);
    }

    void separationOffersFirth() {
        const View view = viewOf({recipeOf("a,y\n1.5,0\n2,0\n3,1\n4,1\n", {{"validation.kind", "none"}})});
        QCOMPARE(figureOf("coefficients", view)->remedy->key, "model.firth");
        QVERIFY(!numbersOf(*figureOf("coefficients", view), {}).headers.contains("p"));
        QVERIFY(!figureOf("odds", view)->message.isEmpty());
    }

    void rowFollowsTheSelection() {
        const View view = doses();
        const FigurePtr figure = figureOf("row", view);
        for (const auto& [row, effect] : {std::pair(Row{0}, -std::log(3)), std::pair(Row{5}, std::log(3))}) {
            const Cursor cursor{.selection = std::make_shared<Selection>(view.table, Rows{row})};
            QVERIFY(figure->overlay(cursor).caption.startsWith(QString("Row %1 ").arg(row + 1)));
            COMPARE_NEAR(*cellOf(numbersOf(*figure, cursor), "Bar", "Change in log-odds").number, effect, 1e-4);
        }
    }

    void weightsOfPixelsAreAPicture() {
        const View view = viewOf(Example::Digits);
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
