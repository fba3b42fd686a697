#pragma once

#include "core/families/network/network.h"
#include "core/figures/surface.h"

namespace cutpoint {

/// What one neuron does on a sample of the training rows. The terms count as the neurons of level 0.
struct NeuronActivity {
    Range outputs;
    double activeShare = 0; ///< of the rows for which its output is above zero
    int favouriteClass = 0; ///< the class with the highest mean output
    double influence = 0;   ///< the deviation of its output, times the length of its outgoing weights

    /// It gives the same for every row, and so tells the next layer nothing.
    bool isDead() const { return outputs.length() < 1e-4; }
};

/// For each level but the outputs, and each of its neurons.
std::vector<std::vector<NeuronActivity>> neuronActivities(const Network& network, const DesignMatrix& x,
                                                          const ClassIds& classes, const Job& job);

/// A neuron, by its level and its place there.
struct NeuronId {
    std::size_t level = 0;
    std::size_t index = 0;
    bool operator==(const NeuronId&) const = default;
};

/// The outputs of some neurons for each row.
std::vector<std::vector<double>> neuronOutputs(const Network& network, std::span<const NeuronId> neurons,
                                               const DesignMatrix& x, const Job& job);

} // namespace cutpoint
