#include "core/families/network/network.h"

#include "core/base/index_range.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t manyTerms = 100;

} // namespace

std::size_t Architecture::offset(std::size_t layer) const {
    std::size_t offset = 0;
    for (std::size_t before = 0; before < layer; ++before)
        offset += (widths[before] + 1) * paddedWidth(widths[before + 1]);
    return offset;
}

std::size_t Architecture::parameters() const {
    std::size_t count = 0;
    for (std::size_t layer = 0; layer < layers(); ++layer)
        count += (widths[layer] + 1) * widths[layer + 1];
    return count;
}

Network initialNetwork(const Architecture& shape, Random random) {
    Network network{shape, Buffer<float>(shape.size(), 0.0F)};
    if (shape.layers() == 1)
        return network;
    for (std::size_t index = 0; index < shape.layers(); ++index) {
        const MatrixView<float> layer = shape.layer(network.weights.data(), index);
        // Glorot and Bengio, 2010. The sigmoid's slope is a quarter of that of tanh.
        const bool feedsSigmoid = shape.activation == Activation::Sigmoid && index + 1 < shape.layers();
        const double bound =
            (feedsSigmoid ? 4 : 1) * std::sqrt(6.0 / static_cast<double>(layer.rows - 1 + layer.columns));
        for (std::size_t input = 0; input < layer.rows; ++input)
            for (std::size_t neuron = 0; neuron < layer.columns; ++neuron)
                layer(input, neuron) = static_cast<float>(bound * (2 * random.uniform() - 1));
        // The weights of many terms would stay mostly noise if they started larger, and learn slowly if much smaller.
        if (index == 0 && shape.widths[0] > manyTerms)
            for (std::size_t input = 0; input + 1 < layer.rows; ++input)
                for (std::size_t neuron = 0; neuron < layer.columns; ++neuron)
                    layer(input, neuron) *= 0.4F;
        // Random biases spread the first layer's bends over the rows. In later layers they would start ReLUs dead.
        if (index > 0)
            std::fill_n(layer.row(layer.rows - 1), layer.columns, index + 1 < shape.layers() ? 0.1F : 0.0F);
    }
    return network;
}

ForwardPass::ForwardPass(const Architecture& shape, std::size_t maxRows) : shape_(shape) {
    for (const std::size_t width : shape.widths)
        values_.emplace_back(maxRows, width + 1);
}

void ForwardPass::run(const FeatureReader& reader, const float* weights, RowSpan rows, std::size_t first) {
    MatrixView<float> inputs = values_[0].view().someRows(first, rows.size());
    reader.read(rows, inputs);
    for (std::size_t layer = 0; layer < shape_.layers(); ++layer) {
        for (std::size_t row = 0; row < inputs.rows; ++row)
            inputs(row, inputs.columns - 1) = 1;
        const MatrixView<float> outputs = values_[layer + 1].view().someRows(first, rows.size());
        multiplyLevel(layer, inputs, shape_.layer(weights, layer), outputs);
        if (layer + 1 < shape_.layers())
            activate(shape_.activation, outputs.someColumns(0, shape_.widths[layer + 1]));
        inputs = outputs;
    }
}

void ForwardPass::multiplyLevel(std::size_t level, MatrixView<const float> values, MatrixView<const float> b,
                                MatrixView<float> product) const {
    if (level == 0 && shape_.widths[0] >= manyTerms)
        multiplySparse(values, b, product);
    else
        multiply(values, b, product);
}

void propagate(const Network& network, const DesignMatrix& x, const Job& job,
               const std::function<void(RowSpan, const ForwardPass&)>& use) {
    constexpr std::size_t blockRows = 48;
    const FeatureReader reader(x);
    parallelBlocks(x.rows, 16 * blockRows, [&](std::size_t begin, std::size_t end) {
        ForwardPass pass(network.shape, std::min(blockRows, end - begin));
        for (std::size_t first = begin; first < end; first += blockRows) {
            job.checkpoint();
            const Rows rows = indexRange(std::min(blockRows, end - first), first);
            pass.run(reader, network.weights.data(), rows);
            use(rows, pass);
        }
    });
}

} // namespace cutpoint
