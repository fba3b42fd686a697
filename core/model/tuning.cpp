#include "core/model/tuning.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

std::size_t leastLoss(const Trials& trials) {
    const auto loss = [](const std::optional<Trial>& trial) {
        return trial ? trial->test.loss.value_or(HUGE_VAL) : HUGE_VAL;
    };
    return std::ranges::min_element(trials, {}, loss) - trials.begin();
}

std::vector<double> roundValues(double low, double high, std::initializer_list<int> digits) {
    std::vector<double> values;
    for (int exponent = std::floor(std::log10(low)); exponent <= std::log10(high) + 1; ++exponent)
        for (const int digit : digits)
            // Through text, so that each is the number that a user would type.
            if (const double value = QString("%1e%2").arg(digit).arg(exponent).toDouble();
                value >= low && value <= high)
                values.push_back(value);
    return values;
}

} // namespace cutpoint
