#pragma once

#include "core/figures/pixel_map.h"

namespace cutpoint {

inline bool hasClassWeights(const View& view) {
    return view.run && !view.run->fit->model->linearByClass().empty();
}

/// For each term, the largest size of its weight in any of the models. NaN weights are passed over.
std::vector<double> largestWeights(std::span<const LinearModel> models);

/// A named picture for each model, all on one scale.
Figure weightPictures(const PixelMap& pixels, std::span<const LinearModel> models, const QStringList& names);

/// A picture for each class where the terms are pixels, and otherwise a heat map of the strongest terms.
Figure classWeightsFigure(const Run& run, const QString& note);

} // namespace cutpoint
