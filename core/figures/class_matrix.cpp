#include "core/figures/class_matrix.h"

#include "core/base/text.h"

#include <algorithm>

namespace cutpoint {
namespace {

bool isAmong(const std::vector<Outcome>& outcomes, ClassCell cell, int focus) {
    return std::ranges::count(outcomes, outcomeOf(cell.truth == focus, cell.called == focus)) > 0;
}

} // namespace

QString ClassMatrix::columnName(int called) const {
    return called < rows() ? names[called] : Text::tr("undecided");
}

std::optional<double> ClassMatrix::share(ClassCell cell) const {
    const std::size_t whole = show == Show::OfAll ? counts.decided() + counts.undecided()
                                                  : counts.actual(cell.truth) + counts.count(cell.truth, rows());
    return ratio(counts.count(cell.truth, cell.called), whole);
}

std::optional<double> ClassMatrix::number(ClassCell cell) const {
    return show == Show::Counts ? std::optional<double>(counts.count(cell.truth, cell.called)) : share(cell);
}

QString ClassMatrix::text(ClassCell cell) const {
    constexpr int maxClassesWithDecimals = 5;
    const std::optional<double> part = share(cell);
    if (show == Show::Counts)
        return formatCount(counts.count(cell.truth, cell.called));
    if (!part)
        return "–";
    if (rows() <= maxClassesWithDecimals)
        return formatPercent(part);
    return *part > 0 && *part < 0.005 ? "<1%" : formatPercent(part, 0);
}

QString ClassMatrix::describe(ClassCell cell) const {
    const QString truth = isolated(names[cell.truth]);
    if (cell.called == rows())
        return Text::tr("%1 left undecided").arg(truth);
    return cell.called == cell.truth ? Text::tr("%1 called rightly").arg(truth)
                                     : Text::tr("%1 taken for %2").arg(truth, isolated(names[cell.called]));
}

bool ClassMatrix::isLit(ClassCell cell) const {
    if (!explained || cell.called == rows())
        return false;
    if (explained == Metric::BaselineAccuracy)
        return cell.truth == counts.commonest();
    return classMetric(*explained) ? cell.truth == cell.called : isAmong(info(*explained).numerator, cell, rule.focus);
}

bool ClassMatrix::isDimmed(ClassCell cell) const {
    return explained && (cell.called == rows() || !isAmong(info(*explained).denominator, cell, rule.focus));
}

} // namespace cutpoint
