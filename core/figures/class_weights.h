#pragma once

#include "core/figures/figure.h"

// For a run whose model has `classWeights`.

namespace cutpoint {

inline bool hasClassWeights(const View& view) {
    return view.run && !view.run->fit->model->linearByClass().empty();
}

/// A picture for each class where the terms are pixels, and otherwise a heat map of the strongest terms.
Figure classWeightsFigure(const Run& run, const QString& note);

} // namespace cutpoint
