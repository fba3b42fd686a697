#include "core/families/linear/effect_tests.h"

#include "core/families/linear/solvers/fit_linear.h"
#include "core/families/linear/term_contrasts.h"
#include "core/features/redundancy.h"
#include "core/features/spline.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace cutpoint {
namespace {

/// The place of an input among a term's factors, or their number if it is not there.
std::size_t factorOf(const Term& term, int input) {
    return std::ranges::find(term.inputs, input) - term.inputs.begin();
}

/// With a straight line in place of an input's spline.
Encoder straightened(Encoder encoder, int input) {
    encoder.inputs[input].knots.clear();
    for (Term& term : encoder.terms)
        if (const std::size_t factor = factorOf(term, input); factor < term.inputs.size()) {
            --term.parts[factor];
            term.scale = {};
        }
    std::erase_if(encoder.terms, [&](const Term& term) {
        const std::size_t factor = factorOf(term, input);
        return factor < term.inputs.size() && term.parts[factor] > 0;
    });
    return encoder;
}

/// How much the slope of a basis function changes at each inner knot, from the chord before to the chord after.
Vector chordBends(std::span<const double> knots, int part) {
    const SplineBasisFunction basis(knots, part);
    const auto chord = [&](std::size_t to) {
        return (basis(knots[to]) - basis(knots[to - 1])) / (knots[to] - knots[to - 1]);
    };
    Vector bends(knots.size() - 2);
    for (Eigen::Index inner = 0; inner < bends.size(); ++inner)
        bends[inner] = chord(inner + 2) - chord(inner + 1);
    return bends;
}

/// A natural spline is straight if its values at the knots lie on a line. That must hold for its own terms, and for
/// its products with each other factor.
Contrasts bendContrasts(const ExactFit& fit, int input) {
    const std::vector<double>& knots = fit.encoder.inputs[input].knots;
    const auto inner = std::ssize(knots) - 2;
    std::map<std::pair<std::vector<int>, std::vector<int>>, Eigen::Index> firstRows;
    Contrasts contrasts(0, fit.coefficients.cols());
    for (Eigen::Index index = 0; index < std::ssize(fit.encoder.terms); ++index) {
        Term others = fit.encoder.terms[index];
        const std::size_t factor = factorOf(others, input);
        if (factor == others.inputs.size())
            continue;
        const int part = std::exchange(others.parts[factor], 0);
        const auto [first, isNew] = firstRows.try_emplace({others.inputs, others.parts}, contrasts.rows());
        if (isNew)
            contrasts.conservativeResizeLike(Contrasts::Zero(contrasts.rows() + inner, contrasts.cols()));
        contrasts.middleRows(first->second, inner) += chordBends(knots, part) * fit.coefficients.row(index);
    }
    return contrasts;
}

} // namespace

EffectTests::EffectTests(const ExactFit& fit) : fit_(fit) {
    constexpr double maxRefitCost = 2e10;
    for (const Term& term : fit.encoder.terms)
        if (std::vector<int> inputs = inputsOf(term); std::ranges::count(effects_, inputs) == 0)
            effects_.push_back(std::move(inputs));
    std::ranges::stable_sort(effects_, {}, [](const std::vector<int>& inputs) {
        return inputs.size() == 1 ? inputs.front() : std::numeric_limits<int>::max();
    });
    const OddsSample& sample = *fit.sample;
    const double cost =
        std::pow(fit.encoder.terms.size(), 2) * static_cast<double>(sample.rows.rows.size() * effects_.size());
    if (sample.errors == Errors::Profile)
        kind_ = Kind::PenalisedRatio;
    else if (sample.firth || sample.errors == Errors::Clustered || cost > maxRefitCost)
        kind_ = Kind::Wald;
}

std::optional<ChiSquaredTest> EffectTests::of(const std::vector<int>& effect) const {
    const std::vector<Term>& terms = fit_.encoder.terms;
    std::vector<std::size_t> tested;
    for (std::size_t index = 0; index < terms.size(); ++index)
        if (std::ranges::includes(terms[index].inputs, effect))
            tested.push_back(index);
    if (kind_ == Kind::LikelihoodRatio)
        return against(fit_.encoder.keeping(allBut(tested, terms.size())));
    // With them all at 0 the centring of products changes nothing, so the scaled weights serve.
    Contrasts weights = Contrasts::Zero(std::ssize(tested), std::ssize(terms) + 1);
    for (Eigen::Index row = 0; const std::size_t index : tested)
        weights(row++, index) = 1;
    return ofZero(weights);
}

std::optional<ChiSquaredTest> EffectTests::ofBend(int input) const {
    // Where a term was set aside, the line need not be among the curves that are left.
    if (termsOf(fit_.encoder, {input}).size() + 1 != fit_.encoder.inputs[input].knots.size())
        return std::nullopt;
    return kind_ == Kind::LikelihoodRatio ? against(straightened(fit_.encoder, input))
                                          : ofZero(bendContrasts(fit_, input));
}

std::optional<ChiSquaredTest> EffectTests::against(const Encoder& smaller) const {
    const Overlap refit = fit_.sample->optimum(smaller);
    if (!refit.optimum)
        return std::nullopt;
    const double loss = objectiveAt(*refit.optimum, *refit.x, refit.rows.classes.binary(), {});
    return ChiSquaredTest::of(2 * (fit_.likelihood().logValue() + loss * static_cast<double>(refit.x->rows)),
                              fit_.encoder.terms.size() - smaller.terms.size());
}

std::optional<ChiSquaredTest> EffectTests::ofZero(const Contrasts& contrasts) const {
    return kind_ == Kind::PenalisedRatio ? fit_.penalisedRatioTest(contrasts) : fit_.waldTest(contrasts);
}

} // namespace cutpoint
