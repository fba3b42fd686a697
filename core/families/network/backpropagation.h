#pragma once

#include "core/families/network/network.h"
#include "core/numeric/loss_kernels.h"

namespace cutpoint {

/// The gradient of the loss of a batch (Rumelhart, Hinton and Williams, 1986). Call `setWeights`, then `forward` and
/// `backward` for each block of the batch's rows, then `gradient` for each block of weights. Threads may share blocks
/// out.
class Backpropagation {
public:
    Backpropagation(const Architecture& shape, const FeatureReader& reader, const SoftmaxLoss& loss,
                    std::size_t maxRows);

    /// They must not change until `backward` is done.
    void setWeights(const float* weights);
    /// Returns the summed loss of `rows`, which are the rows of the batch from `first`. The gradient will be that of
    /// `share` times their loss.
    double forward(RowSpan rows, std::size_t first, double share);
    void backward(std::size_t first, std::size_t count);
    /// For as many rows of a layer of weights as `out` has, from `firstInput`, over the first `rows` of the batch.
    void gradient(std::size_t layer, std::size_t firstInput, std::size_t rows, MatrixView<float> out) const;

private:
    const Architecture& shape_;
    const FeatureReader& reader_;
    const SoftmaxLoss& loss_;
    const float* weights_ = nullptr;
    ForwardPass pass_;
    // One for each layer of weights.
    std::vector<FloatMatrix> slopes_;     ///< of the loss, with respect to the weighted sums of its neurons
    std::vector<FloatMatrix> transposed_; ///< its weights; the first layer needs none
};

} // namespace cutpoint
