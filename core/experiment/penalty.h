#pragma once

#include "core/experiment/experiment.h"

namespace cutpoint {

/// scikit-learn's C for the same penalty on this many training rows.
inline double equivalentC(const ModelSettings& model, std::size_t trainingRows) {
    return 1 / (static_cast<double>(trainingRows) * (model.l1 + model.l2OrDefault()));
}

} // namespace cutpoint
