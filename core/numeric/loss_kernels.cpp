#include "core/numeric/loss_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/loss_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, widestLanes> wide;
constexpr hn::CappedTag<double, 1> single;

/// For exponents of at most 0. Far below that the result is lost in any sum, and an exact zero lets callers skip a row.
template <class Tag>
HWY_INLINE hn::Vec<Tag> expOrZero(Tag tag, hn::Vec<Tag> exponent) {
    const auto cutOff = hn::Set(tag, -60);
    const auto close = hn::Gt(exponent, cutOff);
    return hn::AllFalse(tag, close) ? hn::Zero(tag)
                                    : hn::IfThenElseZero(close, hn::Exp(tag, hn::Max(exponent, cutOff)));
}

/// What the loss and its derivatives share, for one vector of rows.
template <class Tag>
struct Terms {
    using Doubles = hn::Vec<Tag>;
    static constexpr Tag tag{};

    HWY_INLINE Terms(const MarginLoss& loss, const std::uint8_t* y, Doubles raw) {
        const auto labels =
            hn::PromoteTo(hn::Rebind<std::int32_t, Tag>(), hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), y));
        positive = hn::Gt(hn::PromoteTo(tag, labels), hn::Zero(tag));
        weight = hn::IfThenElse(positive, hn::Set(tag, loss.classWeights[1]), hn::Set(tag, loss.classWeights[0]));
        margin = hn::IfThenElse(positive, raw, hn::Neg(raw));
        shortfall = hn::Sub(hn::Set(tag, loss.corner), margin);
        steepness = hn::Set(tag, -loss.sharpness);
    }

    HWY_INLINE Doubles tail() const { return expOrZero(tag, hn::Mul(hn::Abs(shortfall), steepness)); }

    HWY_INLINE Doubles slope(Doubles tail) const {
        const Doubles denominator = hn::Add(tail, hn::Set(tag, 1));
        const Doubles numerator = hn::IfThenElse(hn::Gt(shortfall, hn::Zero(tag)), hn::Set(tag, 1), tail);
        return hn::Mul(hn::Div(numerator, denominator), hn::IfThenElse(positive, hn::Neg(weight), weight));
    }

    hn::Mask<Tag> positive;
    Doubles weight, margin, shortfall, steepness;
};

template <class Tag>
HWY_INLINE double total(Tag tag, hn::Vec<Tag> lanes) {
    return hn::GetLane(hn::SumOfLanes(tag, lanes));
}

/// Sums the loss at the margins `marginsAt(i)`, and calls `use(i, slopes)`, for each vector of rows.
template <class Tag, class MarginsAt, class Use>
HWY_INLINE LossSums sumOver(Tag tag, const MarginLoss& loss, BinaryLabelSpan y, const MarginsAt& marginsAt,
                            const Use& use) {
    const auto zero = hn::Zero(tag);
    const auto one = hn::Set(tag, 1);
    auto hinge = zero, mistakes = zero;
    // A sum of logarithms is the logarithm of a product. No factor is above 2, so it cannot overflow.
    auto positives = one, negatives = one;
    // In two loops, the processor overlaps more vectors than it could in one long one.
    double tails[maxLossRows];
    for (std::size_t i = 0; i < y.size(); i += hn::Lanes(tag))
        hn::StoreU(Terms<Tag>(loss, y.data() + i, marginsAt(i)).tail(), tag, tails + i);
    for (std::size_t i = 0; i < y.size(); i += hn::Lanes(tag)) {
        const Terms<Tag> terms(loss, y.data() + i, marginsAt(i));
        const auto tail = hn::LoadU(tag, tails + i);
        const auto denominator = hn::Add(tail, one);
        hinge = hn::MulAdd(terms.weight, hn::Max(terms.shortfall, zero), hinge);
        positives = hn::Mul(positives, hn::IfThenElse(terms.positive, denominator, one));
        negatives = hn::Mul(negatives, hn::IfThenElse(terms.positive, one, denominator));
        mistakes = hn::Add(mistakes, hn::IfThenZeroElse(hn::Gt(terms.margin, zero), one));
        use(i, terms.slope(tail));
    }
    const double smoothing = loss.classWeights[0] * total(tag, hn::Log(tag, negatives)) +
                             loss.classWeights[1] * total(tag, hn::Log(tag, positives));
    return {total(tag, hinge), smoothing / loss.sharpness, total(tag, mistakes)};
}

struct Sum {
    LossSums sums;

    template <class Tag>
    HWY_INLINE void run(Tag tag, const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
        sums += sumOver(
            tag, loss, y, [&](std::size_t i) HWY_ATTR { return hn::LoadU(tag, margins + i); },
            [&](std::size_t i, hn::Vec<Tag> some) HWY_ATTR { hn::StoreU(some, tag, slopes + i); });
    }
};

struct Slopes {
    template <class Tag>
    HWY_INLINE void run(Tag tag, const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
        for (std::size_t i = 0; i < y.size(); i += hn::Lanes(tag)) {
            const Terms<Tag> terms(loss, y.data() + i, hn::LoadU(tag, margins + i));
            hn::StoreU(terms.slope(terms.tail()), tag, slopes + i);
        }
    }
};

struct Curvatures {
    template <class Tag>
    HWY_INLINE void run(Tag tag, const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* curvatures) {
        for (std::size_t i = 0; i < y.size(); i += hn::Lanes(tag)) {
            const Terms<Tag> terms(loss, y.data() + i, hn::LoadU(tag, margins + i));
            const auto tail = terms.tail();
            const auto denominator = hn::Add(tail, hn::Set(tag, 1));
            const auto bell = hn::Div(tail, hn::Mul(denominator, denominator));
            hn::StoreU(hn::Mul(bell, hn::Mul(terms.weight, hn::Set(tag, loss.sharpness))), tag, curvatures + i);
        }
    }
};

/// Whole vectors of rows, then the rest one by one.
template <class Operation>
HWY_INLINE Operation apply(const MarginLoss loss, BinaryLabelSpan y, const double* margins, double* out) {
    Operation operation;
    const std::size_t whole = y.size() - y.size() % hn::Lanes(wide);
    if (whole > 0)
        operation.run(wide, loss, y.first(whole), margins, out);
    if (whole < y.size())
        operation.run(single, loss, y.subspan(whole), margins + whole, out + whole);
    return operation;
}

LossSums sumLoss(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
    return apply<Sum>(loss, y, margins, slopes).sums;
}

void lossSlopes(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
    apply<Slopes>(loss, y, margins, slopes);
}

void lossCurvatures(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* curvatures) {
    apply<Curvatures>(loss, y, margins, curvatures);
}

/// Sums of some terms times x⁰, x¹ and so on.
template <class Tag, std::size_t Powers>
struct PowerSums {
    hn::Vec<Tag> sums[Powers];

    HWY_INLINE PowerSums() {
        for (auto& sum : sums)
            sum = hn::Zero(Tag());
    }
    HWY_INLINE void add(hn::Vec<Tag> terms, hn::Vec<Tag> x) {
        HWY_UNROLL(4)
        for (auto& sum : sums) {
            sum = hn::Add(sum, terms);
            terms = hn::Mul(terms, x);
        }
    }
    HWY_INLINE void addTo(std::array<double, Powers>& totals) const {
        for (std::size_t power = 0; power < Powers; ++power)
            totals[power] += total(Tag(), sums[power]);
    }
};

template <class Tag>
HWY_INLINE void addToLine(Tag tag, const LogOddsLine& line, const double* x, BinaryLabelSpan y, LineSums& sums) {
    using Doubles = hn::Vec<Tag>;
    PowerSums<Tag, 2> residuals;
    PowerSums<Tag, 3> weights;
    PowerSums<Tag, 4> skews;
    Doubles farthest = hn::Zero(tag);
    const auto distancesAt = [&](std::size_t i)
                                 HWY_ATTR { return hn::Sub(hn::LoadU(tag, x + i), hn::Set(tag, line.centre)); };
    const auto marginsAt = [&](std::size_t i) HWY_ATTR {
        return hn::MulAdd(distancesAt(i), hn::Set(tag, line.slope), hn::Set(tag, line.level));
    };
    const LossSums loss = sumOver(tag, {}, y, marginsAt, [&](std::size_t i, Doubles residual) HWY_ATTR {
        const Doubles distance = distancesAt(i);
        const Doubles weight = hn::NegMulAdd(residual, residual, hn::Abs(residual));
        const Doubles tilt =
            hn::NegMulAdd(hn::Set(tag, 2), residual, hn::CopySign(hn::Set(tag, 1), residual)); // 1 − 2p
        residuals.add(residual, distance);
        weights.add(weight, distance);
        skews.add(hn::Mul(weight, tilt), distance);
        farthest = hn::Max(farthest, hn::Abs(distance));
    });
    sums.loss += loss.hinge + loss.smoothing;
    residuals.addTo(sums.residuals);
    weights.addTo(sums.weights);
    skews.addTo(sums.skews);
    sums.farthest = HWY_MAX(sums.farthest, hn::GetLane(hn::MaxOfLanes(tag, farthest)));
}

void addLineSums(const LogOddsLine& line, const double* x, BinaryLabelSpan y, LineSums& sums) {
    const std::size_t whole = y.size() - y.size() % hn::Lanes(wide);
    addToLine(wide, line, x, y.first(whole), sums);
    if (whole < y.size())
        addToLine(single, line, x + whole, y.subspan(whole), sums);
}

/// For the vectors of rows from `begin` to `end`.
template <class Tag>
HWY_INLINE SoftmaxSums softmax(Tag tag, const SoftmaxLoss& loss, RowSpan rows, std::size_t begin, std::size_t end,
                               Strided<double> margins, double* logSums) {
    const std::size_t classes = loss.classWeights.size();
    const auto zero = hn::Zero(tag);
    const auto one = hn::Set(tag, 1);
    auto sum = zero, mistakes = zero;
    for (std::size_t i = begin; i < end; i += hn::Lanes(tag)) {
        double weights[widestLanes];
        double ownMargins[widestLanes];
        for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
            const int label = loss.y[rows[i + lane]];
            weights[lane] = loss.classWeights[label];
            ownMargins[lane] = margins[label][i + lane];
        }
        const auto own = hn::LoadU(tag, ownMargins);
        auto top = own, rivals = zero;
        for (std::size_t k = 0; k < classes; ++k) {
            const auto margin = hn::LoadU(tag, margins[k] + i);
            top = hn::Max(top, margin);
            rivals = hn::Add(rivals, hn::IfThenZeroElse(hn::Lt(margin, own), one));
        }
        auto shares = zero;
        for (std::size_t k = 0; k < classes; ++k) {
            const auto share = expOrZero(tag, hn::Sub(hn::LoadU(tag, margins[k] + i), top));
            hn::StoreU(share, tag, margins[k] + i);
            shares = hn::Add(shares, share);
        }
        const auto weight = hn::LoadU(tag, weights);
        const auto factor = hn::Div(weight, shares);
        for (std::size_t k = 0; k < classes; ++k)
            hn::StoreU(hn::Mul(hn::LoadU(tag, margins[k] + i), factor), tag, margins[k] + i);
        for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane)
            margins[loss.y[rows[i + lane]]][i + lane] -= weights[lane];
        const auto logShares = hn::Log(tag, shares);
        if (logSums)
            hn::StoreU(hn::Add(top, logShares), tag, logSums + i);
        sum = hn::MulAdd(weight, hn::Add(hn::Sub(top, own), logShares), sum);
        mistakes = hn::Add(mistakes, hn::IfThenElseZero(hn::Gt(rivals, one), one));
    }
    return {total(tag, sum), total(tag, mistakes)};
}

SoftmaxSums softmaxSlopes(const SoftmaxLoss& loss, RowSpan rows, Strided<double> margins, double* logSums) {
    const std::size_t whole = rows.size() - rows.size() % hn::Lanes(wide);
    SoftmaxSums sums = softmax(wide, loss, rows, 0, whole, margins, logSums);
    return sums += softmax(single, loss, rows, whole, rows.size(), margins, logSums);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(sumLoss);
HWY_EXPORT(lossSlopes);
HWY_EXPORT(lossCurvatures);
HWY_EXPORT(addLineSums);
HWY_EXPORT(softmaxSlopes);

SoftmaxSums SoftmaxLoss::toSlopes(RowSpan rows, Strided<double> margins, double* logSums) const {
    return HWY_DYNAMIC_DISPATCH(softmaxSlopes)(*this, rows, margins, logSums);
}

LossSums sumLoss(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
    return HWY_DYNAMIC_DISPATCH(sumLoss)(loss, y, margins, slopes);
}

void lossSlopes(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* slopes) {
    HWY_DYNAMIC_DISPATCH(lossSlopes)(loss, y, margins, slopes);
}

void lossCurvatures(const MarginLoss& loss, BinaryLabelSpan y, const double* margins, double* curvatures) {
    HWY_DYNAMIC_DISPATCH(lossCurvatures)(loss, y, margins, curvatures);
}

void addLineSums(const LogOddsLine& line, const double* x, BinaryLabelSpan y, LineSums& sums) {
    HWY_DYNAMIC_DISPATCH(addLineSums)(line, x, y, sums);
}

} // namespace cutpoint
#endif
