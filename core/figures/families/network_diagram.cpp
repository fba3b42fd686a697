#include "core/base/text.h"
#include "core/families/network/network_model.h"
#include "core/families/network/network_options.h"
#include "core/figures/axis_options.h"
#include "core/figures/families/network_drawing.h"
#include "core/figures/parts.h"
#include "core/figures/pixel_map.h"
#include "core/figures/plane.h"

#include <algorithm>

namespace cutpoint {
namespace {

qsizetype longestLength(const QStringList& names) {
    return std::ranges::max(names, {}, &QString::size).size();
}

/// Works out what the diagram shows.
class NetworkDiagram {
public:
    NetworkDiagram(const Run& run, const Options& options, const Job& job)
        : run_(run), options_(options), job_(job), network_(NetworkModel::of(*run.fit)->network()),
          classNames_(run.data->label.classNames()),
          pixels_(PixelMap::of(*run.data->train.table, run.fit->encoder.termNames())),
          sample_(run.data->train.at(samplePositions(run.data->train.classes, sampleSize()))),
          activities_(neuronActivities(network_, run.fit->encoder.encode(*sample_.table, sample_.rows, job),
                                       sample_.classes, job)),
          ids_(shownNeurons(network_.shape, activities_, pixels_.has_value())),
          portrait_{.outline = {network_.shape, pixels_.has_value(), ids_, longestLength(run.fit->encoder.termNames()),
                                longestLength(classNames_)},
                    .scale = run.scale()} {}

    Figure build() && {
        for (const NeuronId id : ids_)
            portrait_.neurons.push_back(described(id));
        if (pixels_)
            paintWeights();
        else
            paintOutputs();
        for (std::size_t level = 0; level < network_.shape.layers(); ++level)
            addWeights(level);
        Figure figure = networkDrawing(std::move(portrait_));
        figure.note = joined({note_, countNote()});
        return figure;
    }

private:
    /// Few enough rows to look at for every frame of training.
    std::size_t sampleSize() const {
        return std::clamp<std::size_t>(300'000 / std::ranges::max(network_.shape.widths), 20, 2000);
    }
    bool isOutput(NeuronId id) const { return id.level == network_.shape.layers(); }
    bool isHidden(NeuronId id) const { return id.level > 0 && !isOutput(id); }

    NeuronLook described(NeuronId place) const {
        const auto [level, index] = place;
        NeuronLook neuron;
        if (level == 0) {
            neuron.caption = neuron.name = run_.fit->encoder.terms[index].name;
            return neuron;
        }
        const MatrixView<const float> weights = network_.layer(level - 1);
        const QString bias = Text::tr("bias %1").arg(formatNumber(weights(weights.rows - 1, index), 2));
        if (isOutput(place)) {
            const int id = weights.columns == 1 ? 1 : static_cast<int>(index);
            neuron.name = classNames_[id];
            neuron.box = {.ink = classInk(id, static_cast<int>(classNames_.size())), .strength = 1};
            neuron.caption = joined({Text::tr("Output for %1").arg(isolated(neuron.name)), bias});
            return neuron;
        }
        const NeuronActivity& activity = activities_[level][index];
        neuron.name = Text::tr("Neuron %1.%2").arg(level).arg(index + 1);
        neuron.dead = activity.isDead();
        neuron.box = neuron.dead ? Box{.text = "×", .strength = 0.3, .tip = neuron.name}
                                 : Box{.ink = Ink::Positive, .strength = activity.activeShare};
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
        for (std::size_t n = 0; n < ids_.size() && ids_[n].level == 1; ++n) {
            for (std::size_t term = 0; term < weights.size(); ++term)
                weights[term] = layer(term, ids_[n].index);
            portrait_.neurons[n].picture = pixels_->picture(weights, PixelMap::fullScale(weights));
        }
        portrait_.overview = *portrait_.neurons.front().picture;
        portrait_.overviewName = portrait_.neurons.front().name;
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
        const Table grid = sliceTable(x, y, surface.centres(), encoder);
        const DesignMatrix terms = encoder.encode(grid, grid.allRows(), job_);

        std::vector<std::vector<double>> outputs = neuronOutputs(network_, ids_, terms, job_);
        const ScoreMatrix scores = score(*run_.fit, terms, job_);
        for (std::size_t n = 0; n < ids_.size(); ++n) {
            if (isOutput(ids_[n]))
                outputs[n].assign(scores.columns[ids_[n].index].begin(), scores.columns[ids_[n].index].end());
            surface.values = std::move(outputs[n]);
            portrait_.neurons[n].picture = shaded(surface, ids_[n]);
        }
        placeRows(plane, surface);
        portrait_.overviewName = Text::tr("Output");
        if (scores.columns.size() == 1) {
            portrait_.overview = *portrait_.neurons.back().picture;
            portrait_.scores = std::move(surface);
        } else {
            portrait_.overview = likeliestClasses(scores, surface.side);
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

    void placeRows(const Plane& plane, const Surface& surface) {
        const LabelledRows few = sample_.at(samplePositions(sample_.classes, 400));
        const Points points = plane.place(std::make_shared<const ScoredRows>(ScoredRows{few.table, few.rows}));
        for (int id = 0; id < classNames_.size(); ++id)
            portrait_.rows.push_back({.ink = classInk(id, static_cast<int>(classNames_.size()))});
        for (std::size_t i = 0; i < points->size(); ++i) {
            const QPointF share(((*points)[i].x() - surface.x.min) / surface.x.length(),
                                ((*points)[i].y() - surface.y.min) / surface.y.length());
            if (Range{0, 1}.contains(share.x()) && Range{0, 1}.contains(share.y()))
                portrait_.rows[few.classes[i]].points.append(share);
        }
        portrait_.axes = "→ " + isolated(plane.x.title);
        if (!plane.y.title.isEmpty())
            portrait_.axes += "  ↑ " + isolated(plane.y.title);
    }

    /// Those from the shown neurons of a level to those of the next.
    void addWeights(std::size_t level) {
        const MatrixView<const float> layer = network_.layer(level);
        std::vector<ShownWeight>& weights = portrait_.weights;
        const std::size_t first = weights.size();
        // Small weights look small, so that links grow as the network learns.
        double full = pixels_ ? 1e-6 : 2;
        for (std::size_t from = 0; from < ids_.size(); ++from) {
            for (std::size_t to = 0; to < ids_.size(); ++to) {
                if (ids_[from].level != level || ids_[to].level != level + 1)
                    continue;
                if (const double value = layer(ids_[from].index, ids_[to].index); value != 0 && std::isfinite(value)) {
                    weights.push_back({from, to, value});
                    full = std::max(full, std::abs(value));
                }
            }
        }
        for (ShownWeight& weight : std::span(weights).subspan(first))
            weight.size = std::abs(weight.value) / full;
    }

    QString countNote() const {
        std::size_t hidden = 0;
        std::size_t dead = 0;
        for (std::size_t level = 1; level < activities_.size(); ++level) {
            hidden += activities_[level].size();
            dead += std::ranges::count_if(activities_[level], &NeuronActivity::isDead);
        }
        const auto shown = std::ranges::count_if(ids_, [&](NeuronId id) { return isHidden(id); });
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
    std::vector<NeuronId> ids_; ///< of the neurons that are shown
    NetworkPortrait portrait_;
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
