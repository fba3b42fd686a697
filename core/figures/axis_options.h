#pragma once

#include "core/figures/catalogue.h"

// Which features a plot has on its axes.

namespace cutpoint {

/// The two features most strongly associated with the class, numbers before categories. Painting does not change the
/// choice.
QStringList strongestFeatures(const TablePtr& table, const Label& label, const QStringList& features);

/// The options "x" and "y", which default to those two. There must be two features or more.
std::vector<OptionSpec> axisOptions(const TablePtr& table, const Label& label, const QStringList& features,
                                    const Options& chosen);

} // namespace cutpoint
