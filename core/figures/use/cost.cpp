#include "core/figures/use/cost.h"

#include "core/base/text.h"
#include "core/metrics/usefulness.h"

#include <cmath>

namespace cutpoint {
namespace {

QString savingInWords(double saving) {
    if (saving == 0)
        return Text::tr("the same as");
    return (saving > 0 ? Text::tr("%1 less than") : Text::tr("%1 more than")).arg(formatNumber(std::abs(saving), 3));
}

} // namespace

QString costSentence(const Confusion& counts, const Decision& decision) {
    const std::optional<TotalCosts> costs = totalCosts(counts, decision);
    if (!costs)
        return {};
    return Text::tr("%1 rows cost %2 in all: %3 flagging none, and %4 flagging all")
        .arg(formatCount(counts.total()), formatNumber(costs->model, 3),
             savingInWords(costs->flaggingNone - costs->model), savingInWords(costs->flaggingAll - costs->model));
}

} // namespace cutpoint
