#include "core/project/formats.h"

#include "core/data/edits.h"
#include "core/data/label.h"
#include "core/pipeline/sources.h"
#include "core/project/format_1_defaults.h"
#include "core/settings/experiment_json.h"

#include <ranges>

namespace cutpoint {
namespace {

bool namesOnlyItsRow(const RowEdit& edit) {
    return !edit.added && edit.original.empty();
}

bool hasChangedSinceSaving(const Project& project, const TablePtr& table) {
    if (project.fingerprint.isEmpty())
        return false;
    try {
        return !isFingerprintOf(project.fingerprint, *withEdits(table, project.experiment.recipe.data));
    } catch (const InputError&) {
        return true; // the edits no longer fit
    }
}

/// Format 1 knew an added row only by its number, past the end of the file. Once the file's length has changed, the
/// added rows are the last run of consecutive edits that give both a label and a feature.
void markAddedRows(RowEdits& edits, const QString& label) {
    std::optional<Row> next;
    for (const QList<Row> rows = edits.keys(); const Row row : rows | std::views::reverse) {
        RowEdit& edit = edits[row];
        if ((next && row + 1 != *next) || !namesOnlyItsRow(edit) || !edit.cells.contains(label) ||
            edit.cells.size() < 2)
            return;
        edit.added = true;
        next = row;
    }
}

/// `source` and the others that read the same table.
void placePainting(Project& project, const DataSource& source) {
    const DataSource unpainted = withoutEdits(source);
    const auto table = std::make_shared<const Table>(loadTable(unpainted, Job()));
    const bool changed =
        unpainted == withoutEdits(project.experiment.recipe.data) && hasChangedSinceSaving(project, table);
    for (Recipe* recipe : recipesOf(project)) {
        if (withoutEdits(recipe->data) != unpainted)
            continue;
        if (changed)
            markAddedRows(recipe->data.edits, settleLabel(*table, table->allRows(), recipe->label).column);
        recipe->data = withPlacedEdits(recipe->data, *table);
    }
}

} // namespace

int formatOf(const QJsonObject& json) {
    checkFormat(json);
    return json["format"].toInt(1);
}

Project upgraded(Project project, int format, Defaults defaults) {
    if (format < 2 && defaults == Defaults::OfItsFormat)
        project = withFormat1Defaults(std::move(project));
    if (format < 2)
        project = withPlacedPainting(std::move(project));
    return project;
}

Project withPlacedPainting(Project project) {
    for (const Recipe* recipe : recipesOf(project)) {
        try {
            if (std::ranges::any_of(recipe->data.edits, namesOnlyItsRow))
                placePainting(project, recipe->data);
        } catch (const InputError&) {
            continue; // training meets the same problem, and reports it with its remedy
        }
    }
    return project;
}

} // namespace cutpoint
