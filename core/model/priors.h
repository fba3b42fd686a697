#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// Each class's share of the training rows or, with balanced weights, an equal share for each class that has rows.
inline std::vector<double> classPriors(const TrainingSet& set) {
    const ClassIds& classes = set.rows.classes;
    std::vector<double> priors = set.classWeights();
    for (int id = 0; id < classes.classCount(); ++id)
        priors[id] = priors[id] * classes.counts()[id] / classes.size();
    return priors;
}

} // namespace cutpoint
