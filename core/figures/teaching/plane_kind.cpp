#include "core/figures/teaching/plane_kind.h"

#include "core/base/text.h"
#include "core/figures/axis_options.h"

namespace cutpoint {

FigureKind planeKind(const QString& id, const QString& title) {
    return {.id = id,
            .title = title,
            .applies =
                [](const View& view) {
                    return view.run && !view.run->fit->encoder.terms.empty() && view.run->data->features.size() >= 2 &&
                           view.run->data->features.size() <= maxSliceFeatures;
                },
            .needs = Text::tr("This needs a model that learns from 2 to %1 features.").arg(maxSliceFeatures)};
}

std::vector<OptionSpec> planeOptions(const View& view, const Options& chosen) {
    const Dataset& data = *view.run->data;
    return axisOptions(data.train.table, data.label, data.features, chosen);
}

ChosenSlice::ChosenSlice(const Run& run, const Options& options, const Job& job)
    : x(run.data->train.table->column(options["x"])), y(run.data->train.table->column(options["y"])),
      plane(slice(*run.data->train.table, x, &y, run.fit.get(), job, hasEqualUnits(run.recipe.data))) {}

} // namespace cutpoint
