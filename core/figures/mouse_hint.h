#pragma once

#include <QString>

// A note or caption can say what the mouse does. That belongs on the screen, and not in an export.

namespace cutpoint {

/// The same words with an invisible mark, to be a whole note or caption, or one of its `joined` parts.
QString mouseHint(const QString& words);
QString withoutMouseHints(const QString& words);

} // namespace cutpoint
