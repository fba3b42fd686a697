#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cutpoint {

/// A binary decision tree as a flat list of nodes, the root first. Trees care only for order, so they cut a matrix's
/// cells as stored, without its offsets and scales: use them on matrices of the encoder that made the training one.
struct Tree {
    struct Node {
        float value = 0;          ///< a row whose cell is above it goes right; in a leaf with one output, the output
        std::uint32_t column = 0; ///< in a leaf, 0 for one output; else see `mixtures`
        std::uint32_t left = 0;   ///< later in the list, with the right child next to it; 0 in a leaf

        bool isLeaf() const { return left == 0; }
        bool operator==(const Node&) const = default;
    };

    std::vector<Node> nodes = {Node()};
    /// The numbers in a leaf: one, or with more than two classes the share of each.
    std::uint32_t outputs = 1;
    /// Most leaves hold one class, and their `column` is that class. The shares of the others lie here, `outputs` to a
    /// leaf, and their `column` counts on from `outputs`.
    std::vector<float> mixtures;

    /// Gives a leaf two children, and returns the index of the left one.
    std::uint32_t split(std::uint32_t node, std::uint32_t column, float cut);
    /// Makes a leaf answer with each class's share of these weights; of two classes, with the positive's.
    void setShares(std::uint32_t leaf, std::span<const double> classWeights);

    /// Adds a leaf's outputs to as many sums.
    void addOutputs(std::uint32_t leaf, double* sums) const {
        const Node& node = nodes[leaf];
        if (outputs == 1) {
            *sums += node.value;
        } else if (node.column < outputs) {
            sums[node.column] += 1;
        } else {
            const float* shares = &mixtures[std::size_t{node.column - outputs} * outputs];
            for (std::uint32_t output = 0; output < outputs; ++output)
                sums[output] += shares[output];
        }
    }

    std::size_t leafCount() const { return (nodes.size() + 1) / 2; }
    /// The number of splits above each node.
    std::vector<int> depths() const;
    std::size_t bytes() const { return nodes.size() * sizeof(Node) + mixtures.size() * sizeof(float); }

    bool operator==(const Tree&) const = default;
};

/// As in a ScoreMatrix, two classes need only one number.
constexpr std::uint32_t outputsFor(int classCount) {
    return classCount == 2 ? 1 : classCount;
}

/// Each gain's share of their sum; zeros if there is none.
std::vector<double> sharesOf(std::vector<double> gains);

} // namespace cutpoint
