#include "core/families/linear/automatic_penalty.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/families/linear/separating_terms.h"
#include "core/model/penalty.h"
#include "core/numeric/redundant_columns.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

/// The solver's settings are for the final fit alone, so that stopping it early changes no choice.
Recipe withRidge(Recipe recipe, double strength) {
    recipe.solver = {};
    l2Option().put(recipe, strength);
    return recipe;
}

bool plainFitSeparates(const TrainingSet& set, decltype(ModelFamily::train) plainFit, const Job& job) {
    const Recipe plain = withRidge(set.recipe, 0);
    return plainFit({set.rows, set.encoder, set.x, plain}, Job(&job))->progress().termination == Termination::Separated;
}

/// If the classes overlap in rows that pin down every weight, more rows cannot separate them. This spares a large table
/// a second fit.
bool aSampleOverlaps(const TrainingSet& set, decltype(ModelFamily::train) plainFit, const Job& job) {
    const std::size_t stride = set.rows.classes.rarest() / (20 * set.x.columns + 200);
    if (stride < 4)
        return false;
    Rows positions;
    for (std::size_t position = 0; position < set.x.rows; position += stride)
        positions.push_back(static_cast<Row>(position));
    const LabelledRows sample = set.rows.at(positions);
    const DesignMatrix x = set.encoder.encode(*sample.table, sample.rows, job);
    return sample.classes.rarest() > 0 && redundantColumns(x, job).empty() &&
           !plainFitSeparates({sample, set.encoder, x, set.recipe}, plainFit, job);
}

bool classesSeparate(const TrainingSet& set, decltype(ModelFamily::train) plainFit, const Job& job) {
    return !aSampleOverlaps(set, plainFit, job) &&
           (!termsThatSeparateAlone(set, job).isEmpty() || plainFitSeparates(set, plainFit, job));
}

/// From the strongest down. Rows × strength is 1 / variance of a prior on each weight, so the range runs from weights
/// that together explain almost nothing to weights of several units. A large table tries only the powers of ten.
std::vector<double> ridgeStrengths(const DesignMatrix& x) {
    const auto rows = static_cast<double>(x.rows);
    const auto terms = static_cast<double>(x.columns);
    const bool large = rows * terms > 2e5;
    std::vector<double> strengths =
        roundValues((large ? 0.05 : 0.01) / rows, (large ? 3 * terms + 30 : 30 * terms) / rows, {1, 3});
    if (large)
        std::erase_if(strengths,
                      [](double strength) { return std::abs(std::remainder(std::log10(strength), 1)) > 0.1; });
    std::ranges::reverse(strengths);
    return strengths;
}

/// Empty if the rows cannot be split into folds, or the job is stopped.
std::optional<std::vector<double>> heldOutLosses(const std::vector<double>& strengths, const TrainingSet& set,
                                                 const Tuner& tuner) {
    Candidates candidates{.warmStart = true};
    for (const double strength : strengths) {
        candidates.recipes.push_back(withRidge(set.recipe, strength));
        // A tenth of one row's pull is close enough to the optimum to rank them.
        candidates.recipes.back().solver.tolerance = std::min(0.1 / static_cast<double>(set.x.rows), 1e-4);
    }
    try {
        std::vector<double> losses;
        for (const std::optional<Trial>& trial : tuner(candidates))
            losses.push_back(trial ? trial->test.loss.value_or(HUGE_VAL) : HUGE_VAL);
        return std::isfinite(std::ranges::min(losses)) ? std::optional(losses) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

} // namespace

double automaticRidge(const TrainingSet& set, decltype(ModelFamily::train) plainFit, const Tuner& tuner,
                      const Job& job) {
    constexpr std::size_t rowsPerTerm = 10;
    constexpr double clearGain = 0.1;
    if (set.x.columns == 0)
        return 0;
    const bool separated = classesSeparate(set, plainFit, job);
    if (!separated && set.rows.classes.rarest() >= rowsPerTerm * set.x.columns)
        return 0;

    std::vector<double> strengths = ridgeStrengths(set.x);
    if (!separated)
        strengths.push_back(0);
    const std::optional<std::vector<double>> losses = heldOutLosses(strengths, set, tuner);
    if (!separated && (!losses || std::ranges::min(*losses) > (1 - clearGain) * losses->back()))
        return 0;
    // Failing folds, scikit-learn's usual C = 1.
    const double strength =
        losses ? strengths[std::ranges::min_element(*losses) - losses->begin()] : 1 / static_cast<double>(set.x.rows);

    if (set.notes) {
        const QString cause = separated ? separationCause(set, job)
                                        : Text::tr("The rarest class has only %1 training rows for %2 terms")
                                              .arg(formatCount(set.rows.classes.rarest()), formatCount(set.x.columns));
        const QString effect =
            losses ? Text::tr("%1, so the model has a ridge penalty: L2 = %2, chosen by cross-validation.")
                   : Text::tr("%1, so the model has a ridge penalty: L2 = %2, one over the number of rows.");
        set.notes->push_back({warning_codes::automaticPenalty, effect.arg(cause, formatNumber(strength)),
                              Remedy{Text::tr("Use no penalty"), keys::modelL2, 0}});
    }
    return strength;
}

bool hasAutomaticRidge(const Fit& fit) {
    return std::ranges::count(fit.notes, warning_codes::automaticPenalty, &Warning::code) > 0;
}

bool hasTypedPenalty(const Fit& fit) {
    return Penalty::of(fit.recipe).any() && !hasAutomaticRidge(fit);
}

} // namespace cutpoint
