#include "core/project/lesson_data.h"

#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "core/figures/explore/exploration.h"
#include "core/io/read_table.h"
#include "core/output/csv.h"
#include "core/pipeline/pipeline.h"

#include <QBuffer>
#include <QFileInfo>
#include <QSet>

#include <list>

namespace cutpoint {
namespace {

struct FileTable {
    DataSource reading;
    Table table;
    bool hasOtherSheets = false;
};

/// Reads a file once for each way in which it is read.
class FileTables {
public:
    const FileTable& of(const DataSource& source, const Job& job) {
        const DataSource reading = readingPart(source);
        if (const auto found = std::ranges::find(read_, reading, &FileTable::reading); found != read_.end())
            return *found;
        Findings findings;
        Table table = readTable(reading, job, findings);
        return read_.emplace_back(FileTable{reading, std::move(table), findings.sheets.size() > 1});
    }

private:
    std::list<FileTable> read_;
};

std::vector<DataSource*> carriedSources(Recipe& recipe) {
    std::vector<DataSource*> sources{&recipe.data, &recipe.validation.data};
    std::erase_if(sources, [](const DataSource* source) { return source->embedded.isEmpty(); });
    return sources;
}

std::vector<Recipe*> recipesWithFiles(Lesson& lesson) {
    std::vector<Recipe*> recipes;
    for (Project* scene : scenesOf(lesson))
        std::ranges::copy(recipesOf(*scene), std::back_inserter(recipes));
    for (LessonStep& step : lesson.steps)
        if (step.solution)
            recipes.push_back(&step.solution->recipe);
    std::erase_if(recipes, [](Recipe* recipe) { return carriedSources(*recipe).empty(); });
    return recipes;
}

struct Attempt {
    TablePtr table; ///< null if the file cannot be read
    RunPtr run;     ///< null if the recipe cannot be trained
};

Attempt attemptRun(Pipeline& pipeline, const Recipe& recipe, const Job& job) {
    Attempt attempt;
    try {
        attempt.run =
            pipeline.run(recipe, job, {.onTable = [&attempt](const TablePtr& read) { attempt.table = read; }});
        attempt.table = attempt.run->data->train.table;
    } catch (const InputError&) {
        attempt.run.reset(); // a step may show only the table, or leave the fault to the student
    }
    return attempt;
}

/// Whatever in the panels, controls and subgroups may be the name of a column.
QStringList namesInViews(Lesson& lesson) {
    QStringList names;
    for (const Project* scene : scenesOf(lesson)) {
        names << scene->experiment.decision.subgroups;
        for (const PanelState& panel : scene->panels)
            for (const QString& value : panel.options)
                names << value << tickedColumns(value);
    }
    for (const LessonStep& step : lesson.steps) {
        if (step.solution)
            names << step.solution->decision.subgroups;
        for (const StepControl& control : step.controls)
            for (const QJsonValue value : control.values)
                names << value.toVariant().toStringList();
    }
    return names;
}

/// The columns behind the recipe's table and model, and behind `names`, as the file has them.
QSet<QString> columnsInUse(const Recipe& recipe, const Attempt& attempt, QStringList names) {
    const Table& table = *attempt.table;
    names << recipe.label.column << recipe.features.columns.value_or(QStringList()) << recipe.validation.group
          << recipe.validation.time << table.repeatedBy;
    for (const RowCondition& condition : recipe.data.filter)
        names << condition.column;
    for (const Column& column : table.columns())
        names << column.computedFrom;
    if (attempt.run) {
        const Dataset& data = *attempt.run->data;
        names << data.label.column << data.features << (data.train.groups ? data.train.groups->column : QString());
    }
    if (table.imageSize.isValid())
        names << table.names();
    QSet<QString> used;
    for (const QString& name : names)
        if (const Column* column = name.isEmpty() ? nullptr : table.find(name))
            used << column->sourceName();
    return used;
}

QByteArray csvOf(const Table& table, const Job& job) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    const CsvRows all{table, table.allRows()};
    writeCsv(std::span(&all, 1), buffer, job);
    return buffer.data();
}

/// A column's cells are also in its renamed values, and in what identifies a painted row.
void forgetColumns(DataSource& source, const Table& table, QStringList gone) {
    std::erase_if(source.columns, [&](const auto& entry) {
        const Column* column = table.find(entry.first);
        const bool goes = column && gone.contains(column->name);
        if (goes)
            gone << entry.second.name.simplified();
        return goes;
    });
    for (RowEdit& edit : source.edits)
        for (const QString& name : gone) {
            edit.cells.remove(name);
            edit.original.remove(name);
        }
}

void omitFrom(DataSource& source, const FileTable& file, const Omissions& omissions, const Job& job) {
    std::vector<Column> kept = file.table.columns();
    const bool narrows = std::erase_if(kept, [&](const Column& c) { return omissions.columns.contains(c.name); }) > 0;
    if (!narrows && !(omissions.otherSheets && file.hasOtherSheets))
        return;
    if (kept.empty()) {
        source = {};
        return;
    }
    forgetColumns(source, file.table, omissions.columns);
    source.embedded = csvOf(file.table.withColumns(std::move(kept), file.table.rowCount()), job);
    source.file = QFileInfo(source.file).baseName() + ".csv";
    source.header = true;
    source.skip = 0;
    source.separator = ",";
    source.decimal = ".";
    source.sheet.clear();
    source.encoding.clear();
}

bool haveSameScores(const Run& first, const Run& second) {
    return std::ranges::all_of(std::array{Subset::Train, Subset::Test}, [&](Subset subset) {
        const ScoredRows& one = *first.rows(subset);
        const ScoredRows& other = *second.rows(subset);
        return std::ranges::equal(one.rows, other.rows) && std::ranges::equal(one.scores, other.scores);
    });
}

} // namespace

CarriedData carriedData(Lesson lesson, const Job& job) {
    const QStringList named = namesInViews(lesson);
    Pipeline pipeline;
    FileTables tables;
    CarriedData carried;
    QStringList columns;
    QSet<QString> used;
    for (Recipe* recipe : recipesWithFiles(lesson)) {
        if (const Attempt attempt = attemptRun(pipeline, *recipe, job); attempt.table)
            used += columnsInUse(*recipe, attempt, named);
        for (const DataSource* source : carriedSources(*recipe)) {
            const FileTable& file = tables.of(*source, job);
            carried.files << Text::tr("%1 (%2 rows)").arg(quoted(source->file), formatCount(file.table.rowCount()));
            carried.hasOtherSheets = carried.hasOtherSheets || file.hasOtherSheets;
            columns << file.table.names();
        }
    }
    carried.files.removeDuplicates();
    columns.removeDuplicates();
    for (const QString& name : columns)
        (used.contains(name) ? carried.usedColumns : carried.unusedColumns) << name;
    return carried;
}

Lesson withoutData(Lesson lesson, const Omissions& omissions, const Job& job) {
    Pipeline whole;
    Pipeline narrowed;
    FileTables tables;
    for (Recipe* recipe : recipesWithFiles(lesson)) {
        const Recipe given = *recipe;
        for (DataSource* source : carriedSources(*recipe))
            omitFrom(*source, tables.of(*source, job), omissions, job);
        const RunPtr before = *recipe == given ? nullptr : attemptRun(whole, given, job).run;
        if (!before)
            continue;
        recipe->label.column = before->data->label.column; // fewer columns might lead to another guess
        if (const RunPtr after = attemptRun(narrowed, *recipe, job).run; !after || !haveSameScores(*before, *after))
            throw InputError(Text::tr("Leaving out parts of %1 would change the lesson's results, so nothing was "
                                      "saved. Include them, or build the lesson on a file without them.")
                                 .arg(quoted(given.data.file)));
    }
    return lesson;
}

} // namespace cutpoint
