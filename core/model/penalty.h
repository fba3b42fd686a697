#pragma once

#include "core/model/option.h"

namespace cutpoint {

const Option<double>& l1Option();
const Option<double>& l2Option();
/// An SVM's other way to give L2, which is then 1 / (training rows × C).
const Option<double>& cOption();

/// l1·‖w‖₁ + ½·l2·‖w‖², added to the mean loss.
struct Penalty {
    double l1 = 0;
    double l2 = 0;

    /// As the recipe gives it; a strength that is left out is 0.
    static Penalty of(const Recipe& recipe) {
        return {l1Option().in(recipe).value_or(0), l2Option().in(recipe).value_or(0)};
    }

    bool any() const { return l1 > 0 || l2 > 0; }
    /// "0.1·‖w‖₁ + ½·0.2·‖w‖²"
    QString formula() const;
    /// scikit-learn's C for the same penalty on this many training rows.
    double equivalentC(std::size_t rows) const { return 1 / (static_cast<double>(rows) * (l1 + l2)); }
    bool operator==(const Penalty&) const = default;
};

} // namespace cutpoint
