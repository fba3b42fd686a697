#pragma once

#include "core/figures/catalogue.h"

class QMenu;

namespace cutpoint {

/// "Label: the current choice".
QString describeOption(const OptionSpec& option);

/// A few choices become entries of the menu, and many become a list with a search box. `chosen` gets the new value.
void fillOptionMenu(QMenu& menu, const OptionSpec& option, const std::function<void(const QString&)>& chosen);

} // namespace cutpoint
