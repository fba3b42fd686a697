#pragma once

#include "core/figures/catalogue.h"

class QMenu;
class QWidget;

namespace cutpoint {

using OptionChosen = std::function<void(const QString& key, const QString& value)>;

/// The value of a typed option as the user would type it.
QString typedText(const OptionSpec& option);

/// Hides a menu and those that it opened from.
void closeMenus(QMenu& menu);

/// Drop-downs and boxes for numbers, to stand in a menu. A number counts on Enter, or when its box is left.
QWidget* makeOptionForm(QMenu& menu, const std::vector<OptionSpec>& options, const OptionChosen& chosen);

} // namespace cutpoint
