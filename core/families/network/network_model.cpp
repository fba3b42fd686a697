#include "core/families/network/network_model.h"

#include "core/model/json.h"
#include "core/model/log_odds.h"

#include <algorithm>

namespace cutpoint {
namespace {

struct StoredNetwork {
    Activation activation = Activation::Relu;
    /// For each layer and each of its neurons: the weights of the inputs, and then the bias.
    std::vector<std::vector<std::vector<double>>> layers;
};

constexpr auto membersOf(const StoredNetwork&) {
    return std::make_tuple(std::pair("activation", &StoredNetwork::activation),
                           std::pair("layers", &StoredNetwork::layers));
}

Architecture shapeOf(const StoredNetwork& stored, std::size_t terms) {
    Architecture shape{{terms}, stored.activation};
    for (const auto& neurons : stored.layers) {
        requireIntact(!neurons.empty() &&
                          std::ranges::all_of(
                              neurons, [&](const auto& weights) { return weights.size() == shape.widths.back() + 1; }),
                      "layers");
        shape.widths.push_back(neurons.size());
    }
    requireIntact(shape.layers() > 0 && shape.widths.back() != 2 && shape.widths.back() <= ClassIds::maxClasses,
                  "layers");
    return shape;
}

} // namespace

ScoreMatrix NetworkModel::scoreWith(const NetworkPtr& network, const DesignMatrix& x, const Job& job) const {
    std::vector<Scores> logits(network->shape.widths.back());
    for (Scores& column : logits)
        column.resize(x.rows);
    propagate(*network, x, job, [&](RowSpan rows, const ForwardPass& pass) {
        const MatrixView<const float> outputs = pass.values(network->shape.layers());
        for (std::size_t k = 0; k < logits.size(); ++k)
            for (std::size_t i = 0; i < rows.size(); ++i)
                logits[k][rows[i]] = outputs(i, k);
    });
    return logits.size() == 1 ? ScoreMatrix(std::move(logits.front())) : logOddsAgainstRest(std::move(logits));
}

QJsonObject NetworkModel::save() const {
    requireSavable(std::ranges::all_of(network().weights, [](float weight) { return std::isfinite(weight); }));
    StoredNetwork saved{network().shape.activation};
    for (std::size_t index = 0; index < network().shape.layers(); ++index) {
        const MatrixView<const float> layer = network().layer(index);
        auto& neurons = saved.layers.emplace_back(layer.columns, std::vector<double>(layer.rows));
        for (std::size_t neuron = 0; neuron < layer.columns; ++neuron)
            for (std::size_t input = 0; input < layer.rows; ++input)
                neurons[neuron][input] = layer(input, neuron);
    }
    return {{"network", stored(saved)}};
}

ModelPtr NetworkModel::load(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("network"))
        return nullptr;
    const auto saved = restored<StoredNetwork>(json["network"], "network");
    Network network{shapeOf(saved, encoder.terms.size())};
    network.weights.assign(network.shape.size(), 0);
    for (std::size_t index = 0; index < network.shape.layers(); ++index) {
        const MatrixView<float> layer = network.shape.layer(network.weights.data(), index);
        for (std::size_t neuron = 0; neuron < layer.columns; ++neuron) {
            for (std::size_t input = 0; input < layer.rows; ++input) {
                const double weight = saved.layers[index][neuron][input];
                requireIntact(std::abs(weight) <= std::numeric_limits<float>::max(), "layers");
                layer(input, neuron) = static_cast<float>(weight);
            }
        }
    }
    return std::make_shared<NetworkModel>(NetworkFit{std::make_shared<Network>(std::move(network))}, SolverSettings());
}

} // namespace cutpoint
