#pragma once

#include "ui/export/figure_files.h"

// A plate in motion. Each function throws an InputError or Cancelled.

namespace cutpoint {

/// From the first epoch to the last, or from the lowest threshold to the highest.
enum class Motion { Training, Threshold };

struct Animation {
    Motion motion = Motion::Training;
    int frames = 21; ///< at most; training has no more than its history

    static constexpr int mostFrames = 999;
};

/// Numbered PNG files in a folder, which is made if need be. Returns their paths.
QStringList writeFrames(const Plate& plate, const Animation& animation, const QString& folder, const Job& job);
/// One GIF that repeats, with a rest on its last frame.
void writeGif(const Plate& plate, const Animation& animation, const QString& path, const Job& job);

} // namespace cutpoint
