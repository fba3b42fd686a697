#include "core/figures/risk/forest_plot.h"
#include "tests/support/suite.h"
#include "ui/charts/render.h"

#include <QTest>

namespace cutpoint::test {

class ForestPlotTest : public QObject {
    Q_OBJECT

    /// As SVG, whose words can be searched.
    static QString drawn(int rows, QSizeF size) {
        ForestPlot plot{{.headers = {"Factor", "n", "Crude", "Adjusted", "p"}, .dispensable = {{"n"}, {"p"}}}, {2, 3}};
        const Sheet::Cell ratio{.text = "1.077 (1.048 to 1.107)", .number = 1.077, .interval = Interval{1.048, 1.107}};
        for (int row = 0; row < rows; ++row)
            plot.sheet.rows.append({{QString("<b>row%1;").arg(row)}, {"4,909"}, ratio, ratio, {"0.042"}});
        const auto figure = std::make_shared<const Figure>(Figure{.x = {"Odds ratio", -1, 1, Axis::Format::PowerOfTen},
                                                                  .forestPlot = std::make_shared<ForestPlot>(plot)});
        return renderFile({figure}, {}, {.size = size}, FileFormat::Svg);
    }

private Q_SLOTS:
    void everyNumberIsWrittenWhole() {
        const QString svg = drawn(12, {640, 440});
        QCOMPARE(svg.count("1.077 (1.048 to 1.107)"), 24);
        QCOMPARE(svg.count("4,909"), 12);
        QVERIFY(svg.contains("&lt;b&gt;row11;"));
    }

    void countsGiveWayBeforeRatios() {
        const QString svg = drawn(12, {420, 440});
        QCOMPARE(svg.count("1.077 (1.048 to 1.107)"), 24);
        QVERIFY(!svg.contains("4,909"));
    }

    void rowsThatDoNotFitAreCounted() {
        const QString svg = drawn(60, {640, 300});
        QVERIFY(svg.contains(QString(">%1 more lines").arg(60 - svg.count("&lt;b&gt;row"))));
    }
};

CUTPOINT_SUITE(ForestPlotTest)

} // namespace cutpoint::test

#include "forest_plot_test.moc"
