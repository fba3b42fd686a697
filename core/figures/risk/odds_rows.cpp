#include "core/figures/risk/odds_rows.h"

#include "core/base/text.h"
#include "core/families/linear/term_contrasts.h"
#include "core/features/products.h"
#include "core/features/spline.h"
#include "core/figures/risk/odds_parts.h"

#include <algorithm>
#include <set>

namespace cutpoint {
namespace {

/// "age, per 10"
QString perUnit(const ExactFit& fit, const Input& input) {
    const double unit = fit.sample->unitOf(input);
    const QString name = isolated(factorName(input, 0));
    return unit == 1 ? name : Text::tr("%1, per %2").arg(name, formatNumber(unit));
}

/// A percentile of a column with a spline, in few digits.
double roundPercentile(const ExactFit& fit, int input, double share) {
    const Input& own = fit.encoder.inputs[input];
    const Buffer<double> cells = fit.sample->rows.table->column(own.column).values(fit.sample->rows.rows);
    const double span = quantile(cells, 0.9) - quantile(cells, 0.1);
    return std::clamp(roundedTo(quantile(cells, share), span > 0 ? span / 3 : own.high - own.low), own.low, own.high);
}

/// The contrast of a term where each spline that it is crossed with stands at its median. The term's own coefficient
/// is for their lowest values, about which the rows say least.
Eigen::RowVectorXd atSplineMedians(const ExactFit& fit, std::size_t index) {
    const Term& term = fit.encoder.terms[index];
    Eigen::RowVectorXd contrast = fit.coefficients.row(index);
    for (std::size_t other = index + 1; other < fit.encoder.terms.size(); ++other) {
        const Term& larger = fit.encoder.terms[other];
        if (larger.inputs.size() <= term.inputs.size() || !std::ranges::includes(larger.inputs, term.inputs))
            continue;
        double weight = 1;
        for (std::size_t factor = 0, shared = 0; factor < larger.inputs.size(); ++factor) {
            const int input = larger.inputs[factor];
            const Input& own = fit.encoder.inputs[input];
            if (shared < term.inputs.size() && term.inputs[shared] == input)
                weight *= larger.part(factor) == term.part(shared++) + term.level ? 1 : 0;
            else if (own.knots.empty() || weight == 0)
                weight = 0;
            else
                weight *=
                    SplineBasisFunction(own.knots, larger.part(factor))(own.prepared(roundPercentile(fit, input, 0.5)));
        }
        contrast += weight * fit.coefficients.row(other);
    }
    return contrast;
}

Estimate adjustedEstimate(const Inference& inference, std::size_t term) {
    const ExactFit& fit = *inference.exact;
    const Contrasts contrast = atSplineMedians(fit, term);
    return contrast == fit.coefficients.row(term) ? inference.terms[term] : fit.estimates(contrast).front();
}

/// A row for each term.
std::vector<OddsRow> termRows(const Inference& inference, const std::vector<int>& effect, OddsWanted wanted) {
    const ExactFit& fit = *inference.exact;
    const std::vector<Estimate> crude =
        wanted.crude && effect.size() == 1 ? crudeEstimates(fit, effect.front()) : std::vector<Estimate>();
    std::vector<OddsRow> rows;
    for (const std::size_t term : termsOf(fit.encoder, effect))
        rows.push_back({.name = isolated(fit.encoder.terms[term].name),
                        .crude = crude.empty() ? std::nullopt : std::optional(crude[rows.size()]),
                        .adjusted = wanted.adjusted ? std::optional(adjustedEstimate(inference, term)) : std::nullopt});
    return rows;
}

std::vector<OddsRow> levelRows(const Inference& inference, int input, const Levels& levels, OddsWanted wanted) {
    const ExactFit& fit = *inference.exact;
    const std::vector<Estimate> crude = wanted.crude ? crudeEstimates(fit, input, levels) : std::vector<Estimate>();
    std::vector<OddsRow> rows(levels.counts.size());
    for (int level = 0; level < std::ssize(rows); ++level)
        rows[level] = {.name = isolated(Levels::name(fit.encoder.inputs[input], level)),
                       .count = levels.counts[level],
                       .isReference = level == 0,
                       .crude = crude.empty() ? std::nullopt : std::optional(crude[level]),
                       .remark = Text::tr("redundant")};
    if (wanted.adjusted)
        for (const std::size_t term : termsOf(fit.encoder, {input}))
            rows[Levels::markedBy(fit.encoder.terms[term])].adjusted = adjustedEstimate(inference, term);
    return rows;
}

/// The log odds ratio of each value against the reference, from the spline's own terms.
std::vector<Estimate> splineEstimates(const ExactFit& fit, int input, std::span<const double> values,
                                      double reference) {
    const Input& own = fit.encoder.inputs[input];
    Contrasts contrasts = Contrasts::Zero(std::ssize(values), fit.coefficients.cols());
    for (const std::size_t term : termsOf(fit.encoder, {input})) {
        const SplineBasisFunction basis(own.knots, fit.encoder.terms[term].part(0));
        const Eigen::RowVectorXd coefficient = atSplineMedians(fit, term);
        for (Eigen::Index row = 0; row < contrasts.rows(); ++row)
            contrasts.row(row) += (basis(own.prepared(values[row])) - basis(own.prepared(reference))) * coefficient;
    }
    return fit.estimates(contrasts);
}

/// A spline's own coefficients mean little, so some of its values are compared with the median.
std::vector<OddsRow> splineRows(const ExactFit& fit, int input, OddsWanted wanted) {
    const auto percentile = [&](double share) { return roundPercentile(fit, input, share); };
    const double median = percentile(0.5);
    const std::set distinct{percentile(0.1), percentile(0.25), median, percentile(0.75), percentile(0.9)};
    std::vector<double> values(distinct.begin(), distinct.end());
    const auto middle = std::ranges::find(values, median) - values.begin();
    values.erase(values.begin() + middle);

    const auto nameOf = [](double value) { return Text::tr("at %1").arg(formatNumber(value, 12)); };
    std::vector<OddsRow> rows(values.size());
    std::ranges::transform(values, rows.begin(), [&](double value) { return OddsRow{nameOf(value)}; });
    const auto fill = [&](std::optional<Estimate> OddsRow::* member, const ExactFit& from, int place) {
        const std::vector<Estimate> estimates =
            from.isRegular() ? splineEstimates(from, place, values, median) : std::vector<Estimate>(values.size());
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].*member = estimates[row];
    };
    if (wanted.crude)
        fill(&OddsRow::crude, *fitAlone(fit, input), 0);
    if (wanted.adjusted)
        fill(&OddsRow::adjusted, fit, input);
    rows.insert(rows.begin() + middle, {.name = nameOf(median), .isReference = true});
    return rows;
}

OddsBlock columnBlock(const Inference& inference, int input, OddsWanted wanted) {
    const ExactFit& fit = *inference.exact;
    const Input& own = fit.encoder.inputs[input];
    const LevelCount all{inference.rows, inference.events};
    if (!own.knots.empty())
        return {{Text::tr("%1 (spline)").arg(isolated(own.column)), all}, splineRows(fit, input, wanted)};
    if (const std::optional<Levels> levels = Levels::in(fit, input))
        return {{isolated(own.column)}, levelRows(inference, input, *levels, wanted)};
    std::vector<OddsRow> rows = termRows(inference, {input}, wanted);
    if (rows.size() > 1)
        return {{perUnit(fit, own), all}, rows};
    rows.front().name = perUnit(fit, own);
    rows.front().count = all;
    return {rows.front()};
}

OddsBlock interactionBlock(const Inference& inference, const std::vector<int>& effect) {
    const Encoder& encoder = inference.exact->encoder;
    OddsBlock block{{effectName(encoder, effect)}};
    if (std::ranges::any_of(effect, [&](int input) { return !encoder.inputs[input].knots.empty(); }))
        return block; // only its test and its curves can be read
    block.rows = termRows(inference, effect, {.crude = false});
    for (std::size_t row = 0; const std::size_t index : termsOf(encoder, effect)) {
        const Term& term = encoder.terms[index];
        QStringList levels;
        for (std::size_t factor = 0; factor < term.parts.size(); ++factor)
            if (const Input& input = encoder.inputs[term.inputs[factor]]; input.isCategory())
                levels << isolated(input.levelName(term.parts[factor]));
        if (!levels.isEmpty())
            block.rows[row].name = levels.join(" × ");
        else if (block.rows.size() == 1)
            return {{.name = block.own.name, .adjusted = block.rows.front().adjusted}};
        ++row;
    }
    return block;
}

} // namespace

OddsBlock oddsBlock(const Inference& inference, const std::vector<int>& effect, OddsWanted wanted) {
    return effect.size() == 1 ? columnBlock(inference, effect.front(), wanted) : interactionBlock(inference, effect);
}

QString interactionNote(const ExactFit& fit) {
    const Encoder& encoder = fit.encoder;
    std::set<int> crossed;
    for (const Term& term : encoder.terms)
        if (term.inputs.front() != term.inputs.back())
            crossed.insert(term.inputs.begin(), term.inputs.end());
    QStringList origins;
    for (const int index : crossed) {
        const Input& input = encoder.inputs[index];
        const QString value = input.isCategory()    ? isolated(input.levelName(0))
                              : input.knots.empty() ? "0"
                                                    : formatNumber(roundPercentile(fit, index, 0.5), 12);
        origins << isolated(input.knots.empty() && !input.isCategory() ? factorName(input, 0) : input.column) + " = " +
                       value;
    }
    constexpr qsizetype maxNamed = 4;
    if (origins.size() > maxNamed)
        return Text::tr("In an interaction, a column's own odds ratio holds where the others are 0 or the reference");
    return origins.isEmpty() ? QString()
                             : Text::tr("In an interaction, a column's own odds ratio holds with the other at: %1")
                                   .arg(origins.join(", "));
}

} // namespace cutpoint
