#include "core/families/linear/solvers/update_kernels.h"

#include "core/numeric/targets.h"

#include <ranges>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/families/linear/solvers/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Updates one vector of coordinates at a time.
template <UpdateRule Rule, class Tag>
class Updater {
public:
    using Doubles = hn::Vec<Tag>;

    Updater(const Objective& f, const Update& update, UpdateState& state) : f_(f), update_(update), state_(state) {}

    HWY_INLINE void run(std::size_t first) {
        at_ = first;
        const Doubles centre = get(f_.basis.centres);
        const Doubles scale = get(f_.basis.scales);
        const Doubles gradient = hn::NegMulAdd(centre, all(update_.slopeSum), get(state_.sums)) * scale;
        put(state_.sums, all(0));
        const Doubles position = moved(gradient);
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

    HWY_INLINE Doubles add(Vector& totals, Doubles more) const {
        const Doubles total = get(totals) + more;
        put(totals, total);
        return total;
    }

    HWY_INLINE Doubles shrunk(Doubles value, Doubles exposure) const {
        if (!f_.penalised)
            return value;
        const Doubles size = hn::Max(hn::NegMulAdd(exposure, get(f_.l1), hn::Abs(value)), all(0));
        return hn::CopySignToAbs(size, value) / hn::MulAdd(exposure, get(f_.l2), all(1));
    }

    HWY_INLINE Doubles moved(Doubles gradient) const {
        if constexpr (Rule == UpdateRule::Plain) {
            return shrunk(add(state_.unshrunk, gradient * all(-update_.rate)), all(update_.exposure));
        } else {
            const Doubles steps = all(update_.now) - get(state_.updatedAt);
            put(state_.updatedAt, all(update_.now));
            return Rule == UpdateRule::Saga ? saga(gradient, steps) : adaptive(gradient, steps);
        }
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
        const Doubles length = steps * all(update_.rate) / (size + all(1e-8));
        return shrunk(add(state_.unshrunk, hn::Neg(mean * length)), add(state_.exposure, length));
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

/// Updates the vectors with these indices.
template <UpdateRule Rule, class Tag, class Indices>
double updateBy(const Objective& f, const Update& update, UpdateState& state, const Indices& indices) {
    Updater<Rule, Tag> updater(f, update, state);
    for (const std::size_t index : indices)
        updater.run(index * hn::Lanes(Tag()));
    return updater.bias();
}

template <class Tag, class Indices>
double updateVectors(const Objective& f, const Update& update, UpdateState& state, const Indices& indices) {
    using enum UpdateRule;
    return update.rule == Plain  ? updateBy<Plain, Tag>(f, update, state, indices)
           : update.rule == Saga ? updateBy<Saga, Tag>(f, update, state, indices)
                                 : updateBy<Adaptive, Tag>(f, update, state, indices);
}

double updateAll(const Objective& f, const Update& update, UpdateState& state) {
    using Tag = hn::CappedTag<double, widestLanes>;
    return updateVectors<Tag>(f, update, state, std::views::iota(std::size_t{0}, state.sums.size() / hn::Lanes(Tag())));
}

double updateSome(const Objective& f, const Update& update, UpdateState& state,
                  std::span<const std::uint32_t> coordinates) {
    return updateVectors<hn::CappedTag<double, 1>>(f, update, state, coordinates);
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
