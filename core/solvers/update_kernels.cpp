#include "core/solvers/update_kernels.h"

#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/solvers/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Updates one vector of coordinates at a time.
template <class Tag>
class Updater {
public:
    using Doubles = hn::Vec<Tag>;

    Updater(const Objective& f, const Update& update, UpdateState& state) : f_(f), update_(update), state_(state) {}

    HWY_INLINE void run(std::size_t first) {
        at_ = first;
        const Doubles centre = get(f_.basis.centres);
        const Doubles scale = get(f_.basis.scales);
        const Doubles gradient = hn::NegMulAdd(centre, all(update_.slopeSum), get(state_.sums)) * scale;
        const Doubles steps = all(update_.now) - get(state_.updatedAt);
        put(state_.sums, all(0));
        put(state_.updatedAt, all(update_.now));

        const Doubles position = update_.rule == UpdateRule::Plain  ? accumulate(gradient, steps, all(update_.rate))
                                 : update_.rule == UpdateRule::Saga ? saga(gradient, steps)
                                                                    : adaptive(gradient, steps);
        put(state_.position, position);
        put(state_.folded, position * scale);
        bias_ = hn::NegMulAdd(position * scale, centre, bias_);
    }

    HWY_INLINE double bias() const { return hn::GetLane(hn::SumOfLanes(tag, bias_)); }

private:
    static constexpr Tag tag{};
    static HWY_INLINE Doubles all(double value) { return hn::Set(tag, value); }
    HWY_INLINE Doubles get(const Vector& values) const { return hn::LoadU(tag, values.data() + at_); }
    HWY_INLINE void put(Vector& values, Doubles lanes) const { hn::StoreU(lanes, tag, values.data() + at_); }

    HWY_INLINE Doubles shrunk(Doubles value, Doubles exposure) const {
        if (!f_.penalised)
            return value;
        const Doubles size = hn::Max(hn::NegMulAdd(exposure, get(f_.l1), hn::Abs(value)), all(0));
        return hn::CopySignToAbs(size, value) / hn::MulAdd(exposure, get(f_.l2), all(1));
    }

    HWY_INLINE Doubles accumulate(Doubles gradient, Doubles steps, Doubles rate) const {
        const Doubles unshrunk = hn::NegMulAdd(rate, gradient, get(state_.unshrunk));
        const Doubles exposure = hn::MulAdd(rate, steps, get(state_.exposure));
        put(state_.unshrunk, unshrunk);
        put(state_.exposure, exposure);
        return shrunk(unshrunk, exposure);
    }

    HWY_INLINE Doubles runningMean(Vector& means, double memory, Doubles sum, Doubles steps) const {
        const Doubles mean = hn::MulAdd(get(means), all(memory), sum) / (steps + all(memory + 1e-30));
        put(means, mean);
        return mean;
    }

    HWY_INLINE Doubles adaptive(Doubles gradient, Doubles steps) const {
        // The penalties count towards the size, or they would be amplified without bound where the loss is flat.
        const Doubles pull = hn::MulAdd(get(f_.l2), hn::Abs(get(state_.position)), get(f_.l1));
        const Doubles squares = hn::MulAdd(gradient, gradient, hn::MulAdd(pull, pull, all(1e-30)) * steps);
        const Doubles size = hn::Sqrt(runningMean(state_.square, update_.squareMemory, squares, steps));
        const Doubles mean = runningMean(state_.mean, update_.meanMemory, gradient + all(1e-100) * steps, steps);
        return accumulate(mean * steps, steps, all(update_.rate) / (size + all(1e-8)));
    }

    HWY_INLINE Doubles saga(Doubles change, Doubles steps) const {
        const Doubles mean = get(state_.mean);
        put(state_.mean, hn::MulAdd(change, all(update_.rowShare), mean));
        const Doubles rate = all(update_.rate);
        return shrunk(hn::NegMulAdd(rate, hn::MulAdd(steps, mean, change), get(state_.position)), rate * steps);
    }

    const Objective& f_;
    const Update update_;
    UpdateState& state_;
    std::size_t at_ = 0;
    Doubles bias_ = hn::Zero(tag);
};

double updateAll(const Objective& f, const Update& update, UpdateState& state) {
    using Tag = hn::CappedTag<double, widestLanes>;
    Updater<Tag> updater(f, update, state);
    for (std::size_t first = 0; first < state.sums.size(); first += hn::Lanes(Tag()))
        updater.run(first);
    return updater.bias();
}

double updateSome(const Objective& f, const Update& update, UpdateState& state,
                  std::span<const std::uint32_t> coordinates) {
    Updater<hn::CappedTag<double, 1>> updater(f, update, state);
    for (const std::size_t coordinate : coordinates)
        updater.run(coordinate);
    return updater.bias();
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(updateAll);
HWY_EXPORT(updateSome);

double updateAll(const Objective& f, const Update& update, UpdateState& state) {
    return HWY_DYNAMIC_DISPATCH(updateAll)(f, update, state);
}

double updateSome(const Objective& f, const Update& update, UpdateState& state,
                  std::span<const std::uint32_t> coordinates) {
    return HWY_DYNAMIC_DISPATCH(updateSome)(f, update, state, coordinates);
}

} // namespace cutpoint
#endif
