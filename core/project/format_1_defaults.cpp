// The rules by which format 1 guessed. Its model kinds are named as its files spell them.

#include "core/project/format_1_defaults.h"

#include "core/data/dataset.h"
#include "core/data/edits.h"
#include "core/data/label_guess.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/pipeline/sources.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Pins mostly read the project's own table.
class Format1Tables {
public:
    /// Also marks in `source` the columns that would now be read in another way.
    TablePtr read(DataSource& source) {
        TablePtr table = load(source);
        for (const Column& column : table->columns())
            if (!column.missingCodes.isEmpty() || column.labelledCodes)
                source.columns[column.name].literal = true;
        return withEdits(load(source), source);
    }

private:
    TablePtr load(const DataSource& painted) {
        const DataSource source = withoutEdits(painted);
        const auto found = std::ranges::find(loaded_, source, &std::pair<DataSource, TablePtr>::first);
        if (found != loaded_.end())
            return found->second;
        return loaded_.emplace_back(source, std::make_shared<const Table>(loadTable(source, Job()))).second;
    }

    std::vector<std::pair<DataSource, TablePtr>> loaded_;
};

/// The format's own label, else the last column with two values; then yes, else the rarer value.
void writeLabel(LabelSettings& label, const Table& table) {
    const auto& columns = table.columns();
    if (label.column.isEmpty() && !table.find(table.ownLabel)) {
        const auto last = std::find_if(columns.rbegin(), columns.rend(), [&](const Column& column) {
            return !column.ignored && hasTwoValues(column, table.rowCount());
        });
        if (last == columns.rend())
            return;
        label.column = last->name;
    }
    const Column* column = table.find(label.column.isEmpty() ? table.ownLabel : label.column);
    if (!column || !label.positive.isEmpty() || label.above || label.aboveQuantile || label.aboveZ)
        return;
    if (const std::vector<ValueCount> values = classValues(*column, table.rowCount()); values.size() == 2) {
        const QString& first = values[0].text;
        const QString& second = values[1].text;
        const bool isFirst = areYesAndNo(first, second) ? meansYes(first, second) : values[0].count < values[1].count;
        label.positive << (isFirst ? first : second);
    }
}

/// Only where they differ from today's, so that a column added to the file still becomes a feature.
void writeFeatures(Recipe& recipe, const Table& table) {
    if (recipe.features.columns)
        return;
    std::vector<Column> columns = table.columns();
    for (Column& column : columns)
        column.identifier = column.identifier && !column.likelyIdentifier;
    const QString label = recipe.label.column.isEmpty() ? table.ownLabel : recipe.label.column;
    const QStringList features = defaultFeatures(Table(std::move(columns), table.rowCount()), label);
    if (features != defaultFeatures(table, label))
        recipe.features.columns = features;
}

void writeTableDefaults(Recipe& recipe, Format1Tables& tables) {
    // An example has no categories, gaps or groups of its own, and its label is guessed as it was.
    if (recipe.data.example != Example::None && recipe.data.columns.empty() && recipe.validation.data.file.isEmpty())
        return;
    if (recipe.features.missing == MissingPolicy::Auto)
        recipe.features.missing = MissingPolicy::Impute;
    recipe.features.unseen = UnseenPolicy::Reference;
    recipe.validation.group = noGroup;
    const TablePtr table = tables.read(recipe.data);
    // SPSS's weight variable was a column like any other.
    if (!table->ownCounts.isEmpty() || recipe.validation.data.file.endsWith("sav", Qt::CaseInsensitive))
        recipe.data.counts = noCounts;
    writeLabel(recipe.label, *table);
    writeFeatures(recipe, *table);
}

bool givesScores(const Recipe& recipe) {
    return recipe.model.kind == "scores";
}

void writeModelDefaults(Recipe& recipe, const Decision& decision) {
    auto& options = recipe.model.options;
    const auto firth = options.find(keys::modelFirth);
    if (familyOf(recipe).id == "logistic" && recipe.solver.kind == SolverKind::Auto &&
        (firth == options.end() || !firth->second.toBool()))
        options.emplace(keys::modelL2, 0);
    if (recipe.model.kind == "baseline")
        options.emplace("model.majority", true);
    if (recipe.model.kind == "forest" &&
        (decision.rule != Rule::None || recipe.model.calibration != CalibrationKind::None))
        options.emplace("model.tune_out_of_bag", true);
    if (givesScores(recipe)) {
        options.emplace("model.direction", "high");
        recipe.validation.kindGiven = recipe.validation.kind == ValidationKind::Holdout;
    }
}

/// Scores that are no probabilities were cut at 0.
void writeThreshold(Experiment& experiment, Format1Tables& tables) {
    Recipe& recipe = experiment.recipe;
    Decision& decision = experiment.decision;
    if (!givesScores(recipe) || recipe.model.calibration != CalibrationKind::None || decision.value ||
        decision.rule != Rule::None)
        return;
    const auto hasMargins = [&](DataSource source) {
        const TablePtr table = tables.read(source);
        const Column* scores = table->find(familyOf(recipe).input(recipe).column);
        const auto range = scores ? summarise(*scores, table->rowCount(), 1).range : std::nullopt;
        return range && (range->first < 0 || range->second > 1);
    };
    if (hasMargins(recipe.data) ||
        (recipe.validation.kind == ValidationKind::TestFile && hasMargins(recipe.validation.data)))
        decision.value = 0;
}

/// The boundary was a slice up to 60 features. Up to four it still is.
void writeViews(Project& project, Format1Tables& tables) {
    Recipe& recipe = project.experiment.recipe;
    const auto others = static_cast<qsizetype>(tables.read(recipe.data)->columns().size()) - 1;
    const qsizetype features = recipe.features.columns ? recipe.features.columns->size() : others;
    for (PanelState& panel : project.panels)
        if (panel.figure == "boundary" && !panel.options.contains("view") && features > 4 && features <= 60)
            panel.options["view"] = "slice";
}

} // namespace

Project withFormat1Defaults(Project project) {
    Format1Tables tables;
    project.awaitsData = false;
    const auto attempt = [&](auto write) {
        try {
            write();
        } catch (const InputError&) {
            project.awaitsData = true; // training meets the same problem, and reports it with its remedy
        }
    };
    for (Recipe* recipe : recipesOf(project)) {
        writeModelDefaults(*recipe, project.experiment.decision);
        attempt([&] { writeTableDefaults(*recipe, tables); });
    }
    attempt([&] { writeThreshold(project.experiment, tables); });
    attempt([&] { writeViews(project, tables); });
    return project;
}

} // namespace cutpoint
