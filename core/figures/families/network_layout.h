#pragma once

#include "core/figures/families/network_neurons.h"
#include "core/figures/figure.h"

// Where the parts of the network's diagram lie. A unit is the height of its text.

namespace cutpoint {

/// What the layout depends on.
struct NetworkOutline {
    Architecture shape;
    /// If the terms are pixels, they are left out, and the first hidden layer is a block of pictures.
    bool pixels = false;
    /// By level. Of a wide level, only the neurons with the most influence.
    std::vector<NeuronId> neurons;
    qsizetype termLetters = 0; ///< of the longest name
    qsizetype classLetters = 0;

    /// The one output of two classes is the viewer itself.
    bool outputIsViewer() const { return shape.widths.back() == 1 && !pixels; }
    QSizeF leastRoom() const;
};

std::vector<NeuronId> shownNeurons(const Architecture& shape,
                                   const std::vector<std::vector<NeuronActivity>>& activities, bool pixels);

/// A button, and the hidden layers that it asks for.
struct LayerButton {
    Box box;
    std::vector<std::size_t> widths;
};

struct NetworkLayout {
    std::vector<QRectF> neurons; ///< for each of the outline's
    /// The large picture: of the output, or of the neuron under the mouse. There is a line of room above it, and two
    /// below.
    QRectF viewer;
    std::vector<LayerButton> buttons;
    Texts counts;
};

/// The room must be at least the outline's least.
NetworkLayout layOutNetwork(const NetworkOutline& outline, QSizeF room);

} // namespace cutpoint
