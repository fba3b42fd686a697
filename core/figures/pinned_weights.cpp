#include "core/figures/pinned_weights.h"

#include "core/base/text.h"
#include "core/figures/class_weights.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/shared_terms.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Models on the terms of the current run, which comes first. A weight is NaN where a model lacks the term.
struct ComparedWeights {
    std::vector<LinearModel> models;
    QStringList names;
    std::vector<Ink> inks;
};

Figure groupedBars(const ComparedWeights& all, const QStringList& terms, const QString& title) {
    constexpr double groupThickness = 0.8;
    const std::vector<double> sizes = largestWeights(all.models);
    const std::vector<std::size_t> shown = largest(sizes, maxListedNames);
    const double thickness = groupThickness / static_cast<double>(all.models.size());

    Figure figure{.note = largestNote(shown.size(), sizes.size())};
    Range range{0, 0};
    Layers zeros;
    for (qsizetype index = 0; index < all.names.size(); ++index) {
        Bars bars{all.names[index], all.inks[index]};
        Dots none{.ink = bars.ink};
        for (qsizetype place = 0; place < std::ssize(shown); ++place) {
            const double weight = all.models[index].weights[shown[place]];
            const double top = placeOf(place, std::ssize(shown)) + groupThickness / 2 - index * thickness;
            range.include(weight);
            if (weight == 0)
                none.points.append({0, top - thickness / 2});
            if (!std::isnan(weight))
                bars.bars.append(QRectF(0, top - thickness, weight, thickness).normalized());
        }
        figure.layers.emplace_back(std::move(bars));
        if (!none.points.isEmpty())
            zeros.emplace_back(std::move(none));
    }
    figure.layers.emplace_back(Guide{.ink = Ink::Muted, .stroke = Stroke::Solid});
    if (!zeros.empty())
        zeros.emplace_back(Dots{Text::tr("Exactly zero"), Ink::Text});
    std::ranges::move(zeros, std::back_inserter(figure.layers));
    QStringList labels;
    for (const std::size_t term : shown)
        labels << terms[static_cast<qsizetype>(term)];
    figure.x = axisOver(title, range);
    figure.y = listAxis(labels);
    return figure;
}

} // namespace

std::optional<Figure> pinnedWeightsFigure(const View& view, const QString& title) {
    const Fit& fit = *view.run->fit;
    const ShownPins shown = pinnedModels(
        view, [&](const Run& pinned) { return pinned.fit->model->linear() && SharedTerms::between(*pinned.fit, fit); });
    if (shown.pins.empty())
        return {};
    ComparedWeights all{{*fit.model->linear()}, {shown.runName}, {Ink::Accent}};
    bool rescaled = false;
    for (const ShownPin& pin : shown.pins) {
        const SharedTerms shared = *SharedTerms::between(*pin.run->fit, fit);
        all.models.push_back(shared.converted(*pin.run->fit->model->linear()));
        all.names << pin.name;
        all.inks.push_back(pin.ink);
        rescaled = rescaled || shared.rescales();
    }

    const QStringList terms = fit.encoder.termNames();
    const std::optional<PixelMap> pixels = PixelMap::of(*view.run->data->train.table, terms);
    if (pixels)
        for (LinearModel& model : all.models)
            std::ranges::replace_if(model.weights, [](double weight) { return std::isnan(weight); }, 0);
    Figure figure = pixels ? weightPictures(*pixels, all.models, all.names) : groupedBars(all, terms, title);
    figure.note =
        joined({pixels ? title : figure.note, rescaled ? Text::tr("Pins in this run's units") : QString(), shown.note});
    return figure;
}

} // namespace cutpoint
