#include "core/pipeline/contributions.h"

#include "core/features/bound_input.h"

#include <algorithm>

namespace cutpoint {
namespace {

bool isTypical(const BoundInput& bound, Row row) {
    if (bound.input->isCategory())
        return std::max(bound.scoredLevelAt(row), 0) == bound.input->commonest;
    // A missing cell may have a term of its own.
    const double cell = bound.column->value(row);
    return !std::isnan(cell) && bound.input->prepared(cell) == bound.input->prepared(bound.input->median);
}

/// Copies of a row's cell. The last is typical, and so is the one at `typicalAt`.
Column repeatedCell(const BoundInput& bound, Row row, std::size_t copies, std::size_t typicalAt) {
    const Input& input = *bound.input;
    const auto cells = [&]<class T>(T own, T typical) {
        Buffer<T> values(copies);
        std::ranges::fill(values, own);
        values.back() = values[typicalAt] = typical;
        return values;
    };
    if (!input.isCategory())
        return Column::ofNumbers(input.column, cells(bound.column->value(row), input.median));
    return Column::ofCategories(input.column, cells(0, 1),
                                {input.levels[std::max(bound.scoredLevelAt(row), 0)], input.levels[input.commonest]});
}

/// Copies of a row: with each of the `varied` inputs made typical in turn, then as it is, then wholly typical.
Table alteredCopies(const Encoder& encoder, std::span<const BoundInput> bound, Row row,
                    std::span<const std::size_t> varied) {
    const std::size_t copies = varied.size() + 2;
    std::vector<std::size_t> typicalAt(bound.size(), copies - 1);
    for (std::size_t copy = 0; copy < varied.size(); ++copy)
        typicalAt[varied[copy]] = copy;
    std::vector<Column> columns = typicalColumns(encoder, copies);
    for (std::size_t input = 0; input < bound.size(); ++input)
        if (!isTypical(bound[input], row))
            columns[input] = repeatedCell(bound[input], row, copies, typicalAt[input]);
    return {std::move(columns), copies};
}

/// By input. Where each term belongs to one column, the row and the typical row give every effect.
std::vector<double> additiveEffects(const Fit& fit, std::span<const BoundInput> bound, Row row, Contributions& result,
                                    const Job& job) {
    const DesignMatrix x = fit.encoder.encode(alteredCopies(fit.encoder, bound, row, {}), Rows{0, 1}, job);
    const LinearModel& model = *fit.model->linear();
    const Scores scores = margins(model, x);
    result.score = scores.front();
    result.typical = scores.back();
    const std::vector<double> differences = weightedRowSum(x, std::vector{1.0, -1.0});
    std::vector<double> effects(bound.size());
    for (std::size_t term = 0; term < x.columns; ++term)
        effects[fit.encoder.terms[term].inputs.front()] += model.weights[term] * differences[term];
    return effects;
}

/// By input. It scores the row again for each input that is not typical and that the model may use.
std::vector<double> rescoredEffects(const Fit& fit, std::span<const BoundInput> bound, Row row, int classId,
                                    Contributions& result, const Job& job) {
    std::vector<std::size_t> varied = usedInputs(fit);
    std::erase_if(varied, [&](std::size_t input) { return isTypical(bound[input], row); });

    constexpr std::size_t batchSize = 256;
    std::vector<double> effects(bound.size());
    for (std::size_t first = 0; first <= varied.size(); first += batchSize) {
        const auto batch = std::span(varied).subspan(first, std::min(batchSize, varied.size() - first));
        const Table copies = alteredCopies(fit.encoder, bound, row, batch);
        const Scores scores = fit.model->scoreRows(fit.encoder, copies, copies.allRows(), job).of(classId);
        result.score = scores[batch.size()];
        result.typical = scores.back();
        for (std::size_t copy = 0; copy < batch.size(); ++copy)
            effects[batch[copy]] = result.score - scores[copy];
    }
    return effects;
}

} // namespace

bool isAdditive(const Fit& fit) {
    const auto mixesColumns = [](const Term& term) { return term.inputs.front() != term.inputs.back(); };
    return fit.model->linear() && std::ranges::none_of(fit.encoder.terms, mixesColumns);
}

std::vector<std::size_t> usedInputs(const Fit& fit) {
    const std::span<const double> importances = fit.model->importances();
    std::vector<bool> used(fit.encoder.inputs.size(), importances.empty());
    for (std::size_t term = 0; term < importances.size(); ++term)
        for (const int input : fit.encoder.terms[term].inputs)
            used[input] = used[input] || importances[term] > 0;
    std::vector<std::size_t> inputs;
    for (std::size_t input = 0; input < used.size(); ++input)
        if (used[input])
            inputs.push_back(input);
    return inputs;
}

Contributions contributions(const Fit& fit, const Table& table, Row row, const Job& job, int classId) {
    const std::vector<BoundInput> bound = bindInputs(fit.encoder, table);
    Contributions result{.additive = isAdditive(fit)};
    const std::vector<double> effects = result.additive ? additiveEffects(fit, bound, row, result, job)
                                                        : rescoredEffects(fit, bound, row, classId, result, job);
    for (std::size_t input = 0; input < bound.size(); ++input)
        if (const Column& column = *bound[input].column; effects[input] != 0 && !isTypical(bound[input], row))
            result.features.push_back({column.name, column.text(row), effects[input]});
    std::ranges::stable_sort(result.features, std::greater(),
                             [](const Contribution& feature) { return std::abs(feature.effect); });
    return result;
}

} // namespace cutpoint
