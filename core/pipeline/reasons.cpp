#include "core/pipeline/reasons.h"

#include "core/base/text.h"
#include "core/pipeline/contributions.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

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

bool isZeroOrOne(const Input& input, const Column& column, RowSpan rows) {
    const auto fits = [](double cell) { return cell == 0 || cell == 1 || std::isnan(cell); };
    return input.low == 0 && input.high == 1 && std::ranges::all_of(column.values(rows), fits);
}

/// What can be said of a column's cells; `phraseAt` picks one.
QStringList phrasesOf(const Input& input, const Column& column, RowSpan rows) {
    QStringList phrases{Text::tr("%1 missing").arg(column.name)};
    if (!column.coded() && !isZeroOrOne(input, column, rows))
        return phrases << Text::tr("low %1").arg(column.name) << Text::tr("high %1").arg(column.name);
    for (const QString& level : column.coded() ? column.coded()->levels : QStringList{"0", "1"})
        phrases << QString("%1 = %2").arg(column.name, level);
    return phrases;
}

int phraseAt(const Column& column, Row row, double ordinary) {
    const double value = column.value(row);
    if (std::isnan(value))
        return 0;
    return 1 + (column.coded() ? static_cast<int>(value) : static_cast<int>(value > ordinary));
}

/// An ordinary value of an input, which is its typical one here.
struct StandIn {
    Input input;
    double weight = 1;
};

/// Two, so that the commonest value can be a reason as well: the two commonest levels, or the second and eighth decile.
std::vector<StandIn> standInsFor(const Input& input, const Profile& training) {
    const auto profile = std::ranges::find(training, input.column, &ColumnProfile::column);
    if (profile == training.end())
        return {{input}};
    std::vector<StandIn> standIns;
    if (!input.isCategory() && profile->deciles.size() == 11)
        for (const int tenth : {2, 8})
            standIns.emplace_back(StandIn{input}).input.median = profile->deciles[tenth];
    for (qsizetype level = 0; level < profile->levels.size(); ++level)
        if (const qsizetype place = input.levels.indexOf(profile->levels[level]); place >= 0)
            standIns.push_back({{.column = input.column, .levels = {input.levels[place]}}, profile->shares[level]});
    if (standIns.size() < 2)
        return {{input}};
    std::ranges::stable_sort(standIns, std::greater(), &StandIn::weight);
    standIns.resize(2);
    const double total = standIns[0].weight + standIns[1].weight;
    for (StandIn& standIn : standIns)
        standIn.weight /= total;
    return standIns;
}

Column columnOf(const StandIn& standIn, std::size_t rows) {
    return typicalColumns(Encoder{{standIn.input}}, rows).front();
}

/// Gives the effect of one input after another on every row of a table.
class Effects {
public:
    Effects(const Fit& fit, const Table& table, const Job& job)
        : fit_(fit), table_(table), rows_(table.allRows()), job_(&job), termsOf_(fit.encoder.inputs.size()) {
        if (!isAdditive(fit))
            scores_ = fit.model->scoreRows(fit.encoder, table, rows_, job_);
        for (std::size_t term = 0; term < fit.encoder.terms.size(); ++term)
            termsOf_[fit.encoder.terms[term].inputs.front()].push_back(term);
    }

    ScoreMatrix of(std::size_t input, const std::vector<StandIn>& standIns) const {
        const ScoreMatrix own = scores_.empty() ? partOf(input, table_, rows_) : scores_;
        ScoreMatrix effects(rows_.size(), own.classCount());
        for (Scores& column : effects.columns)
            std::ranges::fill(column, 0);
        for (const StandIn& standIn : standIns) {
            const ScoreMatrix other =
                scores_.empty() ? partOf(input, Table({columnOf(standIn, 1)}, 1), Rows{0}) : rescored(input, standIn);
            for (std::size_t id = 0; id < own.columns.size(); ++id)
                for (const Row row : rows_)
                    effects.columns[id][row] +=
                        standIn.weight * (own.columns[id][row] - other.columns[id][other.rows() == 1 ? 0 : row]);
        }
        return effects;
    }

private:
    /// In an additive model only an input's own terms change, so all inputs together cost one pass over the table.
    ScoreMatrix partOf(std::size_t input, const Table& table, RowSpan rows) const {
        LinearModel part;
        for (const std::size_t term : termsOf_[input])
            part.weights.push_back(fit_.model->linear()->weights[term]);
        return ScoreMatrix(margins(part, fit_.encoder.keeping(termsOf_[input]).encode(table, rows, job_)));
    }

    ScoreMatrix rescored(std::size_t input, const StandIn& standIn) const {
        std::vector<Column> columns;
        columns.reserve(fit_.encoder.inputs.size());
        for (const Input& each : fit_.encoder.inputs)
            columns.push_back(table_.column(each.column));
        columns[input] = columnOf(standIn, rows_.size());
        return fit_.model->scoreRows(fit_.encoder, Table(std::move(columns), rows_.size()), rows_, job_);
    }

    const Fit& fit_;
    const Table& table_;
    Rows rows_;
    Job job_;
    std::vector<std::vector<std::size_t>> termsOf_;
    ScoreMatrix scores_; ///< empty for an additive model
};

} // namespace

std::vector<Column> mainReasons(const Fit& fit, const Profile& training, const Table& table,
                                std::span<const std::int32_t> calls, const Job& job) {
    constexpr double aboveRounding = 1e-5;
    const std::vector<std::size_t> used = usedInputs(fit);
    if (used.empty() || (!isAdditive(fit) && used.size() > maxRescorings))
        return {};
    const Effects effectsOn(fit, table, job);
    std::vector<Strongest> strongest(table.rowCount());
    QStringList phrases;
    for (const std::size_t input : used) {
        job.report(static_cast<double>(input) / static_cast<double>(fit.encoder.inputs.size()));
        const Column& column = table.column(fit.encoder.inputs[input].column);
        const std::vector<StandIn> standIns = standInsFor(fit.encoder.inputs[input], training);
        const double ordinary = std::midpoint(standIns.front().input.median, standIns.back().input.median);
        const ScoreMatrix effects = effectsOn.of(input, standIns);
        for (Row row = 0; row < table.rowCount(); ++row) {
            // The one score of two classes is that of the positive.
            const double sign = effects.classCount() == 2 && calls[row] == 0 ? -1 : 1;
            if (const double effect = calls[row] < 0 ? 0 : sign * effects.of(calls[row])[row]; effect > aboveRounding)
                offer(strongest[row],
                      {effect, static_cast<std::int32_t>(phrases.size()) + phraseAt(column, row, ordinary)});
        }
        phrases << phrasesOf(fit.encoder.inputs[input], column, table.allRows());
    }

    std::vector<Column> columns;
    for (std::size_t place = 0; place < reasonCount; ++place) {
        Buffer<std::int32_t> codes(table.rowCount());
        std::ranges::transform(strongest, codes.begin(), [=](const Strongest& each) { return each[place].phrase; });
        columns.push_back(Column::ofCategories(QString("reason_%1").arg(place + 1), std::move(codes), phrases));
    }
    return columns;
}

} // namespace cutpoint
