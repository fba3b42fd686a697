#pragma once

#include "core/figures/plane.h"

// What the figures share that lay the training rows out on two features.

namespace cutpoint {

/// A kind with its `applies` and `needs`.
FigureKind planeKind(const QString& id, const QString& title);
/// The options "x" and "y".
std::vector<OptionSpec> planeOptions(const View& view, const Options& chosen);

/// The slice that those options choose, with its columns.
struct ChosenSlice {
    ChosenSlice(const Run& run, const Options& options, const Job& job);

    const Column& x;
    const Column& y;
    Plane plane;
};

} // namespace cutpoint
