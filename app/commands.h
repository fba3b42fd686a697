#pragma once

#include <QStringList>

// The commands that need no display. Each throws an InputError for bad input.

namespace cutpoint {

void runCommand(const QStringList& arguments);

} // namespace cutpoint
