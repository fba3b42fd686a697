#pragma once

#include "core/base/job.h"
#include "core/base/random.h"
#include "core/families/network/activation.h"

#include <functional>
#include <memory>

namespace cutpoint {

/// The shape of a multilayer perceptron, and the layout of its weights in one array.
struct Architecture {
    /// The terms, each hidden layer, and the outputs: one for two classes, and else one for each.
    std::vector<std::size_t> widths;
    Activation activation = Activation::Relu;

    /// Layer l of weights joins `widths[l]` values to `widths[l + 1]`.
    std::size_t layers() const { return widths.size() - 1; }
    /// Where a layer starts in the array.
    std::size_t offset(std::size_t layer) const;
    /// Of the array, padding included.
    std::size_t size() const { return offset(layers()); }
    /// Weights and biases.
    std::size_t parameters() const;

    /// A column for each neuron: a row for each of its inputs, and a last row of biases.
    template <class T>
    MatrixView<T> layer(T* weights, std::size_t index) const {
        return {weights + offset(index), widths[index] + 1, widths[index + 1], paddedWidth(widths[index + 1])};
    }
};

struct Network {
    Architecture shape;
    Buffer<float> weights;

    MatrixView<const float> layer(std::size_t index) const { return shape.layer(weights.data(), index); }
};
using NetworkPtr = std::shared_ptr<const Network>;

/// Random weights that keep the size of the signal from layer to layer. With no hidden layer they are zeros.
Network initialNetwork(const Architecture& shape, Random random);

/// The values of every neuron for a batch of rows. Threads may work on different rows of it.
class ForwardPass {
public:
    ForwardPass(const Architecture& shape, std::size_t maxRows);

    /// Runs `rows` through the network, as the rows of the batch from `first`.
    void run(const FeatureReader& reader, const float* weights, RowSpan rows, std::size_t first = 0);
    /// Level 0 holds the terms, and the last the logits. A column of ones follows, which the biases multiply.
    MatrixView<const float> values(std::size_t level) const { return values_[level].view(); }

    /// `multiply` for the values of a level, which skips the zeros among many terms.
    void multiplyLevel(std::size_t level, MatrixView<const float> values, MatrixView<const float> b,
                       MatrixView<float> product) const;

private:
    const Architecture& shape_;
    std::vector<FloatMatrix> values_;
};

/// Runs all rows through the network on all cores, and hands each block of consecutive rows to `use`.
void propagate(const Network& network, const DesignMatrix& x, const Job& job,
               const std::function<void(RowSpan, const ForwardPass&)>& use);

} // namespace cutpoint
