#include "core/figures/families/network_neurons.h"

#include "core/base/index_range.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {
namespace {

/// `outgoing` are the neuron's weights into the next layer.
NeuronActivity activityOf(MatrixView<const float> outputs, std::size_t neuron, std::span<const float> outgoing,
                          const ClassIds& classes) {
    NeuronActivity activity;
    const auto rows = static_cast<double>(outputs.rows);
    std::vector<double> classMeans(classes.classCount());
    float low = HUGE_VALF, high = -HUGE_VALF;
    double mean = 0, meanSquare = 0;
    for (std::size_t row = 0; row < outputs.rows; ++row) {
        const float output = outputs(row, neuron);
        low = std::min(low, output);
        high = std::max(high, output);
        mean += output / rows;
        meanSquare += output * (output / rows);
        activity.activeShare += (output > 0) / rows;
        classMeans[classes[row]] += output / static_cast<double>(classes.counts()[classes[row]]);
    }
    activity.outputs = {low, high};
    activity.favouriteClass = static_cast<int>(std::ranges::max_element(classMeans) - classMeans.begin());
    const double squaredLength = std::inner_product(outgoing.begin(), outgoing.end(), outgoing.begin(), 0.0);
    const double influence = std::sqrt((meanSquare - mean * mean) * squaredLength);
    activity.influence = std::isfinite(influence) ? influence : 0;
    return activity;
}

} // namespace

std::vector<std::vector<NeuronActivity>> neuronActivities(const Network& network, const DesignMatrix& x,
                                                          const ClassIds& classes, const Job& job) {
    const Rows rows = indexRange(x.rows);
    ForwardPass pass(network.shape, x.rows);
    pass.run(FeatureReader(x), network.weights.data(), rows);
    std::vector<std::vector<NeuronActivity>> levels(network.shape.layers());
    for (std::size_t level = 0; level < levels.size(); ++level) {
        job.checkpoint();
        const MatrixView<const float> weights = network.layer(level);
        for (std::size_t neuron = 0; neuron < network.shape.widths[level]; ++neuron)
            levels[level].push_back(
                activityOf(pass.values(level), neuron, {weights.row(neuron), weights.columns}, classes));
    }
    return levels;
}

std::vector<std::vector<double>> neuronOutputs(const Network& network, std::span<const NeuronId> neurons,
                                               const DesignMatrix& x, const Job& job) {
    std::vector outputs(neurons.size(), std::vector<double>(x.rows));
    propagate(network, x, job, [&](RowSpan rows, const ForwardPass& pass) {
        for (std::size_t n = 0; n < neurons.size(); ++n) {
            const MatrixView<const float> values = pass.values(neurons[n].level);
            for (std::size_t i = 0; i < rows.size(); ++i)
                outputs[n][rows[i]] = values(i, neurons[n].index);
        }
    });
    return outputs;
}

} // namespace cutpoint
