#include "core/families/network/backpropagation.h"

#include <cmath>

namespace cutpoint {

Backpropagation::Backpropagation(const Architecture& shape, const FeatureReader& reader, const SoftmaxLoss& loss,
                                 std::size_t maxRows)
    : shape_(shape), reader_(reader), loss_(loss), pass_(shape, maxRows) {
    for (std::size_t layer = 0; layer < shape.layers(); ++layer) {
        slopes_.emplace_back(maxRows, shape.widths[layer + 1]);
        transposed_.emplace_back(layer > 0 ? shape.widths[layer + 1] : 0, shape.widths[layer]);
    }
}

void Backpropagation::setWeights(const float* weights) {
    weights_ = weights;
    for (std::size_t layer = 1; layer < shape_.layers(); ++layer) {
        const MatrixView<const float> from = shape_.layer(weights, layer);
        const MatrixView<float> to = transposed_[layer].view();
        for (std::size_t neuron = 0; neuron < to.rows; ++neuron)
            for (std::size_t input = 0; input < to.columns; ++input)
                to(neuron, input) = from(input, neuron);
    }
}

double Backpropagation::forward(RowSpan rows, std::size_t first, double share) {
    pass_.run(reader_, weights_, rows, first);
    const MatrixView<const float> logits = pass_.values(shape_.layers()).someRows(first, rows.size());
    const MatrixView<float> slopes = slopes_.back().view().someRows(first, rows.size());

    // The one output of two classes is the positive's logit. That of the negative stays 0.
    const std::size_t classes = loss_.classWeights.size();
    std::vector<double> margins(classes * rows.size());
    const Strided<double> outputs{&margins[(classes - slopes.columns) * rows.size()], rows.size()};
    for (std::size_t i = 0; i < rows.size(); ++i)
        for (std::size_t k = 0; k < slopes.columns; ++k)
            outputs[k][i] = logits(i, k);
    const double loss = loss_.toSlopes(rows, {margins.data(), rows.size()}).loss;
    // A smaller slope changes no weight, and would lead to subnormal floats, which are slow.
    constexpr double negligible = 1e-12;
    for (std::size_t i = 0; i < rows.size(); ++i)
        for (std::size_t k = 0; k < slopes.columns; ++k)
            slopes(i, k) = std::abs(outputs[k][i]) < negligible ? 0 : static_cast<float>(share * outputs[k][i]);
    return loss;
}

void Backpropagation::backward(std::size_t first, std::size_t count) {
    for (std::size_t layer = shape_.layers() - 1; layer > 0; --layer) {
        const MatrixView<float> earlier = slopes_[layer - 1].view().someRows(first, count);
        multiply(slopes_[layer].view().someRows(first, count), transposed_[layer].view(), earlier);
        chainSlopes(shape_.activation, pass_.values(layer).someRows(first, count), earlier);
    }
}

void Backpropagation::gradient(std::size_t layer, std::size_t firstInput, std::size_t rows,
                               MatrixView<float> out) const {
    pass_.multiplyLevel(layer, pass_.values(layer).someRows(0, rows).someColumns(firstInput, out.rows).transposed(),
                        slopes_[layer].view().someRows(0, rows), out);
}

} // namespace cutpoint
