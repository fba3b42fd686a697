// The update rules of the stochastic solvers, for kernels to inline. Highway compiles this once for each instruction
// set, so the guard toggles.
#if defined(CUTPOINT_UPDATE_RULES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CUTPOINT_UPDATE_RULES_INL
#undef CUTPOINT_UPDATE_RULES_INL
#else
#define CUTPOINT_UPDATE_RULES_INL
#endif

#include "core/optimise/update.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Updates one vector of coordinates at a time. If `Lazy`, a coordinate may sit out any number of steps, as most do
/// with sparse data: its next update makes up for them.
template <UpdateRule Rule, class Tag, bool Lazy>
class Updater {
public:
    using Real = hn::TFromD<Tag>;
    using Reals = hn::Vec<Tag>;
    using Array = typename UpdateState<Real>::Array;

    Updater(const Update& update, UpdateState<Real>& state) : update_(update), state_(state) {}

    /// Returns the new position.
    HWY_INLINE Reals move(std::size_t first, Reals gradient) {
        at_ = first;
        const Reals position = moved(gradient);
        put(state_.position, position);
        return position;
    }

private:
    static constexpr Tag tag{};
    /// Added to a decaying mean, so that it never becomes subnormal, which is slow.
    static constexpr double tiny = sizeof(Real) == sizeof(double) ? 1e-100 : 1e-25;

    static HWY_INLINE Reals all(double value) { return hn::Set(tag, static_cast<Real>(value)); }
    HWY_INLINE Reals get(const Array& values) const { return hn::LoadU(tag, values.data() + at_); }
    HWY_INLINE void put(Array& values, Reals lanes) const { hn::StoreU(lanes, tag, values.data() + at_); }

    HWY_INLINE Reals add(Array& totals, Reals more) const {
        const Reals total = get(totals) + more;
        put(totals, total);
        return total;
    }

    HWY_INLINE Reals l1() const { return state_.hasL1 ? get(state_.l1) : all(0); }

    /// The proximal operator of both penalties.
    HWY_INLINE Reals shrunk(Reals value, Reals rate) const {
        const Reals size = hn::Max(hn::NegMulAdd(rate, l1(), hn::Abs(value)), all(0));
        return hn::CopySignToAbs(size, value) / hn::MulAdd(rate, get(state_.l2), all(1));
    }

    HWY_INLINE Reals stepsSinceUpdate() const {
        if constexpr (!Lazy)
            return all(update_.steps);
        const Reals steps = all(update_.now) - get(state_.updatedAt);
        put(state_.updatedAt, all(update_.now));
        return steps;
    }

    HWY_INLINE Reals moved(Reals gradient) const {
        if constexpr (Rule == UpdateRule::Plain)
            return plain(gradient * all(-update_.rate));
        else if constexpr (Rule == UpdateRule::Saga)
            return saga(gradient, stepsSinceUpdate());
        else
            return adaptive(gradient, stepsSinceUpdate());
    }

    HWY_INLINE Reals plain(Reals step) const {
        return state_.penalised ? shrunk(add(state_.unshrunk, step), all(update_.rateSum))
                                : get(state_.position) + step;
    }

    HWY_INLINE Reals runningMean(Array& means, double memory, Reals sum, Reals steps) const {
        const Reals total = hn::MulAdd(get(means), all(memory), sum);
        const Reals mean = Lazy ? total / (steps + all(memory + 1e-30)) : total * all(1 / (update_.steps + memory));
        put(means, mean);
        return mean;
    }

    HWY_INLINE Reals adaptive(Reals gradient, Reals steps) const {
        // The penalties count towards the size, or they would be amplified without bound where the loss is flat.
        const Reals pull = state_.penalised ? hn::MulAdd(get(state_.l2), hn::Abs(get(state_.position)), l1()) : all(0);
        const Reals squares = hn::MulAdd(gradient, gradient, hn::MulAdd(pull, pull, all(1e-30)) * steps);
        const Reals size = hn::Sqrt(runningMean(state_.square, update_.squareMemory, squares, steps));
        const Reals mean = runningMean(state_.mean, update_.meanMemory, gradient + all(tiny) * steps, steps);
        const Reals rate = steps * all(update_.rate) / (size + all(1e-8));
        const Reals step = hn::Neg(mean * rate);
        return state_.penalised ? shrunk(add(state_.unshrunk, step), add(state_.rateSum, rate))
                                : get(state_.position) + step;
    }

    HWY_INLINE Reals saga(Reals change, Reals steps) const {
        const Reals mean = get(state_.mean);
        put(state_.mean, hn::MulAdd(change, all(update_.rowShare), mean));
        const Reals rate = all(update_.rate);
        const Reals position = hn::NegMulAdd(rate, hn::MulAdd(steps, mean, change), get(state_.position));
        return state_.penalised ? shrunk(position, rate * steps) : position;
    }

    const Update update_;
    UpdateState<Real>& state_;
    std::size_t at_ = 0;
};

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
