#include "core/families/boosting/booster.h"

#include "core/families/boosting/gradient_kernels.h"
#include "core/numeric/lanes.h"
#include "core/numeric/parallel.h"

#include <thread>

namespace cutpoint {

std::vector<double> startingMargins(const ClassIds& classes, const std::vector<double>& classWeights) {
    constexpr double absentClass = 1e-9;
    std::vector<double> margins(classes.classCount());
    for (int id = 0; id < classes.classCount(); ++id)
        margins[id] = std::log(std::max(classes.counts()[id] * classWeights[id] / classes.size(), absentClass));
    return classes.classCount() == 2 ? std::vector{margins[1] - margins[0]} : margins;
}

Booster::Booster(const BinnedRows& binned, const ClassIds& classes, const std::vector<double>& classWeights,
                 RowSpan rows, const GradientGrowth& growth)
    : stride_(roundedUp(classes.size(), gradientLanes)), classes_(stride_),
      classWeights_(classWeights.begin(), classWeights.end()),
      scale_(rows.size(), std::ranges::max(classWeights), std::ranges::max(classWeights) / 4) {
    std::copy_n(classes.data(), classes.size(), classes_.begin());
    const std::vector<double> start = startingMargins(classes.at(rows), classWeights);
    for (const double margin : start)
        margins_.insert(margins_.end(), stride_, static_cast<float>(margin));
    gradients_.resize(margins_.size());

    // The trees of a round grow side by side, and cores that are left over share the rows of a tree.
    const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
    const std::size_t together = std::min(start.size(), cores);
    while (growers_.size() < together)
        growers_.emplace_back(binned, rows, growth, scale_, cores / together);
}

std::shared_ptr<const BoostingRound> Booster::nextRound(const Job& job) {
    parallelBlocks(stride_, 1024 * gradientLanes, [&](std::size_t begin, std::size_t end) {
        logLossGradients(std::span(classes_).subspan(begin, end - begin), classWeights_, &margins_[begin], stride_,
                         scale_, &gradients_[begin]);
    });
    BoostingRound round(margins_.size() / stride_);
    parallelFor(growers_.size(), [&](std::size_t grower) {
        for (std::size_t output = grower; output < round.size() && !mustStop(job); output += growers_.size())
            if (auto grown = growers_[grower].grow(&gradients_[output * stride_], &margins_[output * stride_], job))
                round[output] = std::move(*grown);
    });
    return job.stopped() ? nullptr : std::make_shared<const BoostingRound>(std::move(round));
}

} // namespace cutpoint
