#include "core/families/network/network_model.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {
namespace {

View networkView(Example example, const QJsonArray& layers, QJsonObject settings = {}) {
    settings["model.kind"] = "network";
    settings["model.layers"] = layers;
    settings["solver.epochs"] = 5;
    return viewOf(example, settings);
}

/// What the buttons with this tip ask for, from left to right.
QJsonArray layersAskedFor(const Figure& figure, const QString& tip) {
    QJsonArray asked;
    for (const Boxes& layer : layersOf<Boxes>(figure))
        for (const Box& box : layer.boxes)
            if (box.button && box.tip == tip)
                asked.append(std::get<SetField>(figure.respond(Drag{box.rect.center()}, {})).value);
    return asked;
}

} // namespace

class NetworkDiagramTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLinkIsAWeightAndAsThickAsItsSize() {
        const View view = networkView(Example::Moons, {3, 2}, {{"model.activation", "tanh"}});
        const Network& network = NetworkModel::of(*view.run->fit)->network();
        const std::vector<Link> links = layerNamed<Links>(*figureOf("network", view), "Weight").links;
        QCOMPARE(links.size(), 2U * 3 + 3 * 2 + 2);
        for (std::size_t i = 0; i < 6; ++i) {
            QCOMPARE(*links[i].number, network.layer(0)(i / 3, i % 3));
            QCOMPARE(links[i].ink, *links[i].number > 0 ? Ink::Positive : Ink::Negative);
            QCOMPARE(links[i].width > links[0].width, std::abs(*links[i].number) > std::abs(*links[0].number));
        }
    }

    void aNeuronsPictureRisesTheWayThatItsWeightsPoint() {
        const View view = networkView(Example::Moons, {4}, {{"model.activation", "linear"}});
        const MatrixView<const float> weights = NetworkModel::of(*view.run->fit)->network().layer(0);
        const std::vector<Shading> pictures = layersOf<Shading>(*figureOf("network", view));
        for (std::size_t neuron = 0; neuron < 4; ++neuron) {
            const Shading& picture = pictures[2 + neuron];
            const std::size_t side = picture.size.width();
            const std::size_t middle = side * (side + 1) / 2;
            QCOMPARE(picture.values[middle + 1] > picture.values[middle], weights(0, neuron) > 0);
            QCOMPARE(picture.values[middle + side] > picture.values[middle], weights(1, neuron) > 0);
        }
    }

    void pointingEnlargesANeuron() {
        const FigurePtr figure = figureOf("network", networkView(Example::Moons, {4}, {{"model.activation", "tanh"}}));
        const Shading neuron = layersOf<Shading>(*figure)[3];
        Cursor cursor;
        cursor.pointer = neuron.extent.center();
        const Shading viewer = layersOf<Shading>(*figure, cursor).back();
        QVERIFY(viewer.values == neuron.values && viewer.extent.width() > 2 * neuron.extent.width());
        QCOMPARE(layersOf<Links>(*figure, cursor).back().links.size(), 3U);
        QVERIFY(layersOf<Shading>(*figure).back().values != neuron.values);
    }

    void theOutputsLineFollowsTheThreshold() {
        const FigurePtr figure = figureOf("network", networkView(Example::Moons, {4}));
        const auto lineAt = [&](double threshold) {
            return layersOf<Segments>(*figure, {.threshold = threshold}).back().segments;
        };
        QVERIFY(!lineAt(0.5).empty() && lineAt(0.5) != lineAt(0.6));
    }

    void buttonsChangeTheLayers() {
        const FigurePtr figure = figureOf("network", networkView(Example::Moons, {1, 32}));
        QCOMPARE(layersAskedFor(*figure, "More neurons"), (QJsonArray{QJsonArray{2, 32}, QJsonArray{1, 64}}));
        QCOMPARE(layersAskedFor(*figure, "Fewer neurons").size(), 1);
        QCOMPARE(layersAskedFor(*figure, "Fewer neurons")[0], QJsonValue(QJsonArray{1, 16}));
        QCOMPARE(layersAskedFor(*figure, "Remove the last hidden layer")[0], QJsonValue(QJsonArray{1}));
        QVERIFY(figure->note.contains("13 strongest of 33"));
        const FigurePtr plain = figureOf("network", networkView(Example::Moons, {}));
        QCOMPARE(layersAskedFor(*plain, "Add a hidden layer")[0], QJsonValue(QJsonArray{4}));
        QVERIFY(layersAskedFor(*plain, "Remove the last hidden layer").isEmpty());
    }

    void nothingOverlapsInAnyRoom() {
        for (const View& view : {networkView(Example::Moons, {12, 1, 200, 4}), networkView(Example::Diabetes, {10, 10}),
                                 networkView(Example::Iris, {}), networkView(Example::Digits, {30, 3})}) {
            const FigurePtr figure = figureOf("network", view);
            for (const QSizeF factor : {QSizeF(1, 1), QSizeF(4, 1), QSizeF(1, 4), QSizeF(4, 4)}) {
                const QRectF room(0, 0, figure->leastRoom.width() * factor.width(),
                                  figure->leastRoom.height() * factor.height());
                const Figure fitted = figure->fittedTo(room.size());
                QList<QRectF> parts;
                for (const Shading& picture : layersOf<Shading>(fitted))
                    parts << picture.extent;
                for (const Boxes& boxes : layersOf<Boxes>(fitted))
                    for (const Box& box : boxes.boxes)
                        parts << box.rect;
                for (const QRectF& part : parts) {
                    QVERIFY(part.isValid() && room.adjusted(-1e-9, -1e-9, 1e-9, 1e-9).contains(part));
                    QCOMPARE(std::ranges::count_if(parts, [&](const QRectF& other) { return other.intersects(part); }),
                             1);
                }
            }
        }
    }

    void aStrongLassoKillsEveryNeuron() {
        const QJsonObject lasso{{"model.l1", 10}, {"solver.learning_rate", 0.1}};
        QVERIFY(figureOf("network", networkView(Example::Moons, {3}, lasso))->note.contains("3 dead"));
        QVERIFY(!figureOf("network", networkView(Example::Moons, {3}, {{"model.activation", "tanh"}}))
                     ->note.contains("dead"));
    }

    void eachOfManyClassesHasAnOutput() {
        const FigurePtr figure = figureOf("network", networkView(Example::Iris, {5}, {{"model.activation", "tanh"}}));
        QCOMPARE(layerNamed<Links>(*figure, "Weight").links.size(), 4U * 5 + 5 * 3);
        const std::vector<Shading> pictures = layersOf<Shading>(*figure);
        for (const int id : {0, 1, 2})
            QCOMPARE(pictures[4 + 5 + id].ink, classInk(id, 3));
        QCOMPARE(pictures.back().inks.size(), pictures.back().values.size());
    }

    void withPixelsTheFirstLayerShowsItsWeights() {
        const std::vector<Shading> pictures = layersOf<Shading>(
            *figureOf("network", networkView(Example::Digits, {7, 3}, {{"model.activation", "tanh"}})));
        // The last is in the viewer.
        QCOMPARE(std::ranges::count(pictures, QSize(28, 28), &Shading::size), 7 + 1);
    }
};

CUTPOINT_SUITE(NetworkDiagramTest)

} // namespace cutpoint::test

#include "network_test.moc"
