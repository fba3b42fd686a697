#pragma once

#include <QString>

// Preferences and kept work lie where the system wants them, or in the folder that CUTPOINT_HOME names.

namespace cutpoint {

/// Call this once at the start, so that QSettings follows CUTPOINT_HOME.
void placeSettings();

/// Sets CUTPOINT_HOME, for this program and any that it starts.
void moveHome(const QString& folder);

/// A folder for what the program keeps by itself, such as recovery files. It may not exist yet.
QString homeFolder(const QString& name);

} // namespace cutpoint
