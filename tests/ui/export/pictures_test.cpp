#include "core/figures/catalogue.h"
#include "core/pipeline/pipeline.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"
#include "ui/charts/figure_painter.h"
#include "ui/export/animation.h"

#include <QImageReader>
#include <QTest>

namespace cutpoint::test {
namespace {

Plate diabetesPlate(const QString& figure, const QString& model = "logistic") {
    const RunPtr run = Pipeline().run(edited(exampleExperiment(Example::Diabetes), "model.kind", model).recipe, {});
    return {{run->data->train.table, run}, {}, {{figure}}, {.dpi = 96}};
}

/// The most that any channel of any pixel differs.
int largestDifference(const QImage& a, const QImage& b) {
    int largest = 0;
    for (int y = 0; y < a.height(); ++y)
        for (int x = 0; x < a.width(); ++x)
            for (int (*channel)(QRgb) : std::initializer_list<int (*)(QRgb)>{qRed, qGreen, qBlue})
                largest = std::max(largest, std::abs(channel(a.pixel(x, y)) - channel(b.pixel(x, y))));
    return largest;
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGifHoldsTheFrames() {
        const Plate plate = diabetesPlate("boundary");
        for (const Motion motion : {Motion::Training, Motion::Threshold}) {
            writeGif(plate, {motion, 4}, scratchPath("sweep.gif"), {});
            const QStringList frames = writeFrames(plate, {motion, 4}, scratchPath("sweep"), {});
            QImageReader gif(scratchPath("sweep.gif"));
            QCOMPARE(gif.imageCount(), 4);
            QCOMPARE(gif.loopCount(), -1);
            QVERIFY(largestDifference(QImage(frames[0]), QImage(frames[1])) > 100);
            for (const QString& frame : frames) {
                const QImage shown = gif.read();
                QCOMPARE(shown.size(), QSize(640, 440));
                QCOMPARE(shown.pixelColor(0, 0), QColor(Qt::white));
                QCOMPARE_LT(largestDifference(shown, QImage(frame)), 30);
            }
            QCOMPARE(gif.nextImageDelay(), 2000);
        }
    }

    void aSweepOfManyClassesChangesTheCalls() {
        const RunPtr run = Pipeline().run(exampleExperiment(Example::Iris).recipe, {});
        const Plate plate{{run->data->train.table, run}, {}, {{"confusion"}}, {.dpi = 96}};
        const QStringList frames = writeFrames(plate, {Motion::Threshold, 2}, scratchPath("classes"), {});
        const auto underTitle = [&](int index) { return QImage(frames[index]).copy(0, 60, 640, 380); };
        QCOMPARE_GT(largestDifference(underTitle(0), underTitle(1)), 100);
    }

    void aModelWithoutStepsHasNoTrainingToAnimate() {
        VERIFY_REFUSED(writeGif(diabetesPlate("roc", "lda"), {}, scratchPath("none.gif"), {}), "no training");
    }

    void aTiffLosesNothingAndKnowsItsResolution() {
        Plate plate = diabetesPlate("roc");
        plate.page.dpi = 120;
        writePlate(plate, scratchPath("roc.tif"), formatOfPath("roc.tif").value(), {});
        QImageReader tiff(scratchPath("roc.tif"));
        QCOMPARE(tiff.format(), "tiff");
        const QImage image = tiff.read();
        COMPARE_NEAR(image.dotsPerMeterX() * 0.0254, 120, 0.1);
        QCOMPARE(largestDifference(image, renderImage(plate.figures({}), {}, plate.page)), 0);
    }

    void eachEditChangesItsPartAlone() {
        const FigurePtr roc = diabetesPlate("roc").figures({}).front();
        const auto bands = [](const Figure& figure) {
            return std::ranges::count_if(figure.layers,
                                         [](const Layer& layer) { return std::holds_alternative<Area>(layer); });
        };
        const auto marks = [](const Figure& figure) {
            return std::get<std::vector<Layer>>(figure.overlay({}).content).size();
        };
        const FigurePtr bare = editedForPrint(roc, {.yTitle = "Found", .band = false, .caption = false});
        QVERIFY(bands(*roc) == 1 && bands(*bare) == 0 && bare->layers.size() == roc->layers.size() - 1);
        QVERIFY(bare->y.title == "Found" && bare->x == roc->x && bare->note == roc->note);
        QVERIFY(bare->overlay({}).caption.isEmpty() && marks(*bare) == marks(*roc));
        const FigurePtr undotted = editedForPrint(roc, {.dot = false, .note = false});
        QVERIFY(marks(*undotted) == marks(*roc) - 1 && undotted->note.isEmpty());
        QCOMPARE(undotted->overlay({}).caption, roc->overlay({}).caption);
    }

    void whatServesTheMouseIsNotPrinted() {
        const auto buttons = [](const Figure& figure) {
            std::size_t count = 0;
            for (const Layer& layer : figure.fittedTo({40, 30}).layers)
                if (const auto* boxes = std::get_if<Boxes>(&layer))
                    count += std::ranges::count_if(boxes->boxes, &Box::button);
            return count;
        };
        const FigurePtr network = diabetesPlate("network", "network").figures({}).front();
        QVERIFY(network->overlay({}).caption.startsWith("Point at") && buttons(*network) > 0);
        const FigurePtr printed = editedForPrint(network, {});
        QVERIFY(printed->overlay({}).caption.isEmpty() && buttons(*printed) == 0);
        QCOMPARE(printed->note, network->note);

        const FigurePtr whatIf = diabetesPlate("what-if").figures({}).front();
        const QString caption = whatIf->overlay({}).caption;
        QVERIFY(caption.contains(" · Drag"));
        QCOMPARE(editedForPrint(whatIf, {})->overlay({}).caption, caption.section(" · Drag", 0, 0));

        const FigurePtr curves = diabetesPlate("densities", "lda").figures({}).front();
        QVERIFY(curves->note.startsWith("Click") && editedForPrint(curves, {})->note.isEmpty());
    }

    void aDiagramStaysWithoutCaptionsWhenItIsFittedToItsRoom() {
        const FigurePtr network = diabetesPlate("network", "network").figures({}).front();
        QVERIFY(!network->fittedTo({40, 30}).overlay({}).caption.isEmpty());
        QCOMPARE(withoutCaptions(*network)->fittedTo({40, 30}).overlay({}).caption, QString());
    }

    void aSquarePlotHasAxesOfOneLength() {
        for (const char* id : {"roc", "boundary"}) {
            const FigurePtr figure = diabetesPlate(id).figures({}).front();
            FigurePainter painter;
            painter.setSquareFrame(true);
            painter.show(figure, overlayOf(*figure, {}), {});
            painter.layOut({0, 0, 900, 400}, {});
            QCOMPARE(painter.mapping()->area.width(), painter.mapping()->area.height());
            QCOMPARE_GT(painter.mapping()->area.height(), 250);
        }
    }
};

CUTPOINT_SUITE(PicturesTest)

} // namespace cutpoint::test

#include "pictures_test.moc"
