#include "core/base/text.h"
#include "core/families/network/network_model.h"
#include "core/families/network/network_options.h"
#include "core/figures/families/network_layout.h"
#include "core/figures/parts.h"
#include "core/figures/pixel_map.h"
#include "core/figures/plane.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// A neuron as it is drawn.
struct DrawnNeuron : NeuronPlace {
    QString name;
    QString caption; ///< while the mouse is on it
    bool dead = false;
    std::optional<Shading> picture;
    Box box;                 ///< stands in where there is no picture
    std::vector<Link> links; ///< in and out
};

/// All that the overlay needs.
struct NetworkScene {
    std::vector<DrawnNeuron> neurons;
    QRectF viewer;
    std::optional<Shading> overview; ///< in the viewer, while the mouse is on no neuron
    QString overviewName;
    Layers rows;                   ///< over the viewer
    std::optional<Surface> scores; ///< of two classes, in the viewer's place
    ScoreScale scale = ScoreScale::LogOdds;

    Overlay at(const Cursor& cursor) const;
};

Overlay NetworkScene::at(const Cursor& cursor) const {
    const auto pointed = std::ranges::find_if(
        neurons, [&](const DrawnNeuron& neuron) { return cursor.pointer && neuron.rect.contains(*cursor.pointer); });
    const bool pointing = pointed != neurons.end();
    const bool enlarged = pointing && pointed->picture && pointed->rect != viewer;
    Layers layers;
    if (pointing) {
        Box outline = pointed->box;
        outline.lit = true;
        layers = {Links{.links = pointed->links, .curved = true}, Boxes{.boxes = {outline}}};
        if (enlarged && !pointed->dead)
            layers.emplace_back(framedIn(*pointed->picture, pointed->rect.adjusted(0.08, 0.08, -0.08, -0.08)));
    }
    if (enlarged || overview)
        layers.emplace_back(framedIn(enlarged ? *pointed->picture : *overview, viewer));
    layers.insert(layers.end(), rows.begin(), rows.end());
    if (scores && !enlarged)
        layers.emplace_back(Segments{.segments = scores->contour(rawCut(scale, cursor.threshold))});
    layers.emplace_back(Texts{.items = {{{viewer.center().x(), viewer.bottom() + 0.6},
                                         enlarged ? pointed->name : overviewName,
                                         Qt::AlignCenter,
                                         viewer.width()}}});
    return {layers, pointing ? pointed->caption : Text::tr("Point at a neuron to enlarge it")};
}

/// Room for the longest of some names, within reason.
double labelWidth(const QStringList& names) {
    return std::min(0.6 + 0.5 * static_cast<double>(std::ranges::max(names, {}, &QString::size).size()), 4.0);
}

/// In the diagram itself, since a legend would take a quarter of a small panel.
void addColourKey(Layers& layers, double x) {
    constexpr double y = 0.25;
    layers.emplace_back(Shading{
        .extent = {x - 1.2, y - 0.2, 2.4, 0.4}, .size = {5, 1}, .values = {-1, -0.5, 0, 0.5, 1}, .framed = true});
    layers.emplace_back(Texts{Ink::Muted, {{{x - 1.7, y}, "−"}, {{x + 1.7, y}, "+"}}});
}

class NetworkDiagram {
public:
    NetworkDiagram(const Run& run, const Options& options, const Job& job)
        : run_(run), options_(options), job_(job), network_(NetworkModel::of(*run.fit)->network()),
          classNames_(run.data->label.classNames()),
          pixels_(PixelMap::of(*run.data->train.table, run.fit->encoder.termNames())),
          sample_(run.data->train.at(samplePositions(run.data->train.classes, sampleSize()))),
          activities_(neuronActivities(network_, run.fit->encoder.encode(*sample_.table, sample_.rows, job),
                                       sample_.classes, job)),
          layout_(layOutNetwork(network_.shape, activities_, pixels_.has_value(),
                                labelWidth(run.fit->encoder.termNames()), labelWidth(classNames_))),
          scene_{.viewer = layout_.viewer, .scale = run.scale()} {}

    Figure build() && {
        for (const NeuronPlace& place : layout_.neurons)
            scene_.neurons.push_back(described(place));
        if (pixels_)
            paintWeights();
        else
            paintOutputs();
        Figure figure{.note = joined({note_, countNote()}),
                      .x = Axis::hidden(0, layout_.size.width()),
                      .y = Axis::hidden(0, layout_.size.height()),
                      .square = true,
                      .layers = {links()}};
        addNeurons(figure.layers);
        Boxes buttons;
        for (const LayerButton& button : layout_.buttons)
            buttons.boxes.push_back(button.box);
        figure.layers.insert(figure.layers.end(), {buttons, layout_.counts});
        addColourKey(figure.layers, layout_.viewer.center().x());
        figure.overlay = [scene = std::make_shared<const NetworkScene>(std::move(scene_))](const Cursor& cursor) {
            return scene->at(cursor);
        };
        figure.followsPointer = true;
        figure.pointer = Figure::Pointer::Click;
        figure.respond = [all = layout_.buttons](const Gesture& gesture, const Cursor&) -> Action {
            const auto* click = std::get_if<Drag>(&gesture);
            for (const LayerButton& button : all)
                if (click && button.box.rect.contains(click->at))
                    return SetField{layersOption().key, layersJson(button.widths)};
            return {};
        };
        return figure;
    }

private:
    /// Few enough rows to look at for every frame of training.
    std::size_t sampleSize() const {
        return std::clamp<std::size_t>(300'000 / std::ranges::max(network_.shape.widths), 20, 2000);
    }
    bool isOutput(NeuronId id) const { return id.level == network_.shape.layers(); }
    bool isHidden(NeuronId id) const { return id.level > 0 && !isOutput(id); }

    DrawnNeuron described(const NeuronPlace& place) const {
        const auto [level, index] = place.id;
        DrawnNeuron neuron{place};
        neuron.box.rect = place.rect;
        if (level == 0) {
            neuron.caption = neuron.name = run_.fit->encoder.terms[index].name;
            return neuron;
        }
        const MatrixView<const float> weights = network_.layer(level - 1);
        const QString bias = Text::tr("bias %1").arg(formatNumber(weights(weights.rows - 1, index), 2));
        if (isOutput(place.id)) {
            const int id = weights.columns == 1 ? 1 : static_cast<int>(index);
            neuron.name = classNames_[id];
            neuron.box = {.rect = place.rect, .ink = classInk(id, static_cast<int>(classNames_.size())), .strength = 1};
            neuron.caption = joined({Text::tr("Output for %1").arg(isolated(neuron.name)), bias});
            return neuron;
        }
        const NeuronActivity& activity = activities_[level][index];
        neuron.name = Text::tr("Neuron %1.%2").arg(level).arg(index + 1);
        neuron.dead = activity.isDead();
        neuron.box = neuron.dead ? Box{.rect = place.rect, .text = "×", .strength = 0.3, .tip = neuron.name}
                                 : Box{.rect = place.rect, .ink = Ink::Positive, .strength = activity.activeShare};
        const bool switches = network_.shape.activation == Activation::Relu;
        neuron.caption =
            neuron.dead
                ? Text::tr("Dead: the same output for all %1 rows tried").arg(formatCount(sample_.rows.size()))
                : joined(
                      {switches ? Text::tr("On for %1 of rows").arg(formatPercent(activity.activeShare, 0)) : QString(),
                       Text::tr("highest for %1").arg(isolated(classNames_[activity.favouriteClass])), bias});
        return neuron;
    }

    /// Each neuron that reads the pixels shows its weights.
    void paintWeights() {
        const MatrixView<const float> layer = network_.layer(0);
        std::vector<double> weights(layer.rows - 1);
        for (DrawnNeuron& neuron : scene_.neurons) {
            if (neuron.id.level != 1)
                continue;
            for (std::size_t term = 0; term < weights.size(); ++term)
                weights[term] = layer(term, neuron.id.index);
            neuron.picture = pixels_->picture(weights, PixelMap::fullScale(weights));
        }
        scene_.overview = scene_.neurons.front().picture;
        scene_.overviewName = scene_.neurons.front().name;
        note_ = Text::tr("Weights of the pixels");
    }

    /// Each neuron shows its output over two of the columns.
    void paintOutputs() {
        const Table& table = *sample_.table;
        const Column& x = table.column(options_.value("across", run_.data->features.front()));
        const QString up = options_.value("up", run_.data->features.value(1));
        const Column* y = up.isEmpty() ? nullptr : &table.column(up);
        const Plane plane = slice(table, x, y, run_.fit.get(), job_);
        const Encoder& encoder = run_.fit->encoder;
        Surface surface = surfaceOver(plane.x, plane.y, network_.shape.size() < 20'000 ? 48 : 16);
        const Table grid = sliceTable(x, y, surface, encoder);
        const DesignMatrix terms = encoder.encode(grid, grid.allRows(), job_);

        std::vector<NeuronId> ids;
        ids.reserve(scene_.neurons.size());
        for (const DrawnNeuron& neuron : scene_.neurons)
            ids.push_back(neuron.id);
        std::vector<std::vector<double>> outputs = neuronOutputs(network_, ids, terms, job_);
        const ScoreMatrix scores = score(*run_.fit, terms, job_);
        for (std::size_t n = 0; n < ids.size(); ++n) {
            if (isOutput(ids[n]))
                outputs[n].assign(scores.columns[ids[n].index].begin(), scores.columns[ids[n].index].end());
            surface.values = std::move(outputs[n]);
            scene_.neurons[n].picture = shaded(surface, ids[n]);
        }
        placeRows(plane, surface);
        scene_.overviewName = Text::tr("Output");
        if (scores.columns.size() == 1) {
            scene_.overview = scene_.neurons.back().picture;
            const QRectF& viewer = layout_.viewer;
            scene_.scores =
                Surface{{viewer.left(), viewer.right()}, {viewer.top(), viewer.bottom()}, surface.side, surface.values};
        } else {
            scene_.overview = likeliestClasses(scores, surface.side);
        }
        note_ = run_.data->features.size() > 2 ? Text::tr("Other features at typical values") : QString();
    }

    Shading shaded(const Surface& surface, NeuronId id) const {
        if (isOutput(id)) {
            const bool binary = classNames_.size() == 2;
            Shading shading = surface.shading([&](double raw) {
                return binary ? 0.4 * (2 * shownScore(run_.scale(), raw) - 1) : shownScore(run_.scale(), raw);
            });
            if (!binary)
                shading.ink = classInk(static_cast<int>(id.index), static_cast<int>(classNames_.size()));
            return shading;
        }
        const Range& range = activities_[id.level][id.index].outputs;
        const double full = std::max({-range.min, range.max, 1e-4});
        return surface.shading([&](double output) { return std::clamp(output / full, -1.0, 1.0); });
    }

    Shading likeliestClasses(const ScoreMatrix& scores, int side) const {
        Shading shading{.size = {side, side}};
        for (std::size_t cell = 0; cell < scores.rows(); ++cell) {
            const auto best =
                std::ranges::max_element(scores.columns, {}, [&](const Scores& column) { return column[cell]; });
            const double probability = shownScore(run_.scale(), (*best)[cell]);
            shading.values.push_back(std::isnan(probability) ? 0 : static_cast<float>(0.4 * probability));
            shading.inks.push_back(classInk(static_cast<int>(best - scores.columns.begin()), scores.classCount()));
        }
        return shading;
    }

    /// Some training rows, as specks that shrink with the diagram.
    void placeRows(const Plane& plane, const Surface& surface) {
        const LabelledRows few = sample_.at(samplePositions(sample_.classes, 400));
        const Points points = plane.place(std::make_shared<const ScoredRows>(ScoredRows{few.table, few.rows}));
        const QRectF& viewer = layout_.viewer;
        const double side = viewer.width() / 60;
        std::vector<Bars> specks(classNames_.size());
        for (int id = 0; Bars & ofClass : specks)
            ofClass.ink = classInk(id++, static_cast<int>(specks.size()));
        for (std::size_t i = 0; i < points->size(); ++i) {
            const QPointF share(((*points)[i].x() - surface.x.min) / surface.x.length(),
                                ((*points)[i].y() - surface.y.min) / surface.y.length());
            const QPointF centre = viewer.topLeft() + share * viewer.width();
            if (Range{0, 1}.contains(share.x()) && Range{0, 1}.contains(share.y()))
                specks[few.classes[i]].bars.append({centre - QPointF(side, side) / 2, QSizeF(side, side)});
        }
        scene_.rows.assign(specks.begin(), specks.end());
        Texts axes{Ink::Muted};
        for (const auto& [arrow, title] : {std::pair("→ ", plane.x.title), std::pair("↑ ", plane.y.title)}) {
            const double y = viewer.top() - 0.5 - 0.85 * static_cast<double>(axes.items.size());
            if (!title.isEmpty())
                axes.items.push_back(
                    {{viewer.center().x(), y}, arrow + isolated(title), Qt::AlignCenter, viewer.width()});
        }
        scene_.rows.emplace_back(axes);
    }

    /// The links that always show. Each neuron also gets its own, for when the mouse is on it.
    Links links() {
        Links still{Text::tr("Weight"), {}, true};
        for (std::size_t level = 0; level < network_.shape.layers(); ++level) {
            const MatrixView<const float> layer = network_.layer(level);
            // Small weights look small, so that links grow as the network learns.
            double full = pixels_ ? 1e-6 : 2;
            forEachPair(level, [&](const DrawnNeuron& from, const DrawnNeuron& to) {
                full = std::max<double>(full, std::abs(layer(from.id.index, to.id.index)));
            });
            forEachPair(level, [&](DrawnNeuron& from, DrawnNeuron& to) {
                const double weight = layer(from.id.index, to.id.index);
                if (weight == 0 || !std::isfinite(weight))
                    return;
                const double size = std::abs(weight) / full;
                Link link{{from.rect.right(), from.rect.center().y(), to.rect.left(), to.rect.center().y()},
                          weight > 0 ? Ink::Positive : Ink::Negative,
                          0.3 + 3 * size,
                          1,
                          weight};
                from.links.push_back(link);
                to.links.push_back(link);
                link.opacity = from.dead || to.dead ? 0.08 : 0.15 + 0.6 * size;
                // From a block of pictures they would hide the pictures.
                if (!pixels_ || level > 1)
                    still.links.push_back(link);
            });
        }
        return still;
    }

    void forEachPair(std::size_t level, const std::function<void(DrawnNeuron& from, DrawnNeuron& to)>& use) {
        for (DrawnNeuron& from : scene_.neurons)
            for (DrawnNeuron& to : scene_.neurons)
                if (from.id.level == level && to.id.level == level + 1)
                    use(from, to);
    }

    void addNeurons(Layers& layers) const {
        Boxes plain;
        Texts labels;
        for (const DrawnNeuron& neuron : scene_.neurons) {
            const QRectF& rect = neuron.rect;
            if (rect == layout_.viewer)
                continue;
            if (neuron.picture && !neuron.dead)
                layers.emplace_back(framedIn(*neuron.picture, rect));
            else
                plain.boxes.push_back(neuron.box);
            if (neuron.id.level == 0)
                labels.items.push_back({{rect.left() - 0.15, rect.center().y()},
                                        neuron.name,
                                        Qt::AlignRight | Qt::AlignVCenter,
                                        rect.left() - 0.15});
            else if (isOutput(neuron.id) && rect.height() > 0.6)
                labels.items.push_back({{rect.right() + 0.15, rect.center().y()},
                                        neuron.name,
                                        Qt::AlignLeft | Qt::AlignVCenter,
                                        layout_.viewer.left() - rect.right() - 0.3});
        }
        layers.insert(layers.end(), {plain, labels});
    }

    QString countNote() const {
        std::size_t hidden = 0;
        std::size_t dead = 0;
        for (std::size_t level = 1; level < activities_.size(); ++level) {
            hidden += activities_[level].size();
            dead += std::ranges::count_if(activities_[level], &NeuronActivity::isDead);
        }
        const auto shown =
            std::ranges::count_if(scene_.neurons, [&](const DrawnNeuron& neuron) { return isHidden(neuron.id); });
        return joined({largestNote(shown, hidden), dead > 0 ? Text::tr("%1 dead").arg(formatCount(dead)) : QString()});
    }

    const Run& run_;
    const Options& options_;
    const Job& job_;
    const Network& network_;
    QStringList classNames_;
    std::optional<PixelMap> pixels_;
    LabelledRows sample_;
    std::vector<std::vector<NeuronActivity>> activities_;
    NetworkLayout layout_;
    NetworkScene scene_;
    QString note_;
};

std::vector<OptionSpec> networkOptions(const View& view, const Options& chosen) {
    const Dataset& data = *view.run->data;
    if (data.features.size() <= 2 || PixelMap::of(*data.train.table, view.run->fit->encoder.termNames()))
        return {};
    // The keys "x" and "y" would put menus on the diagram's hidden axes.
    std::vector<OptionSpec> offers =
        axisOptions(data.train.table, data.label, data.features, {{"x", chosen["across"]}, {"y", chosen["up"]}});
    offers[0].key = "across";
    offers[1].key = "up";
    return offers;
}

} // namespace

FigureKind networkKind() {
    return {.id = "network",
            .title = Text::tr("Network"),
            .applies = [](const View& view) { return view.run && NetworkModel::of(*view.run->fit); },
            .needs = Text::tr("Only a neural network has neurons."),
            .options = networkOptions,
            .build = [](const View& view, const Options& options,
                        const Job& job) { return NetworkDiagram(*view.run, options, job).build(); }};
}

} // namespace cutpoint
