#include "core/figures/catalogue.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/samples.h"
#include "ui/charts/readout.h"

#include <QTest>

namespace cutpoint::test {

class DiagramTest : public QObject {
    Q_OBJECT

    static Figure diagramOf(std::vector<Layer> layers) {
        return {.x = Axis::hidden(0, 10), .y = Axis::hidden(0, 10), .layers = std::move(layers)};
    }

    static Figure wholeDiagram() {
        const Shading picture{.extent = {7, 1, 2, 2}, .size = {2, 1}, .values = {-1, 1}, .framed = true};
        return diagramOf({Links{"Weight", {{{2, 2, 7, 3}, Ink::Positive, 4, 0.8, 1.5}}, true}, picture,
                          Boxes{"Node",
                                {{{1, 6, 8, 3}, "age < 30 & <b>\n12 rows", Ink::Negative, 1, {{Ink::Positive, 0.25}}},
                                 {.rect = {0, 0, 2, 2}, .text = longName(1), .lit = true, .number = 7}}},
                          Texts{Ink::Muted, {{{5, 5}, "yes"}}}});
    }

    static int pixelsOf(const Layer& layer, Ink ink, const Theme& theme = {}) {
        return countPixels(renderImage(only(diagramOf({layer})), {}, {{350, 250}, 96, theme}), theme.colour(ink), 20);
    }

private Q_SLOTS:
    void textIsPlainAndElidesToFit() {
        const QByteArray svg = renderFile(only(wholeDiagram()), {}, {.size = {350, 250}}, FileFormat::Svg);
        for (const char* words : {"age &lt; 30 &amp; &lt;b&gt;", "12 rows", "yes", "…"})
            QVERIFY2(svg.contains(words), words);
        QVERIFY(!svg.contains(longName(1).toUtf8()));
    }

    void aDiagramIsLaidOutForItsRoom() {
        Figure figure{.leastRoom = {20, 20}};
        figure.fittedTo = [](QSizeF room) {
            return Figure{.x = Axis::hidden(0, room.width()), .y = Axis::hidden(0, room.height())};
        };
        FigurePainter painter;
        painter.show(std::make_shared<const Figure>(figure), {}, {});
        for (const QSizeF room : {QSizeF(1200, 700), QSizeF(600, 250)}) {
            painter.layOut({{0, 0}, room}, {.textSize = 24});
            const int textSize = painter.frame()->plan().textSize;
            QCOMPARE(textSize < 24, room.height() < 20 * 24);
            QVERIFY(painter.yAxis().max >= 20);
            const QSizeF unit = painter.mapping()->toPixels(QRectF(0, 0, 1, 1)).size();
            COMPARE_NEAR(unit.width(), finePrint(textSize), 0.5);
            COMPARE_NEAR(unit.height(), finePrint(textSize), 0.5);
        }
    }

    void widthsAndSharesAreDrawnToScale() {
        for (const Theme& theme : {Theme(), Theme{Theme::Look::Dark}}) {
            const auto link = [&](double width) {
                return pixelsOf(Links{{}, {{{1, 5, 9, 5}, Ink::Positive, width}}}, Ink::Positive, theme);
            };
            COMPARE_NEAR(1.0 * link(20) / link(10), 2, 0.2);
            const auto strip = [&](double share) {
                const Box box{.rect = {1, 1, 8, 8}, .shares = {{Ink::Positive, share}}};
                return pixelsOf(Boxes{{}, {box}}, Ink::Positive, theme);
            };
            COMPARE_NEAR(1.0 * strip(0.9) / strip(0.3), 3, 0.2);
        }
    }

    void pointingAtABoxGivesItsWholeText() {
        FigurePainter shown;
        shown.show(only(wholeDiagram()).front(), {}, {});
        shown.layOut({0, 0, 350, 250}, {});
        QCOMPARE(readoutAt(shown, shown.mapping()->toPixel({1, 1}), 12)->text, longName(1));
        QVERIFY(!readoutAt(shown, shown.mapping()->toPixel({5, 4}), 12));
    }

    void everyMarkIsAmongTheNumbers() {
        QList<std::optional<double>> values;
        for (const auto& row : numbersOf(wholeDiagram(), {}).rows)
            values << row.back().number;
        QCOMPARE(values, (QList<std::optional<double>>{1.5, -1, 1, std::nullopt, 7, std::nullopt}));
    }
};

CUTPOINT_SUITE(DiagramTest)

} // namespace cutpoint::test

#include "diagram_test.moc"
