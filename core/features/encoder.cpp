#include "core/features/encoder.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/features/bound_input.h"
#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

struct Gaps {
    std::size_t missing = 0;
    std::size_t unseen = 0;
    QString firstUnseen;
};

bool mayHaveMissingNumbers(const Column& column) {
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get()))
        return std::ranges::any_of(sparse->values, [](double value) { return std::isnan(value); });
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    return dense && rangeOf(dense->values).hasMissing;
}

Gaps gapsIn(const BoundInput& bound, RowSpan rows) {
    Gaps gaps;
    const Column& column = *bound.column;
    if (const CodedCells* coded = column.coded()) {
        for (const Row row : rows) {
            const bool missing = coded->codes[row] < 0;
            if (bound.levelAt(row) != BoundInput::unseen)
                gaps.missing += missing;
            else if (gaps.unseen++ == 0)
                gaps.firstUnseen = column.name + "=" + (missing ? QString("(missing)") : column.text(row));
        }
    } else if (mayHaveMissingNumbers(column)) {
        gaps.missing = std::ranges::count_if(column.values(rows), [](double value) { return std::isnan(value); });
    }
    return gaps;
}

} // namespace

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
    const std::vector<BoundInput> bound = bindInputs(*this, table);
    std::vector<Gaps> gaps(bound.size());
    parallelFor(bound.size(), [&](std::size_t index) { gaps[index] = gapsIn(bound[index], rows); });

    Gaps total;
    QStringList incomplete;
    QStringList novel;
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        total.missing += gaps[index].missing;
        total.unseen += gaps[index].unseen;
        if (gaps[index].missing > 0)
            incomplete << inputs[index].column;
        if (gaps[index].unseen > 0)
            novel << gaps[index].firstUnseen;
    }
    Warnings warnings;
    if (total.missing > 0) {
        QString message = Text::tr("Missing cells: %1, in %2. A number takes the training median, and a category a "
                                   "level of its own.")
                              .arg(formatCount(total.missing), quotedList(incomplete));
        if (const QStringList marked = columnsMarkedMissing(*this); !marked.isEmpty())
            message += ' ' + Text::tr("A 0/1 term also marks the gaps in %1.").arg(quotedList(marked));
        warnings.push_back({warning_codes::missingValues, message,
                            Remedy{Text::tr("Drop those rows"), keys::featuresMissing, "drop"}});
    }
    if (total.unseen > 0) {
        const QString standIn = unseen == UnseenPolicy::Commonest ? Text::tr("They score as the commonest level.")
                                                                  : Text::tr("They score as the reference level.");
        warnings.push_back({warning_codes::unseenLevel,
                            Text::tr("Cells with a level that training never saw: %1, such as %2. %3")
                                .arg(formatCount(total.unseen), quotedList(novel, 3), standIn),
                            Remedy{Text::tr("Choose the stand-in"), keys::featuresUnseen}});
    }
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
