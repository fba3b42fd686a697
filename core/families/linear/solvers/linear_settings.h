#pragma once

#include "core/experiment/experiment.h"

namespace cutpoint {

enum class Loss { Logistic, Hinge };

/// What a linear model minimises.
struct LinearSettings {
    Loss loss = Loss::Logistic;
    double l1 = 0;
    double l2 = 0;
    ClassWeight classWeight = ClassWeight::None;
    bool firth = false;

    bool isPenalised() const { return l1 > 0 || l2 > 0; }
};

inline LinearSettings linearSettings(const ModelSettings& model) {
    return {model.kind == ModelKind::Svm ? Loss::Hinge : Loss::Logistic, model.l1, model.l2OrDefault(),
            model.classWeight, model.firth};
}

} // namespace cutpoint
