#pragma once

#include "core/families/linear/solvers/objective.h"

namespace cutpoint {

enum class UpdateRule {
    Plain,    ///< down the batch's gradient
    Adaptive, ///< down its running mean, over its running size: RMSprop (Hinton, 2012) and Adam (Kingma and Ba, 2015)
    Saga      ///< down its change since the row's last visit, plus the mean of all rows' (Defazio and others, 2014)
};

/// What a stochastic solver keeps for each coordinate. A coordinate may sit out any number of steps, as most do with
/// sparse data: its next update makes up for them.
struct UpdateState {
    explicit UpdateState(std::size_t columns)
        : sums(paddedZeros(columns)), position(sums), folded(sums), unshrunk(sums), exposure(sums), updatedAt(sums),
          mean(sums), square(sums) {}

    Vector sums; ///< of slope·cell over the batch; an update clears it
    Vector position;
    Vector folded; ///< the position as weights of the stored cells
    /// The position is `unshrunk`, shrunk by the penalties for a step of length `exposure`. Both run through a whole
    /// epoch, over which the noise of the rows cancels, so that L1 leaves exact zeros.
    Vector unshrunk;
    Vector exposure;
    Vector updatedAt;
    Vector mean;   ///< of the gradient
    Vector square; ///< its mean square
};

struct Update {
    UpdateRule rule = UpdateRule::Plain;
    double rate = 0;
    double now = 0;        ///< in steps
    double exposure = 0;   ///< under the plain rule, all coordinates share one
    double slopeSum = 0;   ///< over the batch
    double meanMemory = 0; ///< the weight of the past in `mean`, in steps
    double squareMemory = 0;
    double rowShare = 0; ///< SAGA: how much of this gradient enters the mean
};

/// Both return the bias that goes with the folded weights. `coordinates` must hold all whose centre is not zero.
double updateAll(const Objective& f, const Update& update, UpdateState& state);
double updateSome(const Objective& f, const Update& update, UpdateState& state,
                  std::span<const std::uint32_t> coordinates);

} // namespace cutpoint
