#include "tests/support/suite.h"
#include "tests/support/waiting.h"
#include "tests/ui/charts/samples.h"
#include "ui/charts/figure_painter.h"

#include <QTest>
#include <QXmlStreamReader>

#include <future>

namespace cutpoint::test {

class RenderTest : public QObject {
    Q_OBJECT

    const Page small{.size = {350, 250}, .dpi = 96};

    /// Without spaces, since text may wrap at any of them.
    static QString textOf(const QByteArray& svg) {
        QString text;
        QXmlStreamReader xml(svg);
        while (!xml.atEnd())
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
                text += xml.readElementText();
        return xml.hasError() ? QString() : text.remove(' ');
    }

    int pixelsOf(const Figure& figure, const Cursor& cursor, Ink ink) const {
        Page page = small;
        page.dpi = 192;
        return countPixels(renderImage(only(figure), cursor, page), Theme().colour(ink), 90);
    }

private Q_SLOTS:
    void nothingRunsOffThePage() {
        for (const FigurePtr& figure : awkwardFigures())
            for (const int textSize : {12, 24}) {
                const QImage image = renderImage({figure}, {}, {{350, 250}, 96, {.textSize = textSize}});
                const QImage inner = image.copy(image.rect().adjusted(5, 5, -5, -5));
                const auto inked = [](const QImage& part) {
                    return part.width() * part.height() - countPixels(part, Qt::white, 0);
                };
                QVERIFY(inked(inner) > 500);
                QVERIFY2(inked(image) == inked(inner), qPrintable(figure->title));
            }
    }

    void textStaysWholeAndPlain() {
        QString text;
        for (const FigurePtr& figure : awkwardFigures())
            text += textOf(renderFile({figure}, {}, small, FileFormat::Svg));
        for (int number = 0; number <= 6; ++number)
            QVERIFY2(text.contains(longName(number)), qPrintable(longName(number)));
        for (const char* words :
             {"収入の中央値（万ドル）<=50K", "<imgsrc='x'>", "threshold<b>", "1,234,567", "1,234.5"})
            QVERIFY2(text.contains(words), words);
    }

    void svgIsWellFormedWithAnyTitle() {
        const QByteArray svg = renderFile(only(curveFigure()), {}, {.title = "a</title>&\x01z"}, FileFormat::Svg);
        QVERIFY(textOf(svg).contains("a</title>&z"));
        QVERIFY(textOf(svg).contains("100%"));
        QVERIFY(svg.contains("sans-serif") && !svg.contains("<image"));
    }

    void sizeAndResolutionAreAsAsked() {
        const Page page{.size = {480, 288}, .dpi = 300};
        const QImage png = QImage::fromData(renderFile(only(curveFigure()), {}, page, FileFormat::Png));
        QCOMPARE(png.size(), QSize(1500, 900));
        QCOMPARE(qRound(png.dotsPerMeterX() * 0.0254), 300);
        const QByteArray pdf = renderFile(only(curveFigure()), {}, page, FileFormat::Pdf);
        QVERIFY(pdf.contains("/MediaBox [0 0 360.000000 216.000000]"));
        QVERIFY(pdf.contains("/Font") && !pdf.contains("/Subtype /Image"));
        VERIFY_REFUSED(renderImage(only(curveFigure()), {}, {{20000, 20000}, 600}), "lower resolution");
    }

    void looksDiffer() {
        const auto imageIn = [](const Theme& theme) {
            return renderImage(awkwardFigures(), {}, {{1050, 500}, 96, theme});
        };
        QCOMPARE(imageIn({Theme::Look::Dark}).pixelColor(0, 0), Theme{Theme::Look::Dark}.paper());
        QCOMPARE(imageIn({.transparent = true}).pixelColor(0, 0).alpha(), 0);
        QVERIFY(imageIn({Theme::Look::Greyscale}).allGray());
        const Theme grey{Theme::Look::Greyscale};
        QVERIFY(penOf(grey, seriesInk(0), Stroke::Solid).dashPattern() !=
                penOf(grey, seriesInk(1), Stroke::Solid).dashPattern());
    }

    void aMillionRowsMakeASmallFile() {
        const Cloud cloud = sampleCloud(1000000);
        Cursor cursor;
        cursor.selection =
            std::make_shared<const Selection>(Selection{cloud.rows->table, cloud.rows->table->allRows()});
        for (const auto format : {FileFormat::Svg, FileFormat::Pdf})
            QVERIFY(renderFile(only(cloudFigure(cloud)), cursor, {}, format).size() < 1000000);
    }

    void cloudsFollowTheThreshold() {
        for (const std::size_t rows : {200, 100000}) {
            const Figure figure = cloudFigure(sampleCloud(rows));
            QVERIFY(pixelsOf(figure, {-9}, Ink::FalsePositive) > 10 * pixelsOf(figure, {9}, Ink::FalsePositive));
            QVERIFY(pixelsOf(figure, {9}, Ink::FalseNegative) > 10 * pixelsOf(figure, {-9}, Ink::FalseNegative));
        }
    }

    void aRareClassSurvivesBinning() {
        QImage image(1, 1, QImage::Format_RGB32);
        QPainter painter(&image);
        const CloudPainter cloud({painter, {}, {}}, sampleCloud(300000, 100000),
                                 {{0, 0, 300, 200}, {{-5, 5}, {-5, 5}}});
        QVERIFY(cloud.spots().size() <= 20003);
        QCOMPARE(std::ranges::count(cloud.spots(), true, &CloudPainter::Spot::positive), 3);
    }

    void theSelectionStandsOut() {
        const Cloud cloud = sampleCloud(200);
        Cursor cursor{9};
        const int all = pixelsOf(cloudFigure(cloud), cursor, Ink::FalseNegative);
        cursor.selection = std::make_shared<const Selection>(Selection{cloud.rows->table});
        QCOMPARE(pixelsOf(cloudFigure(cloud), cursor, Ink::FalseNegative), all);
        cursor.selection = std::make_shared<const Selection>(Selection{cloud.rows->table, {0}});
        const int none = pixelsOf(cloudFigure(cloud), cursor, Ink::FalseNegative);
        cursor.selection = std::make_shared<const Selection>(Selection{cloud.rows->table, {1}});
        QVERIFY(none < all / 10 && pixelsOf(cloudFigure(cloud), cursor, Ink::FalseNegative) > none + 20);
    }

    void aLineAfterAnAreaIsNotFilled() {
        Figure figure = curveFigure();
        figure.layers.insert(figure.layers.begin(), Bars{{}, Ink::Positive, {{0.9, 0, 0.01, 0.01}}});
        for (const Medium medium : {Medium::Screen, Medium::Image}) {
            QImage image(350, 250, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            FigurePainter shown;
            shown.show(only(figure).front(), {}, {});
            shown.layOut(image.rect(), {});
            shown.paintStill({painter, {}, {}, medium});
            QVERIFY(countPixels(image, Theme().colour(Ink::Accent)) > 100);
            QVERIFY(countPixels(image, Theme().colour(Ink::Positive), 60) < 30);
        }
    }

    void aKeptFrameLooksLikeAFreshOne() {
        Figure figure = curveFigure();
        figure.note = "A note under the plot";
        FigurePainter shown(Medium::Screen);
        shown.show(only(figure).front(), {}, {});
        const Theme theme;
        shown.layOut({0, 0, 350, 250}, theme);
        const auto painted = [&](FigurePainter& figurePainter, double ratio) {
            QImage image(QSize(350, 250) * ratio, QImage::Format_RGB32);
            image.setDevicePixelRatio(ratio);
            image.fill(theme.paper());
            QPainter painter(&image);
            figurePainter.paintStill({painter, theme, {}});
            painter.end();
            return image;
        };
        FigurePainter fresh = shown;
        const QImage first = painted(shown, 1);
        QCOMPARE(painted(shown, 1), first);
        QCOMPARE(painted(shown, 1.25), painted(fresh, 1.25));
    }

    void aNewCursorLeavesTheStillPart() {
        const FigurePtr figure = only(curveFigure()).front();
        FigurePainter painter;
        const auto layOutAt = [&](double threshold) {
            painter.show(figure, overlayOf(*figure, {threshold}), {threshold});
            return painter.layOut({0, 0, 350, 250}, {});
        };
        QVERIFY(layOutAt(0.2));
        QVERIFY(!layOutAt(0.7));
    }

    void aWorkerDrawsTheSame() {
        auto image =
            std::async(std::launch::async, [] { return renderImage(awkwardFigures(), {}, {{1050, 500}, 96}); });
        VERIFY_SOON(image.wait_for(std::chrono::seconds(0)) == std::future_status::ready);
        QCOMPARE(image.get(), renderImage(awkwardFigures(), {}, {{1050, 500}, 96}));
    }

    void aCancelledWorkerDoesNotWaitForTheUi() {
        Job job;
        auto image = std::async(std::launch::async, [&] { return renderImage(only(curveFigure()), {}, {}, job); });
        QVERIFY(image.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout);
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, image.get());
        QCoreApplication::processEvents();
    }
};

CUTPOINT_SUITE(RenderTest)

} // namespace cutpoint::test

#include "render_test.moc"
