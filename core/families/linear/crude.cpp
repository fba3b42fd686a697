#include "core/families/linear/crude.h"

#include "core/families/linear/term_contrasts.h"
#include "core/features/bound_input.h"
#include "core/metrics/logistic_line.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>

namespace cutpoint {
namespace {

/// `influence(position)` says how far a row moves the estimate. It is needed only for clustered errors.
template <class Influence>
Estimate waldEstimate(const OddsSample& sample, double logOdds, double variance, const Influence& influence) {
    if (sample.errors == Errors::Clustered) {
        variance = 0;
        for (const Rows& cluster : sample.clusters) {
            double sum = 0;
            for (const Row position : cluster)
                sum += influence(position);
            variance += sum * sum;
        }
        variance *= sample.clusterCorrection();
    }
    const double error = std::sqrt(variance);
    return {.logOdds = logOdds, .standardError = error, .odds = waldOddsRatio(logOdds, error, sample.fewDegrees())};
}

/// From the two-by-two table of a level and the reference.
Estimate levelEstimate(const OddsSample& sample, const Levels& levels, int level) {
    const auto classCounts = [&](int which) {
        const auto [rows, events] = levels.counts[which];
        return std::array{static_cast<double>(rows - events), static_cast<double>(events)};
    };
    const std::array own = classCounts(level);
    const std::array reference = classCounts(0);
    if (own[0] * own[1] * reference[0] * reference[1] == 0)
        return {};
    const auto influence = [&](Row position) {
        const int id = sample.rows.classes[position];
        const double sign = id == 1 ? 1 : -1;
        return levels.of[position] == level ? sign / own[id] : levels.of[position] == 0 ? -sign / reference[id] : 0;
    };
    return waldEstimate(sample, std::log(own[1] / own[0]) - std::log(reference[1] / reference[0]),
                        1 / own[0] + 1 / own[1] + 1 / reference[0] + 1 / reference[1], influence);
}

std::optional<Estimate> slopeEstimate(const ExactFit& adjusted, std::size_t term) {
    const OddsSample& sample = *adjusted.sample;
    const Input& input = adjusted.encoder.inputs[adjusted.encoder.terms[term].inputs.front()];
    const Column& column = sample.rows.table->column(input.column);
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    const bool asStored = dense && !input.logShift && sample.rows.rows.size() == dense->values.size();
    Buffer<double> gathered = asStored ? Buffer<double>() : column.values(sample.rows.rows);
    std::ranges::transform(gathered, gathered.begin(), [&](double cell) { return input.prepared(cell); });
    const Buffer<double>& x = asStored ? dense->values : gathered;

    const BinaryLabelSpan y = sample.rows.classes.binary();
    const std::optional<LogisticLine> line = fitLogisticLine(x, y, sample.poll());
    if (!line)
        return std::nullopt;
    const double unit = sample.unitOf(input);
    return waldEstimate(sample, unit * line->slope, unit * unit / line->spread,
                        [&](Row position) { return unit * line->influence(x[position], y[position] == 1); });
}

} // namespace

std::optional<Levels> Levels::in(const ExactFit& fit, int input) {
    const LabelledRows& rows = fit.sample->rows;
    const Input& own = fit.encoder.inputs[input];
    const Column& column = rows.table->column(own.column);
    if (!own.isCategory() && (own.low != 0 || own.high != 1 || own.logShift || fit.sample->unitOf(own) != 1))
        return std::nullopt;
    const Encoder alone{.inputs = {own}};
    const BoundInput bound = bindInputs(alone, *rows.table).front();
    Levels levels{Buffer<std::int32_t>(rows.rows.size()),
                  std::vector<LevelCount>(std::max<qsizetype>(own.levels.size(), 2))};
    const Buffer<double> cells = column.values(rows.rows);
    for (std::size_t position = 0; position < cells.size(); ++position) {
        const double cell = cells[position];
        if (!own.isCategory() && cell != 0 && cell != 1)
            return std::nullopt;
        const int level = own.isCategory() ? bound.levels[static_cast<int>(cell) + 1] : static_cast<int>(cell);
        levels.of[position] = level;
        ++levels.counts[level].rows;
        levels.counts[level].events += rows.classes[position];
    }
    return levels;
}

std::unique_ptr<ExactFit> fitAlone(const ExactFit& adjusted, int input) {
    Encoder encoder = adjusted.encoder.keeping(termsOf(adjusted.encoder, {input}));
    // A level that is redundant beside other columns must not be merged with the reference.
    if (const Input& own = encoder.inputs.front(); own.isCategory())
        for (int level = 1; level < own.levels.size(); ++level)
            if (std::ranges::count(encoder.terms, level, &Term::level) == 0)
                encoder.terms.push_back({.inputs = {0}, .level = level});
    encoder.sparse = false;
    return std::make_unique<ExactFit>(adjusted.sample, encoder, adjusted.sample->optimum(encoder));
}

std::vector<Estimate> crudeEstimates(const ExactFit& adjusted, int input, const Levels& levels) {
    std::vector<Estimate> byLevel(levels.counts.size());
    if (!adjusted.sample->firth) {
        for (int level = 1; level < std::ssize(byLevel); ++level)
            byLevel[level] = levelEstimate(*adjusted.sample, levels, level);
    } else if (const std::unique_ptr<ExactFit> alone = fitAlone(adjusted, input); alone->isRegular()) {
        const std::vector<Term>& terms = alone->encoder.terms;
        for (std::size_t term = 0;
             const Estimate& estimate : alone->estimates(alone->coefficients.topRows(std::ssize(terms))))
            byLevel[Levels::markedBy(terms[term++])] = estimate;
    }
    return byLevel;
}

std::vector<Estimate> crudeEstimates(const ExactFit& adjusted, int input) {
    const std::vector<Term>& all = adjusted.encoder.terms;
    const std::vector<std::size_t> terms = termsOf(adjusted.encoder, {input});
    std::vector<Estimate> estimates;
    if (terms.empty())
        return estimates;
    if (!all[terms.back()].isProduct()) {
        if (const std::optional<Levels> levels = Levels::in(adjusted, input)) {
            const std::vector<Estimate> byLevel = crudeEstimates(adjusted, input, *levels);
            for (const std::size_t term : terms)
                estimates.push_back(byLevel[Levels::markedBy(all[term])]);
            return estimates;
        }
        if (const auto slope = adjusted.sample->firth ? std::nullopt : slopeEstimate(adjusted, terms.front()))
            return {*slope};
    }
    if (const std::unique_ptr<ExactFit> alone = fitAlone(adjusted, input); alone->isRegular())
        return alone->estimates(alone->coefficients.topRows(std::ssize(terms)));
    return std::vector<Estimate>(terms.size());
}

std::vector<std::optional<Estimate>> crudeEstimates(const ExactFit& adjusted) {
    std::vector<std::optional<Estimate>> byTerm(adjusted.encoder.terms.size());
    parallelFor(adjusted.encoder.inputs.size(), [&](std::size_t index) {
        const auto input = static_cast<int>(index);
        const std::vector<Estimate> estimates = crudeEstimates(adjusted, input);
        for (std::size_t next = 0; const std::size_t term : termsOf(adjusted.encoder, {input}))
            byTerm[term] = estimates[next++];
    });
    return byTerm;
}

} // namespace cutpoint
