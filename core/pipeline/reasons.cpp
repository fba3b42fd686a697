#include "core/pipeline/reasons.h"

#include "core/base/text.h"
#include "core/features/bound_input.h"
#include "core/pipeline/contributions.h"

#include <algorithm>
#include <array>

namespace cutpoint {
namespace {

constexpr std::size_t reasonCount = 3;
constexpr std::size_t maxRescorings = 100;

struct Reason {
    double effect = 0;
    std::int32_t phrase = -1;
};
using Strongest = std::array<Reason, reasonCount>;

void offer(Strongest& strongest, Reason reason) {
    for (Reason& kept : strongest)
        if (reason.effect > kept.effect)
            std::swap(reason, kept);
}

/// What can be said of a column's cells; `phraseAt` picks one.
QStringList phrasesOf(const Column& column) {
    QStringList phrases{Text::tr("%1 missing").arg(column.name)};
    if (!column.coded())
        return phrases << Text::tr("low %1").arg(column.name) << Text::tr("high %1").arg(column.name);
    for (const QString& level : column.coded()->levels)
        phrases << QString("%1 = %2").arg(column.name, level);
    return phrases;
}

int phraseAt(const BoundInput& bound, Row row) {
    const double value = bound.column->value(row);
    if (std::isnan(value))
        return 0;
    return 1 + (bound.column->coded() ? static_cast<int>(value) : static_cast<int>(value > bound.input->median));
}

ScoreMatrix lessOthers(ScoreMatrix scores, const std::function<double(std::size_t, Row)>& other) {
    for (std::size_t id = 0; id < scores.columns.size(); ++id)
        for (Row row = 0; row < scores.rows(); ++row)
            scores.columns[id][row] -= other(id, row);
    return scores;
}

/// In an additive model an input's own terms give its effect, so all inputs together cost one pass over the table.
ScoreMatrix effectsOfTerms(const Fit& fit, const Table& table, RowSpan rows, std::span<const std::size_t> terms,
                           const Job& job) {
    const Encoder own = fit.encoder.keeping(terms);
    LinearModel part;
    for (const std::size_t term : terms)
        part.weights.push_back(fit.model->linear()->weights[term]);
    const double typical = margins(part, own.encode(Table(typicalColumns(own, 1), 1), Rows{0}, job)).front();
    return lessOthers(ScoreMatrix(margins(part, own.encode(table, rows, job))),
                      [=](std::size_t, Row) { return typical; });
}

ScoreMatrix effectsByRescoring(const Fit& fit, std::span<const BoundInput> bound, RowSpan rows, std::size_t input,
                               const ScoreMatrix& scores, const Job& job) {
    std::vector<Column> columns;
    for (const BoundInput& each : bound)
        columns.push_back(*each.column);
    columns[input] = typicalColumns(Encoder{{fit.encoder.inputs[input]}}, rows.size()).front();
    const ScoreMatrix without = fit.model->scoreRows(fit.encoder, Table(std::move(columns), rows.size()), rows, job);
    return lessOthers(scores, [&](std::size_t id, Row row) { return without.columns[id][row]; });
}

} // namespace

std::vector<Column> mainReasons(const Fit& fit, const Table& table, std::span<const std::int32_t> calls,
                                const Job& job) {
    const bool additive = isAdditive(fit);
    const std::vector<std::size_t> used = usedInputs(fit);
    if (used.empty() || (!additive && used.size() > maxRescorings))
        return {};
    const std::vector<BoundInput> bound = bindInputs(fit.encoder, table);
    const Rows rows = table.allRows();
    const ScoreMatrix scores = additive ? ScoreMatrix() : fit.model->scoreRows(fit.encoder, table, rows, job);
    std::vector<std::vector<std::size_t>> termsOf(bound.size());
    for (std::size_t term = 0; term < fit.encoder.terms.size(); ++term)
        termsOf[fit.encoder.terms[term].inputs.front()].push_back(term);

    std::vector<Strongest> strongest(rows.size());
    QStringList phrases;
    for (const std::size_t input : used) {
        job.report(static_cast<double>(input) / static_cast<double>(bound.size()));
        const Job step(&job);
        const ScoreMatrix effects = additive ? effectsOfTerms(fit, table, rows, termsOf[input], step)
                                             : effectsByRescoring(fit, bound, rows, input, scores, step);
        for (const Row row : rows) {
            if (calls[row] < 0 || isTypical(bound[input], row))
                continue;
            // The one score of two classes is that of the positive.
            const double sign = effects.classCount() == 2 && calls[row] == 0 ? -1 : 1;
            offer(strongest[row], {sign * effects.of(calls[row])[row],
                                   static_cast<std::int32_t>(phrases.size()) + phraseAt(bound[input], row)});
        }
        phrases << phrasesOf(*bound[input].column);
    }

    std::vector<Column> columns;
    for (std::size_t place = 0; place < reasonCount; ++place) {
        Buffer<std::int32_t> codes(rows.size());
        std::ranges::transform(strongest, codes.begin(), [=](const Strongest& each) { return each[place].phrase; });
        columns.push_back(Column::ofCategories(QString("reason_%1").arg(place + 1), std::move(codes), phrases));
    }
    return columns;
}

} // namespace cutpoint
