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
                                {input.levels[std::max(bound.levelAt(row), 0)], input.levels[input.commonest]});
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

    Contributions result{.additive = fit.linear() && std::ranges::none_of(fit.encoder.terms, mixesColumns)};
    constexpr std::size_t batch = 512;
    for (std::size_t first = 0; first <= unusual.size(); first += batch) {
        // Copies of the row with one feature made typical, then with none, then with all.
        const std::size_t count = std::min(batch, unusual.size() - first);
        const std::size_t copies = count + 2;
        std::vector<Column> columns = typicalColumns(fit.encoder, copies);
        for (std::size_t place = 0; place < unusual.size(); ++place) {
            const bool inBatch = place >= first && place < first + count;
            columns[unusual[place]] =
                repeatedCell(bound[unusual[place]], row, copies, inBatch ? place - first : copies - 1);
        }
        const Table altered(std::move(columns), copies);
        const Scores scores = uncalibratedScores(fit, fit.encoder.encode(altered, altered.allRows(), job), job);
        result.score = scores[count];
        result.typical = scores.back();
        for (std::size_t copy = 0; copy < count; ++copy)
            if (const Column& column = *bound[unusual[first + copy]].column; scores[copy] != result.score)
                result.features.push_back({column.name, column.text(row), result.score - scores[copy]});
    }
    std::ranges::stable_sort(result.features, std::greater(),
                             [](const Contribution& feature) { return std::abs(feature.effect); });
    return result;
}

} // namespace cutpoint
