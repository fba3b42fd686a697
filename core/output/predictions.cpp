#include "core/output/predictions.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/output/run_rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// Of a spreadsheet, less the columns that are added.
constexpr std::size_t mostColumnsShown = 16380;

/// A very wide sparse table would be gigabytes of zeros, so a row number stands in for its sparse columns.
std::vector<Column> ownColumns(const Table& table, const std::vector<TablePtr>& all) {
    std::vector<Column> columns = table.columns();
    if (std::ranges::all_of(all, [](const TablePtr& each) { return each->columns().size() <= mostColumnsShown; }))
        return columns;
    std::erase_if(columns, [](const Column& column) { return std::holds_alternative<SparseCells>(*column.cells); });
    Buffer<double> numbers(table.rowCount());
    std::iota(numbers.begin(), numbers.end(), 1);
    columns.insert(columns.begin(), Column::ofNumbers(freeName("row", all), std::move(numbers)));
    return columns;
}

/// The table's columns, a score for each class, the decision, which is empty for an undecided row, and any `further`
/// columns.
std::vector<Column> withClassCalls(const Table& table, ScoreMatrix raw, const SavedModel& model,
                                   const std::vector<TablePtr>& all, const std::vector<Column>& further) {
    const double cut = rawCut(model.fit->scale, model.threshold);
    Buffer<std::int32_t> decisions(raw.rows());
    std::ranges::transform(callsOf(raw, model.rule), decisions.begin(),
                           [&](const Call& call) { return call.at(cut) < raw.classCount() ? call.at(cut) : -1; });
    std::vector<Column> columns = ownColumns(table, all);
    for (int id = 0; id < raw.classCount(); ++id) {
        for (double& score : raw.columns[id])
            score = shownScore(model.fit->scale, score);
        columns.push_back(Column::ofNumbers(freeName("score_" + model.classes[id], all), std::move(raw.columns[id])));
    }
    columns.push_back(Column::ofCategories(freeName("decision", all), std::move(decisions), model.classes));
    columns.insert(columns.end(), further.begin(), further.end());
    return columns;
}

/// The table's columns, the score, the decision, any `further` columns, and last the log-odds, which tell apart
/// probabilities that round to 1. There is a raw score, or NaN, for each row.
std::vector<Column> withCalls(const Table& table, ScoreMatrix matrix, const SavedModel& model,
                              const std::vector<TablePtr>& all, const std::vector<Column>& further = {}) {
    if (!model.classes.isEmpty())
        return withClassCalls(table, std::move(matrix), model, all, further);
    Scores raw = std::move(matrix).binary();
    Scores scores = raw;
    const double cut = rawCut(model.fit->scale, model.threshold);
    Buffer<std::int32_t> calls(scores.size());
    for (std::size_t row = 0; row < scores.size(); ++row) {
        calls[row] = std::isnan(scores[row]) ? -1 : scores[row] >= cut;
        scores[row] = shownScore(model.fit->scale, scores[row]);
    }
    std::vector<Column> columns = ownColumns(table, all);
    columns.push_back(Column::ofNumbers(freeName("score", all), std::move(scores)));
    columns.push_back(
        Column::ofCategories(freeName("decision", all), std::move(calls), {model.negativeName, model.positiveName}));
    columns.insert(columns.end(), further.begin(), further.end());
    if (model.fit->scale == ScoreScale::LogOdds)
        columns.push_back(Column::ofNumbers(freeName("log_odds", all), std::move(raw)));
    return columns;
}

} // namespace

void writePredictions(const Run& run, const Threshold& threshold, const QString& path, const Job& job) {
    const SavedModel model = modelOf(run, threshold);
    const std::vector<TablePtr> tables = tablesOf(run);
    std::vector<CsvRows> parts;
    for (RunRows& used : rowsOfRun(run)) {
        if (std::ranges::any_of(used.rows, [&](Row row) { return std::isnan(used.scores.of(0)[row]); }))
            throw InputError(Text::tr("Some rows have no score yet. Let training finish, then save the predictions."));
        const Column truth = Column::ofCategories(freeName("truth", tables), used.labels, run.data->label.classNames());
        std::vector<Column> columns =
            withCalls(*used.table, std::move(used.scores), model, tables, {truth, partColumn(run, used)});
        parts.push_back({Table(std::move(columns), used.table->rowCount()), std::move(used.rows)});
    }
    writeFile(path, [&](QIODevice& device) { writeCsv(parts, device, job); });
}

Predictions predict(const SavedModel& model, const DataSource& source, const Job& job) {
    const auto table = std::make_shared<const Table>(loadTableLike(source, model.readings, job));
    for (const auto& [name, reading] : model.readings)
        refuseStrays(*table, table->column(name), source);
    Rows rows = table->allRows();
    ScoreMatrix scores = score(*model.fit, *table, rows, job);
    if (scores.classCount() != std::max<qsizetype>(2, model.classes.size()))
        throw InputError(Text::tr("The model is damaged: its scores are not those of its classes."));

    Predictions predictions{.warnings = table->warnings};
    std::ranges::move(model.fit->encoder.warningsFor(*table, rows), std::back_inserter(predictions.warnings));
    const double cut = rawCut(model.fit->scale, model.threshold);
    if (model.classes.isEmpty())
        predictions.calledPositive = std::ranges::count_if(scores.binary(), [&](double raw) { return raw >= cut; });
    predictions.csv = {Table(withCalls(*table, std::move(scores), model, {table}), table->rowCount()), std::move(rows)};
    return predictions;
}

void writePredictions(const Predictions& predictions, QIODevice& device, const Job& job) {
    writeCsv({&predictions.csv, 1}, device, job);
}

void writePredictions(const Predictions& predictions, const QString& path, const Job& job) {
    writeFile(path, [&](QIODevice& device) { writePredictions(predictions, device, job); });
}

} // namespace cutpoint
