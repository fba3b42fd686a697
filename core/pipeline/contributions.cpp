#include "core/pipeline/contributions.h"

#include "core/features/bound_input.h"

#include <algorithm>

namespace cutpoint {
namespace {

bool isTypical(const BoundInput& bound, Row row) {
    if (bound.input->isCategory())
        return std::max(bound.levelAt(row), 0) == bound.input->commonest;
    return bound.input->prepared(bound.column->value(row)) == bound.input->prepared(bound.input->median);
}

/// `rows` copies of a row's cell, but the typical value at `typicalAt`, if that is among them.
Column repeatedCell(const BoundInput& bound, Row row, std::size_t rows, std::size_t typicalAt) {
    const Input& input = *bound.input;
    const auto cells = [&]<class T>(T own, T typical) {
        Buffer<T> values(rows);
        for (std::size_t index = 0; index < rows; ++index)
            values[index] = index == typicalAt ? typical : own;
        return values;
    };
    if (!input.isCategory())
        return Column::ofNumbers(input.column, cells(bound.column->value(row), input.median));
    return Column::ofCategories(input.column, cells(0, 1),
                                {input.levels[std::max(bound.levelAt(row), 0)], input.levels[input.commonest]});
}

Scores scoresOfColumns(const Fit& fit, std::vector<Column> columns, std::size_t rows, const Job& job) {
    const Table table(std::move(columns), rows);
    return uncalibratedScores(fit, fit.encoder.encode(table, table.allRows(), job), job);
}

bool mixesColumns(const Term& term) {
    return term.inputs.front() != term.inputs.back();
}

} // namespace

Contributions contributions(const Fit& fit, const Table& table, Row row, const Job& job) {
    const std::vector<BoundInput> bound = bindInputs(fit.encoder, table);
    std::vector<std::size_t> unusual;
    for (std::size_t index = 0; index < bound.size(); ++index)
        if (!isTypical(bound[index], row))
            unusual.push_back(index);

    Contributions result{.typical = scoresOfColumns(fit, typicalColumns(fit.encoder, 1), 1, job).front(),
                         .additive = fit.linear() && std::ranges::none_of(fit.encoder.terms, mixesColumns)};
    result.score = result.typical;
    constexpr std::size_t batch = 256;
    for (std::size_t first = 0; first < unusual.size(); first += batch) {
        // Each copy of the row has one feature made typical, and the last has none.
        const std::size_t count = std::min(batch, unusual.size() - first);
        std::vector<Column> columns = typicalColumns(fit.encoder, count + 1);
        for (std::size_t place = 0; place < unusual.size(); ++place) {
            const bool inBatch = place >= first && place < first + count;
            columns[unusual[place]] = repeatedCell(bound[unusual[place]], row, count + 1, inBatch ? place - first : batch + 1);
        }
        const Scores scores = scoresOfColumns(fit, std::move(columns), count + 1, job);
        result.score = scores.back();
        for (std::size_t copy = 0; copy < count; ++copy)
            if (const Column& column = *bound[unusual[first + copy]].column; scores[copy] != result.score)
                result.features.push_back({column.name, column.text(row), result.score - scores[copy]});
    }
    std::ranges::stable_sort(result.features, std::greater(),
                             [](const Contribution& feature) { return std::abs(feature.effect); });
    return result;
}

} // namespace cutpoint
