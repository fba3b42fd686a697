#include "core/base/random.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/explore/kinds.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

/// The expected values are from R 4.2 and pROC.
class ExploreTest : public QObject {
    Q_OBJECT

    static View patients(const QString& label = "ill") {
        return viewOf({{.data = {.file = input("markers.csv")}, .label = {.column = label}}});
    }

    static Sheet numbers(const QString& id, const View& view, const Options& options = {}) {
        return numbersOf(*figureOf(id, view, options), {});
    }

private Q_SLOTS:
    void tableOneOfTwoClasses() {
        const Sheet table = numbers("characteristics", patients());
        QCOMPARE(cellOf(table, "n", "ill: 1").text, "40");
        QCOMPARE(cellOf(table, "age, mean (SD)", "ill: 1").text, "63.0 (10.2)");
        COMPARE_NEAR(*cellOf(table, "age, mean (SD)", "p").number, 3.29205684422e-06, 1e-14);
        COMPARE_NEAR(*cellOf(table, "age, mean (SD)", "SMD").number, 0.951707026191, 1e-10);
        QCOMPARE(cellOf(table, "crp, median (IQR)", "ill: 1").text, "10.5 (7.7 to 19.1)");
        QCOMPARE(cellOf(table, "crp, median (IQR)", "Missing").text, "6");
        COMPARE_NEAR(*cellOf(table, "crp, median (IQR)", "p").number, 1.34374678383e-10, 1e-18);
        QCOMPARE(cellOf(table, "  male", "ill: 1").text, "23 (57.5)");
        QCOMPARE(cellOf(table, "  male", "All").text, "65 (54.2)");
        COMPARE_NEAR(*cellOf(table, "sex, n (%)", "p").number, 0.746032567467, 1e-10);
        COMPARE_NEAR(*cellOf(table, "sex, n (%)", "SMD").number, 0.100630921085, 1e-10);
        COMPARE_NEAR(*cellOf(table, "site, n (%) †", "p").number, 0.478427438414, 1e-10);
        COMPARE_NEAR(*cellOf(table, "site, n (%) †", "SMD").number, 0.314899364520, 1e-10);
    }

    void tableOneTakesItsColumnsAndSummariesAsGiven() {
        const Sheet means = numbers("characteristics", patients(), {{"columns", "crp,age"}, {"numbers", "mean"}});
        QCOMPARE(means.rows.size(), 3);
        QCOMPARE(means.rows[1][0].text, "crp, mean (SD)");
        COMPARE_NEAR(*cellOf(means, "crp, mean (SD)", "p").number, 5.38095425412e-05, 1e-13);
        const Sheet medians = numbers("characteristics", patients(), {{"numbers", "median"}});
        COMPARE_NEAR(*cellOf(medians, "age, median (IQR)", "p").number, 6.49433175021e-06, 1e-14);
    }

    void tableOneOfThreeClasses() {
        const Sheet table = numbers("characteristics", patients("stage"));
        COMPARE_NEAR(*cellOf(table, "age, mean (SD)", "p").number, 0.548205163807, 1e-10);
        COMPARE_NEAR(*cellOf(table, "age, mean (SD)", "SMD").number, 0.151486109549, 1e-10);
        COMPARE_NEAR(*cellOf(table, "crp, median (IQR)", "p").number, 0.218804843963, 1e-10);
        COMPARE_NEAR(*cellOf(table, "sex, n (%)", "p").number, 0.459721442259, 1e-10);
        COMPARE_NEAR(*cellOf(table, "site, n (%) ‡", "p").number, 0.987664367248, 1e-9);
    }

    void columnsAreRankedByTheirOwnAuc() {
        const FigurePtr figure = figureOf("associations", patients());
        const Sheet table = numbersOf(*figure, {});
        QCOMPARE(table.rows[0][0].text, "crp");
        COMPARE_NEAR(*cellOf(table, "crp", "AUC").number, 0.865540540541, 1e-10);
        COMPARE_NEAR(*cellOf(table, "hb", "AUC").number, 0.691883116883, 1e-10);
        COMPARE_NEAR(*cellOf(table, "sex", "AUC").number, (23.0 / 40 + 38.0 / 80) / 2, 1e-10);
        QCOMPARE(cellOf(table, "hb", "Sign of ill: 1").text, "low");
        QCOMPARE(cellOf(table, "swab", "Sign of ill: 1").text, "detected");
        QCOMPARE(std::get<SetOption>(figure->respond(SheetRow{1}, {})).value, table.rows[1][0].text);
    }

    /// Each of 300 patients has two visits with one outcome. On its own rows, the street would have an AUC near 0.9.
    void manyLevelsAreNoAdvantage() {
        Random random(1);
        QByteArray csv = "patient,street,grade,level,ill\n";
        for (int patient = 0; patient < 300; ++patient) {
            const int ill = patient % 2;
            const QString line = QString("P%1,road %2,%3,%4,%5\n")
                                     .arg(patient)
                                     .arg(random.below(100))
                                     .arg(QChar('a' + ill + static_cast<int>(random.below(2))))
                                     .arg(random.normal(0.7 * ill))
                                     .arg(ill);
            csv += line.toUtf8().repeated(2);
        }
        const QJsonObject settings{
            {"label.column", "ill"}, {"validation.group", "patient"}, {"model.kind", "baseline"}};
        const Sheet table = numbers("associations", viewOf({recipeOf(csv, settings)}));
        COMPARE_NEAR(*cellOf(table, "street", "AUC").number, 0.5, 0.07);
        COMPARE_NEAR(*cellOf(table, "grade", "AUC").number, 0.875, 0.04);
        QCOMPARE(table.rows.back()[0].text, "street");
    }

    /// Grade b is in half the rows of each class, and a and c in one class each: 7 of 8 pairs are in order.
    void fewGroupsStillGiveAnAuc() {
        for (const bool oneClassEach : {false, true})
            for (int sites = 2; sites <= 8; ++sites) {
                QByteArray csv = "site,grade,ill\n";
                for (int row = 0; row < 12 * sites; ++row) {
                    const int ill = (oneClassEach ? row / 12 : row / 2) % 2;
                    csv += QString("S%1,%2,%3\n").arg(row / 12).arg(QChar('a' + ill + row % 2)).arg(ill).toUtf8();
                }
                const View view = viewOf({recipeOf(csv, {{"label.column", "ill"},
                                                         {"validation.kind", "none"},
                                                         {"validation.group", "site"},
                                                         {"model.kind", "baseline"}})});
                COMPARE_NEAR(exploration(view)->of("grade").strength(), 0.875, 0.06);
            }
    }

    void distributionsHoldEveryRow() {
        const View view = patients();
        double positives = 0;
        for (const auto& row : numbers("distribution", view, {{"column", "hb"}}).rows)
            positives += *row.back().number;
        QCOMPARE(positives, 40);
        const Sheet boxes = numbers("distribution", view, {{"shape", "boxes"}});
        QCOMPARE(*cellOf(boxes, "ill: 1", "Upper quartile").number, 19.125);
        QCOMPARE(cellOf(numbers("distribution", view, {{"column", "site"}}), "north", "ill: 0").text, "34");
    }

    void ratesHaveWilsonIntervals() {
        const Sheet rates = numbers("rates", patients(), {{"column", "sex"}});
        COMPARE_NEAR(*cellOf(rates, "male", "Rate").number, 23.0 / 65, 1e-12);
        COMPARE_NEAR(cellOf(rates, "male", "Rate").interval->low, 0.248754584643, 1e-10);
        QCOMPARE(cellOf(numbers("rates", patients()), "(missing)", "ill: 0").text, "6");
        QCOMPARE(cellOf(numbers("rates", patients("stage"), {{"column", "site"}}), "north", "II").text, "18");
    }

    void correlationsUseTheRowsThatAPairShares() {
        const Sheet pearson = numbers("correlations", patients(), {{"columns", "crp,hb"}});
        COMPARE_NEAR(*cellOf(pearson, "crp", "r").number, -0.2144175246411, 1e-10);
        COMPARE_NEAR(*cellOf(pearson, "crp", "p").number, 0.0231956489788, 1e-10);
        QCOMPARE(cellOf(pearson, "crp", "Rows").text, "112");
        QCOMPARE(numbers("correlations", patients(), {{"columns", "hb"}}).rows.size(), 2);
        const Sheet spearman = numbers("correlations", patients(), {{"columns", "crp,hb"}, {"method", "spearman"}});
        COMPARE_NEAR(*cellOf(spearman, "crp", "r").number, -0.2404022666806, 1e-10);
        COMPARE_NEAR(*cellOf(spearman, "crp", "p").number, 0.0106739360922, 1e-10);
    }

    void missingCellsByClass() {
        const Sheet table = numbers("missing", patients());
        QCOMPARE(table.rows.size(), 3);
        QCOMPARE(cellOf(table, "Any column", "Rows").text, "8");
        QCOMPARE(cellOf(table, "crp", "ill: 0").text, "7.5%");
        QCOMPARE(cellOf(table, "crp", "ill: 1").text, "0.0%");
    }

    void table1CallsAComputedColumnByItsName() {
        Recipe recipe = patients().run->recipe;
        recipe.data.computed = {{"ratio", "crp / hb"}};
        const Sheet table = numbers("characteristics", viewOf({recipe}), {{"columns", "ratio"}, {"numbers", "mean"}});
        QCOMPARE(table.rows.back().front().text, "ratio, mean (SD)");
    }

    void aRangeThatOverflowsHasNoHistogram() {
        const QString file = scratchFile("vast.csv", "a,y\n1,1\n2,0\n3,0\n1e308,0\n-1e308,0\n");
        const View view = viewOf({{.data = {.file = file}, .label = {.column = "y"}}});
        QVERIFY(figureOf("distribution", view)->message.contains("too large"));
    }

    void table1HasTheWholeWidthAndNoThresholdBar() {
        const std::vector<PanelState> panels = explorationPanels(patients());
        QCOMPARE(panels.size(), 4U);
        QCOMPARE(panels.back().figure, "characteristics");
        QVERIFY(findFigureKind("characteristics")->wide && showsNoModel(panels));
        QVERIFY(!showsNoModel({{"characteristics"}, {"roc"}}));
        QVERIFY(inspectionPanels(patients()) ==
                (std::vector<PanelState>{{"data", {{"rows", "all"}}}, {"columns"}, {"correlations"}, {"missing"}}));
    }

    void anotherLabelOfTheSameTableIsExploredAfresh() {
        View view = patients();
        view.run = nullptr;
        QCOMPARE(exploration(view), exploration(view));
        QCOMPARE(exploration(view)->classes.counts()[1], 40U);
        view.recipe.label.positive = {"0"};
        QCOMPARE(exploration(view)->classes.counts()[1], 80U);
    }

    void sparseCellsCountTheirZeros() {
        const Column sparse{"x", ColumnType::Number, std::make_shared<Cells>(SparseCells{{0, 2, 3}, {5, 7, -1}})};
        const std::vector<ValueTally> tallies = talliesByClass(sparse, Rows{0, 1, 3, 4}, ClassIds({0, 0, 1, 1}, 2));
        QCOMPARE(tallies[0].values, (std::vector<double>{0, 5}));
        QCOMPARE(tallies[1].values, (std::vector<double>{-1, 0}));
    }

    void aWideTableShowsItsStrongestColumns() {
        const View view = viewOf(Example::Digits, {{"model.kind", "baseline"}});
        QCOMPARE(figureOf("correlations", view)->y.categories.size(), 8);
        QVERIFY(figureOf("characteristics", view)->note.startsWith("The 100 strongest of 784"));
        QCOMPARE(figureOf("distribution", view)->y.categories.size(), view.run->data->label.classCount());
    }
};

CUTPOINT_SUITE(ExploreTest)

} // namespace cutpoint::test

#include "explore_test.moc"
