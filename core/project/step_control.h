#pragma once

#include "core/experiment/field.h"

#include <QJsonArray>

namespace cutpoint {

inline constexpr std::size_t maxControls = 3;

/// A setting that a lesson's step keeps on screen.
struct StepControl {
    QString key;
    QJsonArray values; ///< those on offer; if empty, the usual ones
    QString label;     ///< if empty, the setting's own
    bool operator==(const StepControl&) const = default;
};

/// Whether a control of this setting has usual values: it is a number, a choice or a flag.
bool hasUsualValues(const Field& setting);

/// The values that the control offers in a step with these settings. Usual numbers rise, and include the step's own.
QJsonArray valuesOf(const StepControl& control, const Experiment& experiment);

} // namespace cutpoint
