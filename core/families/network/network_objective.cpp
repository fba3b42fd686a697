#include "core/families/network/network_objective.h"

#include "core/numeric/parallel.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cutpoint {
namespace {

/// Less work than this many multiplications is not worth a second thread.
constexpr std::size_t workWorthAThread = 1'000'000;

/// The most rows that go through the network at once: a few milliseconds of work.
std::size_t chunkRowsFor(const Architecture& shape) {
    return std::clamp<std::size_t>(200'000'000 / shape.size(), 6, 256);
}

/// The strength for each weight, and zero for the biases and the padding.
Vector forEachWeight(const Architecture& shape, double strength) {
    Vector strengths = Vector::Zero(shape.size());
    for (std::size_t index = 0; index < shape.layers(); ++index) {
        const MatrixView<double> layer = shape.layer(strengths.data(), index);
        for (std::size_t input = 0; input + 1 < layer.rows; ++input)
            std::fill_n(layer.row(input), layer.columns, strength);
    }
    return strengths;
}

class NetworkSteps : public BatchSteps {
public:
    NetworkSteps(const NetworkObjective& f, std::size_t batchSize)
        : f_(f), share_(1 / static_cast<double>(batchSize)), state_(f.l1, f.l2),
          chunkRows_(std::min(batchSize, chunkRowsFor(f.shape))), batch_(f.shape, f.reader, f.loss, chunkRows_),
          shared_(f.shape.size() * chunkRows_ > workWorthAThread) {
        for (std::size_t layer = 0; layer < f.shape.layers(); ++layer)
            for (std::size_t first = 0; first <= f.shape.widths[layer]; first += blockInputs)
                blocks_.push_back({layer, first, std::min(blockInputs, f.shape.widths[layer] + 1 - first)});
    }

    void startEpoch(const Vector& position) override {
        state_.startEpoch(position);
        epochLoss_ = 0;
    }

    void step(RowSpan left, std::size_t size, const Update& update) override {
        f_.poll();
        if (size > chunkRows_) {
            Vector gradient;
            epochLoss_ += f_.sumOver(left.first(size), state_.position.data(), share_, &gradient);
            applyUpdate(update, state_, 0, gradient.size(), Eigen::VectorXf(gradient.cast<float>()).data());
            return;
        }
        propagateBatch(left.first(size));
        forEach(blocks_.size(), [&](std::size_t index) { updateBlock(blocks_[index], size, update); });
    }

    Iterate endEpoch(const Update&) override {
        constexpr std::size_t costlyPass = 500'000'000;
        Iterate at{.position = state_.position.cast<double>()};
        // Another pass would add half to the cost of an epoch, so a large one reports the mean over its batches.
        if (f_.shape.size() * f_.rows.size() > costlyPass)
            at.value = at.objective = epochLoss_ / static_cast<double>(f_.rows.size()) + f_.penalty(at.position);
        else
            f_.measure(at);
        return at;
    }

private:
    static constexpr std::size_t blockInputs = 36;
    static constexpr std::size_t blockRows = 32;

    /// Some rows of one layer of weights.
    struct Block {
        std::size_t layer;
        std::size_t firstInput;
        std::size_t inputs;
    };

    void forEach(std::size_t count, const std::function<void(std::size_t)>& work) const {
        if (shared_)
            return parallelFor(count, work);
        for (std::size_t index = 0; index < count; ++index)
            work(index);
    }

    void propagateBatch(RowSpan rows) {
        batch_.setWeights(state_.position.data());
        std::vector<double> losses(roundedUp(rows.size(), blockRows) / blockRows);
        forEach(losses.size(), [&](std::size_t index) {
            const std::size_t first = index * blockRows;
            const std::size_t count = std::min(blockRows, rows.size() - first);
            losses[index] = batch_.forward(rows.subspan(first, count), first, share_);
            batch_.backward(first, count);
        });
        epochLoss_ = std::accumulate(losses.begin(), losses.end(), epochLoss_);
    }

    void updateBlock(const Block& block, std::size_t rows, const Update& update) {
        const MatrixView<float> weights =
            f_.shape.layer(state_.position.data(), block.layer).someRows(block.firstInput, block.inputs);
        Buffer<float> gradient(weights.rows * weights.rowStride);
        batch_.gradient(block.layer, block.firstInput, rows,
                        {gradient.data(), weights.rows, weights.columns, weights.rowStride});
        applyUpdate(update, state_, weights.cells - state_.position.data(), gradient.size(), gradient.data());
    }

    const NetworkObjective& f_;
    double share_; ///< of one row in the gradient of a batch
    UpdateState<float> state_;
    std::size_t chunkRows_;
    Backpropagation batch_;
    bool shared_; ///< among threads
    std::vector<Block> blocks_;
    double epochLoss_ = 0;
};

} // namespace

NetworkObjective::NetworkObjective(const Architecture& architecture, const FeatureReader& features,
                                   const SoftmaxLoss& rowLoss, Rows positions, Penalty strength, Poll check)
    : Differentiable(forEachWeight(architecture, strength.l1), forEachWeight(architecture, strength.l2),
                     std::move(check)),
      shape(architecture), reader(features), loss(rowLoss), rows(std::move(positions)) {}

double NetworkObjective::sumOver(RowSpan some, const float* weights, double share, Vector* gradient) const {
    const std::size_t chunkRows = std::min(chunkRowsFor(shape), gradient ? some.size() : 48);
    // Each part has a gradient of its own, so a large network gets few parts.
    const std::size_t parts = std::clamp<std::size_t>(some.size() * shape.size() / workWorthAThread, 1,
                                                      std::clamp<std::size_t>(2'000'000 / shape.size(), 2, 16));
    const std::size_t partRows = roundedUp(some.size(), parts) / parts;
    std::vector<double> losses(parts);
    std::vector<Vector> gradients(parts, Vector::Zero(gradient ? shape.size() : 0));
    parallelBlocks(some.size(), partRows, [&](std::size_t begin, std::size_t end) {
        Backpropagation batch(shape, reader, loss, chunkRows);
        batch.setWeights(weights);
        Eigen::VectorXf chunkGradient(gradient ? shape.size() : 0);
        for (std::size_t first = begin; first < end; first += chunkRows) {
            poll();
            const RowSpan chunk = some.subspan(first, std::min(chunkRows, end - first));
            losses[begin / partRows] += batch.forward(chunk, 0, share);
            if (!gradient)
                continue;
            batch.backward(0, chunk.size());
            for (std::size_t layer = 0; layer < shape.layers(); ++layer)
                batch.gradient(layer, 0, chunk.size(), shape.layer(chunkGradient.data(), layer));
            gradients[begin / partRows] += chunkGradient.cast<double>();
        }
    });
    if (gradient)
        *gradient = std::accumulate(gradients.begin() + 1, gradients.end(), gradients.front());
    return std::accumulate(losses.begin(), losses.end(), 0.0);
}

void NetworkObjective::fillIn(Iterate& at, bool withGradient) const {
    const Eigen::VectorXf weights = at.position.cast<float>();
    const double share = 1 / static_cast<double>(rows.size());
    at.value = at.objective =
        share * sumOver(rows, weights.data(), share, withGradient ? &at.gradient : nullptr) + penalty(at.position);
    if (withGradient)
        at.gradient += l2.cwiseProduct(at.position);
}

std::unique_ptr<BatchSteps> makeNetworkSteps(const NetworkObjective& f, std::size_t batchSize) {
    return std::make_unique<NetworkSteps>(f, batchSize);
}

} // namespace cutpoint
