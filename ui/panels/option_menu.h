#pragma once

#include "ui/panels/option_form.h"

namespace cutpoint {

/// "Label: the current choice".
QString describeOption(const OptionSpec& option);

/// A few choices become entries of the menu, and many become a list with a search box. A typed number, or an
/// option of several parts, becomes a form.
void fillOptionMenu(QMenu& menu, const OptionSpec& option, const OptionChosen& chosen);

} // namespace cutpoint
