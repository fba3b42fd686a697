#include "core/features/encoder.h"

#include "core/features/gaps.h"

#include <algorithm>
#include <iterator>

namespace cutpoint {

QString Input::levelName(int level) const {
    return levels[level].isEmpty() ? "(missing)" : levels[level];
}

QStringList Encoder::termNames() const {
    QStringList names;
    for (const Term& term : terms)
        names << term.name;
    return names;
}

QStringList Encoder::columns() const {
    QStringList names;
    for (const Input& input : inputs)
        names << input.column;
    return names;
}

Encoder Encoder::keeping(std::span<const std::size_t> keptTerms) const {
    Encoder kept{.sparse = sparse, .doubles = doubles, .unseen = unseen};
    std::map<int, int> places;
    for (const std::size_t index : keptTerms) {
        kept.terms.push_back(terms[index]);
        for (const int input : terms[index].inputs)
            places.emplace(input, 0);
    }
    for (auto& [input, place] : places) {
        place = static_cast<int>(kept.inputs.size());
        kept.inputs.push_back(inputs[input]);
    }
    for (Term& term : kept.terms)
        for (int& input : term.inputs)
            input = places[input];
    return kept;
}

Warnings Encoder::warningsFor(const Table& table, RowSpan rows) const {
    Warnings warnings = missingCellWarnings(*this, table, rows);
    std::ranges::move(unseenLevelWarnings(*this, table, rows), std::back_inserter(warnings));
    return warnings;
}

QStringList columnsMarkedMissing(const Encoder& encoder) {
    QStringList names;
    for (const Term& term : encoder.terms)
        if (encoder.marksMissing(term))
            names << encoder.inputs[term.inputs.front()].column;
    return names;
}

std::vector<Column> typicalColumns(const Encoder& encoder, std::size_t rows) {
    const auto filled = [rows]<class T>(T value) {
        Buffer<T> cells(rows);
        std::ranges::fill(cells, value);
        return cells;
    };
    const auto zeros = std::make_shared<const Cells>(SparseCells());
    std::vector<Column> columns;
    for (const Input& input : encoder.inputs) {
        if (input.isCategory()) {
            const QString& level = input.levels[input.commonest];
            columns.push_back(level.isEmpty() ? Column::ofCategories(input.column, filled(-1), {})
                                              : Column::ofCategories(input.column, filled(0), {level}));
        } else {
            columns.push_back(input.median == 0 ? Column{input.column, ColumnType::Number, zeros}
                                                : Column::ofNumbers(input.column, filled(input.median)));
        }
    }
    return columns;
}

} // namespace cutpoint
