#include "core/figures/risk/forest_plot.h"
#include "core/metrics/goodness_of_fit.h"
#include "core/output/report_methods.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

/// The values are R's: `glm`, `drop1`, `anova`, `car::vif` of a linear model, `splines::ns` and `sandwich::vcovCL`.
class OddsFiguresTest : public QObject {
    Q_OBJECT

    static View visits(QJsonObject settings = {}) {
        QFile file(input("risk.csv"));
        if (!file.open(QIODevice::ReadOnly))
            throw InputError(file.errorString());
        settings["label.column"] = "ill";
        settings["features.columns"] = QJsonArray{"age", "sex", "ward", "smoker", "dose"};
        if (!settings.contains("validation.group"))
            settings["validation.group"] = "none";
        return viewOf({recipeOf(file.readAll(), settings)});
    }

    /// Some sites of five rows, and a last one of any size.
    static View sites(int last, int small = 40) {
        QByteArray csv = "site,x,ill\n";
        for (int row = 0; row < 5 * small + last; ++row)
            csv += QString("S%1,%2,%3\n")
                       .arg(std::min(row / 5, small))
                       .arg(row % 11)
                       .arg(int{row * row % 13 < row % 11})
                       .toUtf8();
        return viewOf({recipeOf(csv, {{"label.column", "ill"},
                                      {"label.positive", 1},
                                      {"validation.kind", "none"},
                                      {"validation.group", "site"}})});
    }

    static Sheet sheetOf(const QString& id, const View& view, const Options& options = {}) {
        return numbersOf(*figureOf(id, view, options), {});
    }
    static double numberOf(const Sheet& sheet, const QString& row, const QString& header) {
        return cellOf(sheet, row, header).number.value_or(NAN);
    }

    static inline const QJsonObject spline{{"age", 3}};
    static inline const QJsonArray ageBySex{QJsonValue(QJsonArray{"age", "sex"})};
    static inline const QString adjusted = "Adjusted OR (95% CI)";
    static inline const QString crude = "Crude OR (95% CI)";

private Q_SLOTS:
    void theTableReadsAsInAPaper() {
        const Sheet sheet = sheetOf("odds-table", visits({{"features.units", QJsonObject{{"age", 10}}}}));
        QStringList names;
        for (const auto& row : sheet.rows)
            names << row.front().text;
        QCOMPARE(names.join('|'), "age, per 10|sex|  f|  m|ward|  A|  B|  C|smoker|  0|  1|dose");
        QCOMPARE(cellOf(sheet, "age, per 10", adjusted).text, "1.43 (1.25 to 1.63)");
        QCOMPARE(cellOf(sheet, "  A", crude).text, "1 (reference)");
        QCOMPARE(cellOf(sheet, "  C", crude).text, "2.98 (1.76 to 5.05)");
        QCOMPARE(numberOf(sheet, "  C", "n"), 126);
        QCOMPARE(numberOf(sheet, "  C", "Events"), 75);
        COMPARE_NEAR(numberOf(sheet, "ward", "p"), 5.5517e-06, 1e-10);
    }

    void theForestPlotDrawsTheTablesRatios() {
        const View view = visits();
        const FigurePtr figure = figureOf("odds", view);
        const ForestPlot& plot = *figure->forestPlot;
        QCOMPARE(plot.sheet.headers[plot.drawn.at(0)], crude);
        QCOMPARE(plot.sheet.headers[plot.drawn.at(1)], adjusted);
        const Sheet::Cell ward = cellOf(plot.sheet, "  C", adjusted);
        COMPARE_NEAR(std::log(*ward.number), 1.3079830471, 1e-6);
        QVERIFY(figure->x.min < 0 && figure->x.max > std::log10(ward.interval->high));
        QVERIFY(!sheetOf("odds", view, {{"show", "adjusted"}}).headers.contains(crude));
    }

    void aLongForestPlotSaysWhatItLeavesOut() {
        QByteArray csv = "y";
        for (int column = 0; column < 49; ++column)
            csv += ",x" + QByteArray::number(column);
        Random random(1);
        for (int cell = 0; cell < 50 * 500; ++cell)
            csv +=
                cell % 50 == 0 ? (random.uniform() < 0.5 ? "\n0" : "\n1") : ',' + QByteArray::number(random.uniform());
        const View view = viewOf({recipeOf(csv, {{"label.column", "y"}})});
        const FigurePtr figure = figureOf("odds", view);
        QVERIFY2(figure->note.contains("44 of the 49 factors"), qPrintable(figure->note + figure->message));
        QCOMPARE(sheetOf("odds", view, {{"factors", "all"}}).rows.size(), 49);
    }

    /// a + b > 9 separates the classes, and neither column does so alone.
    void crudeRatiosOutliveSeparation() {
        QByteArray csv = "a,b,y";
        for (int a = 0; a < 10; ++a)
            for (int b = 0; b < 10; ++b)
                csv += QString("\n%1,%2,%3").arg(a).arg(b).arg(a + b > 9 ? 1 : 0).toUtf8();
        QJsonObject settings{{"label.column", "y"}, {"validation.group", "none"}};
        for (const QJsonObject& splines : {QJsonObject(), QJsonObject{{"b", 2}}}) {
            settings["features.splines"] = splines;
            const View view = viewOf({recipeOf(csv, settings)});
            for (const char* id : {"odds", "odds-table"}) {
                const FigurePtr figure = figureOf(id, view);
                QVERIFY(figure->note.contains("separated completely"));
                QCOMPARE(figure->remedy.value().key, "model.firth");
                const Sheet sheet = sheetOf(id, view);
                QVERIFY(!sheet.headers.contains(adjusted));
                COMPARE_NEAR(numberOf(sheet, "a", crude), 1.69202627, 1e-6);
            }
        }
    }

    /// Ward C is the whole of the north site.
    void aRedundantLevelHasItsCrudeRatio() {
        QByteArray csv = "site,ward,y\n";
        for (const auto& [cells, well, ill] : {std::tuple("south,A", 20, 10), {"south,B", 10, 10}, {"north,C", 5, 20}})
            csv += (cells + QByteArray(",0\n")).repeated(well) + (cells + QByteArray(",1\n")).repeated(ill);
        for (const bool firth : {false, true}) {
            const Sheet sheet = sheetOf(
                "odds-table",
                viewOf({recipeOf(csv, {{"label.column", "y"}, {"validation.group", "none"}, {"model.firth", firth}})}));
            // In a table of counts, Firth's estimate adds a half to each.
            const double half = firth ? 0.5 : 0;
            QCOMPARE(cellOf(sheet, "  C", adjusted).text, "redundant");
            COMPARE_NEAR(numberOf(sheet, "  C", crude), (20 + half) / (5 + half) * (20 + half) / (10 + half), 1e-4);
        }
    }

    void everyPanelNamesFirthsTests() {
        const View view = visits({{"model.firth", true}});
        QVERIFY(figureOf("odds", view)->note.contains("Firth's estimates"));
        QVERIFY(figureOf("odds", view)->note.contains("by likelihood ratio"));
        for (const char* id : {"odds-curve", "factor-tests"})
            QVERIFY2(figureOf(id, view)->note.contains("Penalised likelihood-ratio test"), id);
    }

    /// The expected values are from R's `optim` on the penalised likelihood.
    void aSeparatingFactorIsTestedByFirthsLikelihood() {
        const Experiment plain{{.data = {.file = input("zerocell.csv")}, .label = {.column = "sick"}}};
        const View view = viewOf({edited(plain, "model.firth", true).recipe});
        const Sheet tests = numbersOf(*figureOf("factor-tests", view), {});
        COMPARE_NEAR(*cellOf(tests, "ward", "χ²").number, 1.54033, 1e-3);
        COMPARE_NEAR(*cellOf(tests, "age", "χ²").number, 7.06975, 1e-3);
    }

    void settingsAreDescribedWithTheirValues() {
        const Experiment experiment{
            visits({{"features.units", QJsonObject{{"dose", 5}}}, {"features.products", ageBySex}}).run->recipe};
        QCOMPARE(field("features.units").describe(experiment), "dose: 5");
        QCOMPARE(field("features.products").describe(experiment), "age × sex");
    }

    void wholeFactorsAreTestedAsByDrop1() {
        const Sheet sheet = sheetOf("factor-tests", visits());
        COMPARE_NEAR(numberOf(sheet, "ward", "χ²"), 24.20280574, 1e-5);
        QCOMPARE(numberOf(sheet, "ward", "df"), 2);
        COMPARE_NEAR(numberOf(sheet, "dose", "p"), 0.0099625, 1e-7);
        COMPARE_NEAR(numberOf(sheet, "ward", "VIF"), 1.01717444, 1e-6);
        COMPARE_NEAR(numberOf(sheetOf("coefficients", visits()), "ward=B", "VIF"), 1.38136571, 1e-6);
    }

    void aColumnIsTestedWithItsInteractions() {
        const QJsonArray products{QJsonArray{"age", "sex"}, QJsonArray{"ward", "smoker"}};
        const View view = visits({{"features.products", products}});
        const Sheet sheet = sheetOf("factor-tests", view);
        COMPARE_NEAR(numberOf(sheet, "ward × smoker", "χ²"), 0.26203598, 1e-5);
        COMPARE_NEAR(numberOf(sheet, "age", "χ²"), 32.3472733, 1e-5);
        QCOMPARE(numberOf(sheet, "age", "df"), 2);
        QVERIFY(figureOf("odds", view)->note.contains("age = 0, sex = f"));
    }

    void splinesAreTestedWholeAndAgainstALine() {
        Sheet sheet = sheetOf("factor-tests", visits({{"features.splines", spline}}));
        COMPARE_NEAR(numberOf(sheet, "age", "χ²"), 35.8795354, 1e-4);
        COMPARE_NEAR(numberOf(sheet, "  non-linearity", "χ²"), 5.80527634, 1e-4);
        sheet = sheetOf("factor-tests", visits({{"features.splines", spline}, {"features.products", ageBySex}}));
        COMPARE_NEAR(numberOf(sheet, "  non-linearity", "χ²"), 6.19993018, 1e-4);
        QCOMPARE(numberOf(sheet, "  non-linearity", "df"), 4);
    }

    void repeatedPatientsGetWaldsTests() {
        QJsonObject settings{{"features.splines", spline}, {"validation.group", "patient"}};
        Sheet sheet = sheetOf("factor-tests", visits(settings));
        COMPARE_NEAR(numberOf(sheet, "age", "χ²"), 27.2374838, 1e-3);
        COMPARE_NEAR(numberOf(sheet, "ward", "χ²"), 25.4157376, 1e-3);
        COMPARE_NEAR(numberOf(sheet, "  non-linearity", "χ²"), 5.06812716, 1e-3);
        settings["features.products"] = ageBySex;
        sheet = sheetOf("factor-tests", visits(settings));
        COMPARE_NEAR(numberOf(sheet, "  non-linearity", "χ²"), 6.15226037, 1e-3);
    }

    void fewGroupsArePointedOut() {
        QVERIFY(figureOf("odds", visits({{"validation.group", "ward"}}))->note.contains("3 groups, worth 2"));
        QVERIFY(!figureOf("odds", visits({{"validation.group", "patient"}}))->note.contains("worth"));
        QVERIFY(figureOf("odds", sites(5, 3))->note.contains("only 4 groups"));
    }

    void theBestModelGetsSplinesAndProducts() {
        const View view =
            visits({{"model.kind", "best"}, {"features.splines", spline}, {"features.products", ageBySex}});
        QVERIFY(view.run->fit->encoder.termNames().contains("ns(age)3*sex=m"));
    }

    void aSplineIsComparedWithItsMedian() {
        const View view = visits({{"features.splines", spline}});
        const Sheet curve = sheetOf("odds-curve", view);
        COMPARE_NEAR(numberOf(curve, "85", "Odds ratio"), 7.76562656, 1e-4);
        COMPARE_NEAR(numberOf(curve, "85", "2.5%"), 2.73627625, 1e-4);
        COMPARE_NEAR(numberOf(curve, "21", "97.5%"), 2.25583218, 1e-4);
        QCOMPARE(layersOf<Area>(*figureOf("odds-curve", view)).size(), 1U);

        const Sheet table = sheetOf("odds-table", view);
        QCOMPARE(cellOf(table, "  at 53", adjusted).text, "1 (reference)");
        COMPARE_NEAR(numberOf(table, "  at 77.1", adjusted), 4.35902893, 1e-4);
        COMPARE_NEAR(numberOf(table, "  at 77.1", crude), 3.98027376, 1e-4);
    }

    void eachLevelOfAnInteractionHasItsCurve() {
        const FigurePtr figure =
            figureOf("odds-curve", visits({{"features.splines", spline}, {"features.products", ageBySex}}));
        COMPARE_NEAR(std::pow(10, layerNamed<Line>(*figure, "sex = m").points.back().y()), 10.4113369, 1e-3);
        QCOMPARE(layersOf<Area>(*figure).size(), 2U);

        const QJsonArray bySmoker{QJsonValue(QJsonArray{"age", "smoker"})};
        const std::vector<Line> lines =
            layersOf<Line>(*figureOf("odds-curve", visits({{"features.products", bySmoker}})));
        QCOMPARE(lines.at(1).name, "smoker = 1");
        QVERIFY(std::abs(lines[0].points.back().y() - lines[1].points.back().y()) > 0.01);
    }

    void aColumnCrossedWithASplineIsReadAtItsMedian() {
        const FigurePtr figure =
            figureOf("odds", visits({{"features.splines", spline}, {"features.products", ageBySex}}));
        const Interval interval = cellOf(figure->forestPlot->sheet, "  m", adjusted).interval.value();
        COMPARE_NEAR(interval.low, 0.659075436, 1e-4);
        COMPARE_NEAR(interval.high, 2.866470326, 1e-4);
        QVERIFY(figure->note.contains("age = 53, sex = f"));
    }

    /// The 41 sites are worth 400² / (200² + 40 × 5²) = 3.9, which leaves 2 degrees of freedom.
    void aLargeGroupLeavesFewDegreesOfFreedom() {
        const View view = sites(200);
        const Sheet sheet = sheetOf("odds-table", view);
        for (const QString& header : {crude, adjusted})
            COMPARE_NEAR(cellOf(sheet, "x", header).interval.value().low, 1.1625771, 1e-5);
        COMPARE_NEAR(numberOf(sheet, "x", "p"), 0.011206294, 1e-7);
        COMPARE_NEAR(numberOf(sheetOf("model-fit", view), "Wald's χ²", "p"), 0.011206294, 1e-7);
        QVERIFY(figureOf("odds", view)->note.contains("41 groups, worth 3 of equal size"));
    }

    void aGroupWithMostOfTheRowsRulesNothingOut() {
        const View view = sites(800);
        const Sheet sheet = sheetOf("odds-table", view);
        QVERIFY2(cellOf(sheet, "x", adjusted).text.endsWith("(0 to ∞)"), qPrintable(cellOf(sheet, "x", adjusted).text));
        QCOMPARE(numberOf(sheet, "x", "p"), 1);
        QVERIFY(!cellOf(sheetOf("model-fit", view), "Wald's χ²", "p").number);
        QVERIFY(methodsParagraph(*view.run, {}).contains("no bounds"));
        const FigurePtr curve = figureOf("odds-curve", view);
        const double edge = layersOf<Area>(*curve).at(0).outline.back().y();
        QVERIFY(std::isfinite(edge) && edge > curve->y.max);
    }

    void theFitIsSummarised() {
        Sheet sheet = sheetOf("model-fit", visits());
        COMPARE_NEAR(numberOf(sheet, "Likelihood-ratio χ²", "Value"), 66.8841083, 1e-5);
        COMPARE_NEAR(numberOf(sheet, "Hosmer-Lemeshow χ²", "Value"), 9.53635363, 1e-4);
        COMPARE_NEAR(numberOf(sheet, "Hosmer-Lemeshow χ²", "p"), 0.299086009, 1e-5);
        COMPARE_NEAR(numberOf(sheet, "Largest VIF (age)", "Value"), 1.07323292, 1e-6);
        QVERIFY(std::abs(numberOf(sheet, "Calibration slope", "Value") - 1) > 0.01);
        // On its own rows, a fit is calibrated by construction.
        sheet = sheetOf("model-fit", visits({{"validation.kind", "none"}}));
        COMPARE_NEAR(numberOf(sheet, "Calibration slope", "Value"), 1, 1e-6);
        COMPARE_NEAR(numberOf(sheet, "Calibration intercept", "Value"), 0, 1e-6);
    }

    void calibrationIsARegressionOnTheLogOdds() {
        const TablePtr table = visits().table;
        std::vector<double> logOdds;
        BinaryLabels ill;
        for (const Row row : table->allRows()) {
            logOdds.push_back((table->column("age").value(row) - 50) / 15 + table->column("smoker").value(row));
            ill.push_back(table->column("ill").value(row) == 1);
        }
        const CalibrationTerm slope = calibrationSlope(logOdds, ill, {}, Job()).value();
        COMPARE_NEAR(slope.value, 0.512897020, 1e-8);
        COMPARE_NEAR(slope.interval->high, 0.512897020 + z95 * 0.0912241893, 1e-7);
        const CalibrationTerm intercept = calibrationIntercept(logOdds, ill, {}, Job()).value();
        COMPARE_NEAR(intercept.interval->low, -0.95106362 - z95 * 0.124292022, 1e-7);
        QVERIFY(!calibrationSlope(std::vector{1.0, 2.0}, BinaryLabels{0, 1}, {}, Job()));
    }

    void tiedProbabilitiesMakeFewerGroups() {
        View view = visits();
        view.recipe = view.run->recipe;
        view.recipe.features.columns = QStringList{"ward", "sex"};
        const Sheet sheet = sheetOf("model-fit", viewOf({view.recipe}));
        COMPARE_NEAR(numberOf(sheet, "Hosmer-Lemeshow χ²", "Value"), 1.04707749, 1e-5);
        QCOMPARE(cellOf(sheet, "Hosmer-Lemeshow χ²", "Value").text, "1.05 (3 df)");
    }

    /// A column with a spline has no plain term, and a product may begin with a category.
    void noFigureMindsSplinesOrProducts() {
        for (const Choice& model : field("model.kind").choices) {
            if (model.name == "scores" || model.name == "best")
                continue;
            const QJsonArray products{QJsonArray{"age", "sex"}, QJsonArray{"sex", "ward"}};
            const View plain = visits({{"model.kind", model.name}});
            const View view =
                visits({{"model.kind", model.name}, {"features.splines", spline}, {"features.products", products}});
            for (const FigureKind& kind : figureKinds())
                if (!kind.slow && kind.applies(view) && kind.id != "densities") // which has no curve for a spline
                    if (const QString message = figureOf(kind.id, view)->message; !message.isEmpty())
                        QCOMPARE(model.name + kind.id + message,
                                 model.name + kind.id + figureOf(kind.id, plain)->message);
        }
    }

    void theMethodsNameEveryChoice() {
        const View view = visits({{"features.splines", spline},
                                  {"features.products", ageBySex},
                                  {"features.units", QJsonObject{{"dose", 5}}}});
        const QString text = methodsParagraph(*view.run, {});
        for (const char* words :
             {"natural cubic spline with 3 degrees", "interaction of “age” and “sex”", "“dose” are for a rise of 5"})
            QVERIFY2(text.contains(words), words);
    }
};

CUTPOINT_SUITE(OddsFiguresTest)

} // namespace cutpoint::test

#include "odds_figures_test.moc"
