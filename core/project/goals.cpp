#include "core/project/goals.h"

#include "core/base/text.h"
#include "core/project/live_text.h"

#include <cmath>

namespace cutpoint {
namespace {

/// An error rate of 1 - 0.9 is 10%, and not below it.
bool equalsBound(double value, const Goal& goal) {
    return std::abs(value - goal.bound) <= 1e-12 * std::abs(goal.bound);
}

QString formatLike(const Goal& goal, double value, int digits) {
    const LiveNumber::Kind kind = liveNumber(goal.of).kind;
    if (kind == LiveNumber::Kind::Share)
        return formatNumber(100 * value, digits) + '%';
    return formatNumber(value, kind == LiveNumber::Kind::Count ? 12 : digits);
}

/// With enough digits to tell it from the bound, so that 89.96% does not read as a 90% that fails.
QString formatReached(const Goal& goal, double value) {
    int digits = 3;
    while (!equalsBound(value, goal) && digits < 12 &&
           formatLike(goal, value, digits) == formatLike(goal, goal.bound, digits))
        ++digits;
    return formatLike(goal, value, digits);
}

} // namespace

QStringList relationLabels() {
    return {Text::tr("at least"), Text::tr("over"), Text::tr("at most"), Text::tr("under")};
}

bool isMet(const Goal& goal, const View& view, const Threshold& threshold) {
    using enum Goal::Relation;
    const std::optional<double> value = liveValue(goal.of, view, threshold);
    if (!value)
        return false;
    if (equalsBound(*value, goal))
        return goal.relation == AtLeast || goal.relation == AtMost;
    return goal.relation == AtLeast || goal.relation == Above ? *value > goal.bound : *value < goal.bound;
}

QString describeGoal(const Goal& goal) {
    return QString("%1 %2 %3")
        .arg(liveNumber(goal.of).label, relationLabels().at(static_cast<int>(goal.relation)),
             formatLike(goal, goal.bound, 6));
}

QString goalProgress(const Goal& goal, const View& view, const Threshold& threshold) {
    if (!view.run)
        return describeGoal(goal);
    const std::optional<double> value = liveValue(goal.of, view, threshold);
    return Text::tr("%1 %2 (now %3)")
        .arg(isMet(goal, view, threshold) ? "✓" : "✗", describeGoal(goal),
             value ? formatReached(goal, *value) : formatNumber({}));
}

} // namespace cutpoint
