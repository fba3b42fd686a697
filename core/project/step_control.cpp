#include "core/project/step_control.h"

#include "core/experiment/keys.h"
#include "core/model/tuning.h"
#include "core/settings/fields.h"

#include <cmath>
#include <set>

namespace cutpoint {
namespace {

/// 1, 2, 3, 5, 10, 20 and so on, between two positive numbers.
std::set<double> roundNumbers(double from, double to) {
    const std::vector<double> numbers = roundValues(from, to, {1, 2, 3, 5});
    return {numbers.begin(), numbers.end()};
}

std::set<double> usualNumbers(const Field& setting, double own) {
    constexpr int evenSteps = 20;
    const bool whole = setting.type == Field::Type::Integer;
    if (setting.usualMaximum > 0)
        return roundNumbers(setting.usualMinimum, setting.usualMaximum);
    std::set<double> numbers;
    if (whole && setting.maximum - setting.minimum <= evenSteps) {
        for (int step = 0; step <= evenSteps; ++step)
            numbers.insert(setting.minimum + step);
    } else if (!whole && setting.maximum <= 1) {
        for (int step = 0; step <= evenSteps; ++step)
            numbers.insert(1.0 * step / evenSteps);
    } else {
        const double middle = own > 0 ? own : 1;
        numbers = roundNumbers(whole ? std::max(1.0, middle / 30) : middle / 30, middle * 30);
    }
    return numbers;
}

} // namespace

bool hasUsualValues(const Field& setting) {
    using enum Field::Type;
    return setting.type == Flag || setting.type == Integer || setting.type == Field::Type::Number ||
           setting.type == LogNumber || setting.type == Field::Type::Choice;
}

QJsonArray valuesOf(const StepControl& control, const Experiment& experiment) {
    const Field& setting = field(control.key);
    if (!control.values.isEmpty())
        return control.values;
    if (setting.type == Field::Type::Flag)
        return {false, true};
    QJsonArray values;
    if (setting.type == Field::Type::Choice) {
        for (std::size_t index = 0; index < setting.choices.size(); ++index)
            if (setting.key != keys::solverKind || canSolve(static_cast<SolverKind>(index), experiment.recipe))
                values << setting.choices[index].name;
        return values;
    }
    const QJsonValue own = setting.value(experiment);
    std::set<double> numbers = usualNumbers(setting, own.toDouble());
    if (own.isDouble())
        numbers.insert(own.toDouble());
    else
        values << own;
    for (const double number : numbers)
        if (number >= setting.minimum && number <= setting.maximum)
            values << number;
    return values;
}

} // namespace cutpoint
