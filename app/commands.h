#pragma once

#include <QStringList>

// The commands that need no display. Each throws an InputError for bad input.

namespace cutpoint {

/// Whether `run` with these arguments draws, and so needs a QApplication.
bool runDraws(const QStringList& arguments);
void runCommand(const QStringList& arguments);
void predictCommand(const QStringList& arguments);

} // namespace cutpoint
