#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class ClassWeightsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableHasACellForEachTermAndClass() {
        const View view = viewOf(Example::Iris, {{"model.l1", 0.02}});
        const FigurePtr figure = figureOf("weights", view);
        QCOMPARE(figure->x.categories, (QStringList{"setosa", "versicolor", "virginica"}));
        const std::vector<Box> cells = layersOf<Boxes>(*figure).front().boxes;
        QCOMPARE(cells.size(), 12U);
        for (std::size_t cell = 0; cell < cells.size(); ++cell)
            QCOMPARE(*cells[cell].number, view.run->fit->model->linearByClass()[cell % 3].weights[cell / 3]);
        QVERIFY(figure->note.contains("exactly zero"));
    }

    /// From scikit-learn 1.9: LogisticRegression on the z-scores, with the weight divided by the column's deviation.
    void coefficientsAreInTheFilesUnits() {
        const View view = viewOf(Example::Iris, {{"model.l2", 0.01}, {"validation.kind", "none"}});
        const Sheet sheet = numbersOf(*figureOf("coefficients", view), {});
        QCOMPARE(sheet.rows.size(), 5);
        COMPARE_NEAR(*cellOf(sheet, "sepal_length", "versicolor").number, 0.5953, 3e-3);
    }

    void eachDigitHasAPicture() {
        const FigurePtr figure =
            figureOf("weights", viewOf(Example::Digits, {{"model.l2", 0.1}, {"solver.epochs", 2}}));
        const std::vector<Shading> pictures = layersOf<Shading>(*figure);
        QCOMPARE(pictures.size(), 10U);
        // Ink in the very middle speaks against a 0 and for a 1.
        constexpr std::size_t middle = 13 * 28 + 14;
        QVERIFY(pictures[0].values[middle] < 0 && pictures[1].values[middle] > 0);
    }
};

CUTPOINT_SUITE(ClassWeightsTest)

} // namespace cutpoint::test

#include "class_weights_test.moc"
