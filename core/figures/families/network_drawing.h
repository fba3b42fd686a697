#pragma once

#include "core/figures/families/network_layout.h"

namespace cutpoint {

/// How a neuron looks, wherever it lies.
struct NeuronLook {
    QString name;
    QString caption; ///< while the mouse is on it
    bool dead = false;
    std::optional<Shading> picture;
    Box box; ///< stands in where there is no picture
};

/// A weight between two of the outline's neurons.
struct ShownWeight {
    std::size_t from = 0;
    std::size_t to = 0;
    double value = 0;
    double size = 0; ///< from 0 to 1
};

/// What the diagram shows, whatever its size.
struct NetworkPortrait {
    NetworkOutline outline;
    std::vector<NeuronLook> neurons; ///< for each of the outline's
    std::vector<ShownWeight> weights;

    // The viewer's contents.
    Shading overview; ///< while the mouse is on no neuron
    QString overviewName;
    std::vector<Dots> rows;        ///< by class, in the unit square
    QString axes;                  ///< "→ x  ↑ y"
    std::optional<Surface> scores; ///< of two classes
    ScoreScale scale = ScoreScale::LogOdds;
};

/// The diagram, which fits itself to any room.
Figure networkDrawing(NetworkPortrait portrait);

} // namespace cutpoint
