#pragma once

#include "core/experiment/solver_settings.h"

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

} // namespace cutpoint
