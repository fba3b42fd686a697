#pragma once

#include "core/figures/view.h"

namespace cutpoint {

/// One condition of an exercise, such as "recall at least 90%".
struct Goal {
    enum class Relation { AtLeast, Above, AtMost, Below };

    QString of; ///< the name of a live number
    Relation relation = Relation::AtLeast;
    double bound = 0; ///< a share runs from 0 to 1
    bool operator==(const Goal&) const = default;
};

/// In the order of `Goal::Relation`.
QStringList relationLabels();

/// False while there is no result.
bool isMet(const Goal& goal, const View& view, const Threshold& threshold);
/// "Recall at least 90%".
QString describeGoal(const Goal& goal);
/// "✗ Recall at least 90% (now 85.2%)". While there is no result, it has neither mark nor value.
QString goalProgress(const Goal& goal, const View& view, const Threshold& threshold);

} // namespace cutpoint
