#pragma once

#include "core/figures/families/network_neurons.h"

// Where the parts of the network's diagram lie. A unit is the distance from one neuron to the next in a full column.

namespace cutpoint {

struct NeuronPlace {
    NeuronId id;
    QRectF rect;
};

/// A button, and the hidden layers that it asks for.
struct LayerButton {
    Box box;
    std::vector<std::size_t> widths;
};

struct NetworkLayout {
    QSizeF size;
    /// By level. Of a wide level, only the neurons with the most influence.
    std::vector<NeuronPlace> neurons;
    /// The large picture: of the output, or of the neuron under the mouse.
    QRectF viewer;
    std::vector<LayerButton> buttons;
    Texts counts;
};

/// If the terms are `pixels`, they are left out, and the first hidden layer is a block of pictures. The one output of
/// two classes is otherwise the viewer itself.
NetworkLayout layOutNetwork(const Architecture& shape, const std::vector<std::vector<NeuronActivity>>& activities,
                            bool pixels, double termLabelWidth, double classLabelWidth);

} // namespace cutpoint
