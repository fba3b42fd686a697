#include "core/features/scaling.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

#include <algorithm>

namespace cutpoint {

Scale scaleFor(const QString& term, const NumberSummary& values, Scaling scaling) {
    if (!std::isfinite(values.high - values.low) || values.deviation == 0)
        throw InputError(Text::tr("The values of %1 are too extreme to compute with. Change their unit, or leave the "
                                  "column out (features.columns).")
                             .arg(quoted(term)),
                         Remedy{Text::tr("Choose the features"), keys::featuresColumns});
    if (scaling == Scaling::ZScore)
        return {values.mean, values.deviation};
    if (scaling == Scaling::MinMax)
        return {values.low, values.high - values.low};
    // Solvers sum the squares of terms as floats.
    if (const double largest = std::max(-values.low, values.high); largest > 1e15)
        throw InputError(Text::tr("%1 reaches %2, which is too large to use unscaled. Scale the features "
                                  "(features.scaling).")
                             .arg(quoted(term), formatNumber(largest)),
                         Remedy{Text::tr("Scale the features"), keys::featuresScaling, "z-score"});
    return {};
}

} // namespace cutpoint
