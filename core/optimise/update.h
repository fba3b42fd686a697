#pragma once

#include "core/numeric/vector.h"

namespace cutpoint {

enum class UpdateRule {
    Plain,    ///< down the batch's gradient
    Adaptive, ///< down its running mean, over its running size: RMSprop (Hinton, 2012) and Adam (Kingma and Ba, 2015)
    Saga      ///< down its change since the row's last visit, plus the mean of all rows' (Defazio and others, 2014)
};

/// One step of a stochastic solver. Time is counted in full batches, so the last batch of an epoch may be a fraction.
struct Update {
    UpdateRule rule = UpdateRule::Plain;
    double rate = 0;
    double steps = 0;      ///< the length of this step
    double now = 0;        ///< the length of all steps, this one included
    double rateSum = 0;    ///< Σ steps·rate, in this epoch
    double meanMemory = 0; ///< the weight of the past in the running mean, in steps
    double squareMemory = 0;
    double rowShare = 0; ///< SAGA: how much of this gradient enters the mean
};

/// What a stochastic solver keeps for each coordinate. The size must be a whole number of cache lines.
template <class Real>
struct UpdateState {
    using Array = Eigen::Matrix<Real, Eigen::Dynamic, 1>;

    UpdateState(const Vector& lasso, const Vector& ridge)
        : l1(lasso.cast<Real>()), l2(ridge.cast<Real>()), hasL1(lasso.any()), penalised(hasL1 || ridge.any()),
          position(Array::Zero(l1.size())), unshrunk(position), rateSum(position), updatedAt(position), mean(position),
          square(position) {}

    void startEpoch(const Vector& start) {
        position = unshrunk = start.cast<Real>();
        rateSum.setZero();
    }

    Array l1;
    Array l2;
    bool hasL1;
    bool penalised;
    Array position;
    /// The penalties are cumulative (Tsuruoka, Tsujii and Ananiadou, 2009): the position is `unshrunk`, the sum of the
    /// epoch's steps, shrunk for all of them at once. The noise of the rows cancels in that sum, so L1 leaves zeros.
    Array unshrunk;
    Array rateSum;   ///< under the adaptive rule, where each coordinate has its own rate
    Array updatedAt; ///< for lazy updates
    Array mean;      ///< of the gradient
    Array square;    ///< its mean square
};

/// Moves `count` coordinates from `first`, both multiples of 16. `gradient` holds only theirs: that of the batch's
/// summed loss, over the size of a full batch.
void applyUpdate(const Update& update, UpdateState<float>& state, std::size_t first, std::size_t count,
                 const float* gradient);

} // namespace cutpoint
