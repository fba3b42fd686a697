#include "core/output/python_data.h"

#include "core/base/files.h"
#include "core/features/bound_input.h"
#include "core/output/csv.h"
#include "core/output/run_rows.h"

#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace cutpoint {
namespace {

Column numbersOf(const QString& name, const Buffer<std::int32_t>& whole) {
    return Column::ofNumbers(name, Buffer<double>(whole.begin(), whole.end()));
}

bool calibratesOnce(const Run& run) {
    return run.fit->calibrationKind() != CalibrationKind::None && run.folds.empty();
}

/// For each row of the table: 0 unless it trains, and then its calibration fold from 1, or 1 if there are none.
Buffer<std::int32_t> trainingFolds(const Run& run, const RunRows& used) {
    const LabelledRows& train = run.data->train;
    Buffer<std::int32_t> folds(used.table->rowCount(), 0);
    const bool ofTestFile =
        run.recipe.validation.kind == ValidationKind::TestFile && used.parts[used.rows.front()] == 1;
    if (ofTestFile)
        return folds;
    for (const Row row : train.rows)
        folds[row] = 1;
    const Splits inner = calibratesOnce(run) ? Splitter(run.fit->recipe).innerFolds(train) : Splits();
    for (std::int32_t fold = 0; fold < std::ssize(inner); ++fold)
        for (const Row position : inner[fold].test)
            folds[train.rows[position]] = fold + 1;
    return folds;
}

/// From 1. Under folds by time, a row that none tests has 0 if it is among the earliest, and else minus the number of
/// the fold that it lies in.
Buffer<std::int32_t> foldNumbers(const Run& run, const RunRows& used) {
    const Rows& rows = run.data->train.rows;
    Buffer<std::int32_t> numbers(used.parts.size(), -static_cast<std::int32_t>(run.folds.size()));
    for (auto fold = static_cast<std::int32_t>(run.folds.size()); run.data->train.times && fold-- > 0;)
        for (const Row position : (*run.splits)[fold].train)
            numbers[rows[position]] = -fold;
    for (const Row row : rows)
        numbers[row] = used.parts[row] < 0 ? numbers[row] : used.parts[row] + 1;
    return numbers;
}

void writeSparseRows(const Run& run, const RunRows& used, QIODevice& device, const Job& job) {
    const Encoder& encoder = run.fit->encoder;
    std::vector<std::string> cells(used.table->rowCount());
    for (std::size_t index = 0; index < encoder.inputs.size(); ++index) {
        job.checkpoint();
        const Column& column = used.table->column(encoder.inputs[index].column);
        const auto* sparse = std::get_if<SparseCells>(column.cells.get());
        for (const Row row : sparse ? sparse->rows : used.rows) {
            if (const double value = encoder.inputs[index].prepared(column.value(row)); value != 0) {
                cells[row] += ' ' + std::to_string(index + 1) + ':';
                appendNumber(cells[row], value);
            }
        }
    }
    const Buffer<std::int32_t> folds = run.folds.empty() ? trainingFolds(run, used) : foldNumbers(run, used);
    for (const Row row : used.rows) {
        const int part = folds[row];
        const std::string line = std::to_string(used.labels[row]) + " qid:" + std::to_string(part) + cells[row] + '\n';
        device.write(line.data(), line.size());
    }
}

} // namespace

ScriptColumns::ScriptColumns(const Run& run)
    : positive(freeName(run.train->many ? "class_id" : "positive", tablesOf(run))), part(partName(run)),
      calibrationFold(calibratesOnce(run) ? freeName("calibration_fold", tablesOf(run)) : QString()) {}

void writeScriptCsv(const Run& run, const QString& path, const Job& job) {
    const ScriptColumns names(run);
    std::vector<CsvRows> parts;
    for (const RunRows& used : rowsOfRun(run)) {
        std::vector<Column> columns;
        for (const QString& name : run.fit->columns()) {
            const Column& column = used.table->column(name);
            columns.push_back({name, column.type, column.cells});
        }
        for (std::size_t index = 0; const BoundInput& bound : bindInputs(run.fit->encoder, *used.table))
            columns[index++].cells = bound.respelt().cells;
        columns.push_back(numbersOf(names.positive, used.labels));
        columns.push_back(run.folds.empty() ? partColumn(run, used) : numbersOf(names.part, foldNumbers(run, used)));
        if (!names.calibrationFold.isEmpty())
            columns.push_back(numbersOf(names.calibrationFold, trainingFolds(run, used)));
        parts.push_back({Table(std::move(columns), used.table->rowCount()), used.rows});
    }
    writeFile(path, [&](QIODevice& device) { writeCsv(parts, device, job); });
}

void writeScriptLibsvm(const Run& run, const QString& path, const Job& job) {
    writeFile(path, [&](QIODevice& device) {
        const QStringList names = run.fit->encoder.termNames();
        device.write("# " + QJsonDocument(QJsonArray::fromStringList(names)).toJson(QJsonDocument::Compact) + '\n');
        for (const RunRows& used : rowsOfRun(run))
            writeSparseRows(run, used, device, job);
    });
}

} // namespace cutpoint
