#include "core/output/predictions.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/output/run_rows.h"
#include "core/output/xlsx.h"
#include "core/pipeline/reasons.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// The columns of a worksheet, less those that predictions add.
constexpr std::size_t maxOwnColumns = 16380;

/// A very wide sparse table would be gigabytes of zeros, so a row number stands in for its sparse columns.
std::vector<Column> ownColumns(const Table& table, const std::vector<TablePtr>& all) {
    std::vector<Column> columns = table.columns();
    if (std::ranges::all_of(all, [](const TablePtr& each) { return each->columns().size() <= maxOwnColumns; }))
        return columns;
    std::erase_if(columns, [](const Column& column) { return std::holds_alternative<SparseCells>(*column.cells); });
    Buffer<double> numbers(table.rowCount());
    std::iota(numbers.begin(), numbers.end(), 1);
    columns.insert(columns.begin(), Column::ofNumbers(freeName("row", all), std::move(numbers)));
    return columns;
}

/// The class that each row is given; -1 for a row that has no score, or is left undecided.
Buffer<std::int32_t> decisionsOf(const ScoreMatrix& raw, const Classifier& model) {
    const double cut = rawCut(model.fit->scale, model.threshold);
    Buffer<std::int32_t> decisions(raw.rows());
    if (model.classes.isEmpty())
        std::ranges::transform(raw.binary(), decisions.begin(),
                               [&](double score) { return std::isnan(score) ? -1 : score >= cut; });
    else
        std::ranges::transform(callsOf(raw, model.rule), decisions.begin(),
                               [&](const Call& call) { return call.at(cut) < raw.classCount() ? call.at(cut) : -1; });
    return decisions;
}

/// The score, or one for each of many classes, then the decision and any `further` columns. Of two classes the
/// log-odds come last: they tell apart probabilities that round to 1.
std::vector<Column> callColumns(ScoreMatrix raw, Buffer<std::int32_t> decisions, const Classifier& model,
                                const std::vector<TablePtr>& all, const std::vector<Column>& further) {
    const bool two = model.classes.isEmpty();
    std::vector<Column> columns;
    for (const Scores& own : raw.columns) {
        Scores shown(own.size());
        std::ranges::transform(own, shown.begin(), [&](double score) { return shownScore(model.fit->scale, score); });
        const QString name = two ? QString("score") : "score_" + model.classes[std::ssize(columns)];
        columns.push_back(Column::ofNumbers(freeName(name, all), std::move(shown)));
    }
    columns.push_back(Column::ofCategories(freeName("decision", all), std::move(decisions),
                                           two ? QStringList{model.negativeName, model.positiveName} : model.classes));
    columns.insert(columns.end(), further.begin(), further.end());
    if (two && model.fit->scale == ScoreScale::LogOdds)
        columns.push_back(Column::ofNumbers(freeName("log_odds", all), std::move(raw).binary()));
    return columns;
}

Table sideBySide(std::vector<Column> left, const std::vector<Column>& right, std::size_t rows) {
    left.insert(left.end(), right.begin(), right.end());
    return {std::move(left), rows};
}

Warnings driftWarnings(const DataDrift& drift) {
    constexpr qsizetype maxListed = 5;
    QStringList sentences = drift.differences.mid(0, maxListed);
    if (drift.differences.size() > maxListed)
        sentences << Text::tr("Other columns that differ: %1.").arg(drift.differences.size() - maxListed);
    if (drift.unusualRows > 0)
        sentences << Text::tr("Rows with a value unlike any in training: %1, in %2.")
                         .arg(formatCount(drift.unusualRows), quotedList(drift.unusualColumns));
    Warnings warnings;
    for (const QString& sentence : sentences)
        warnings.push_back({warning_codes::differsFromTraining, sentence});
    return warnings;
}

} // namespace

void writePredictions(const Run& run, const Threshold& threshold, const QString& path, const Job& job) {
    const Classifier model = classifierOf(run, threshold);
    const std::vector<TablePtr> tables = tablesOf(run);
    std::vector<CsvRows> parts;
    for (RunRows& used : rowsOfRun(run)) {
        if (std::ranges::any_of(used.rows,
                                [&](Row row) { return used.parts[row] >= 0 && std::isnan(used.scores.of(0)[row]); }))
            throw InputError(Text::tr("Some rows have no score yet. Let training finish, then save the predictions."));
        const Column truth = Column::ofCategories(freeName("truth", tables), used.labels, run.data->label.classNames());
        Buffer<std::int32_t> decisions = decisionsOf(used.scores, model);
        const auto calls =
            callColumns(std::move(used.scores), std::move(decisions), model, tables, {truth, partColumn(run, used)});
        parts.push_back(
            {sideBySide(ownColumns(*used.table, tables), calls, used.table->rowCount()), std::move(used.rows)});
    }
    writeRowsFile(parts, path, job);
}

Predictions predict(const SavedModel& model, const DataSource& source, const Job& job, Reasons reasons) {
    const auto table = std::make_shared<const Table>(loadRowsFor(model, source, job));
    Rows rows = table->allRows();
    ScoreMatrix scores = model.fit->model->scoreRows(model.fit->encoder, *table, rows, job);
    if (scores.classCount() != std::max<qsizetype>(2, model.classes.size()))
        throw InputError(Text::tr("The model is damaged: its scores are not those of its classes."));
    scores = model.fit->calibrated(std::move(scores));

    Predictions predictions{.warnings = table->warnings};
    std::ranges::move(model.fit->encoder.warningsFor(*table, rows), std::back_inserter(predictions.warnings));
    const DataDrift drift = dataDriftOf(*table, model.profile);
    std::ranges::move(driftWarnings(drift), std::back_inserter(predictions.warnings));
    Buffer<std::int32_t> decisions = decisionsOf(scores, model);
    if (model.classes.isEmpty())
        predictions.calledPositive = std::ranges::count(decisions, 1);

    std::vector<Column> further;
    if (reasons == Reasons::Given) {
        further = mainReasons(*model.fit, model.profile, *table, decisions, job);
        if (!model.profile.empty())
            further.push_back(drift.unusual);
        for (Column& column : further)
            column.name = freeName(column.name, {table});
    }
    std::vector<Column> own = ownColumns(*table, {table});
    predictions.ownColumns = own.size();
    const auto calls = callColumns(std::move(scores), std::move(decisions), model, {table}, further);
    predictions.csv = {sideBySide(std::move(own), calls, table->rowCount()), std::move(rows)};
    return predictions;
}

void writePredictions(const Predictions& predictions, QIODevice& device, const Job& job) {
    writeCsv({&predictions.csv, 1}, device, job);
}

void writePredictions(const Predictions& predictions, const QString& path, const Job& job) {
    writeRowsFile({&predictions.csv, 1}, path, job);
}

} // namespace cutpoint
