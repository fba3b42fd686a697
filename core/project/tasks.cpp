#include "core/project/tasks.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/figures/catalogue.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/markers/kinds.h"
#include "core/model/contest.h"
#include "core/pipeline/subgroups.h"
#include "core/project/comparisons.h"
#include "core/settings/fields.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

void useDefaultModel(Project& project) {
    project.experiment = withModel(project.experiment, {}, {});
}

/// After a change of data, the view is that of the old data until training gives a result.
bool showsItsData(const View& view, const Project& project) {
    return view.run && view.run->recipe.data == project.experiment.recipe.data;
}

void watchItTrain(Project& project, const View&) {
    const QString& limitKey = familyOf(project.experiment.recipe).steps.limitKey;
    if (limitKey.isEmpty() || !field(limitKey).applies(project.experiment))
        useDefaultModel(project);
    project.panels = panelsFor({});
}

void exploreTheData(Project& project, const View& view) {
    project.panels = explorationPanels(view);
}

void checkTheTable(Project& project, const View& view) {
    project.panels = inspectionPanels(view);
}

void compareMarkers(Project& project, const View&) {
    project.panels = markerPanels(project.panels, project.experiment.decision);
}

void compareModels(Project& project, const View& view) {
    const Recipe& recipe = project.experiment.recipe;
    if (!familyOf(recipe).input(recipe).usesFeatures())
        useDefaultModel(project);
    project.panels = {{"models"}, {findFigureKind("boundaries")->applies(view) ? "boundaries" : "confusion"}};
}

/// The odds ratio for one dollar of income reads 1.0000026, so such a column gets the power of ten below its deviation.
void addReadableUnits(FeatureSettings& features, const Encoder& encoder) {
    for (const Input& input : encoder.inputs) {
        const double deviation = input.stored.spread;
        if (!input.isCategory() && !input.logShift && !features.splines.contains(input.column) &&
            (deviation >= 30 || (deviation < 0.1 && input.high - input.low < 1)))
            features.units.try_emplace(input.column,
                                       std::pow(10, std::clamp(std::floor(std::log10(deviation)), -12.0, 12.0)));
    }
}

/// Odds ratios need the default model, with no penalty typed.
void findRiskFactors(Project& project, const View& view) {
    Recipe& recipe = project.experiment.recipe;
    if (showsItsData(view, project))
        addReadableUnits(recipe.features, view.run->fit->encoder);
    if (&familyOf(recipe) != &families().front() || penaltyInForce(recipe).any())
        useDefaultModel(project);
    project.panels = {{"odds"}, {"odds-curve"}, {"model-fit"}};
}

void chooseAThreshold(Project& project, const View&) {
    project.panels = {{"scores"}, {"thresholds"}, {"cost"}, {"confusion"}, {"roc"}, {"metrics"}};
}

void checkSubgroups(Project& project, const View& view) {
    QString& column = project.experiment.decision.subgroups;
    if (showsItsData(view, project) && !view.table->find(column))
        column = usualSubgroupColumn(*view.table, view.run->data->label.column);
    const bool givesMargins = view.run && !showsProbability(view.run->scale());
    project.panels = {{"subgroup-rates"}, {givesMargins ? "scores" : "subgroup-calibration"}, {"subgroups"}};
}

/// The table of runs takes the place of the accuracy chart, where the pins would only tangle.
void race(Project& project, std::vector<PinnedRecipe> pins) {
    project.pins = std::move(pins);
    if (std::ranges::count(project.panels, "runs", &PanelState::figure) > 0)
        return;
    if (std::ranges::count(project.panels, "accuracy", &PanelState::figure) == 0)
        project.panels = panelsFor({});
    *std::ranges::find(project.panels, "accuracy", &PanelState::figure) = {"runs"};
}

/// A solver that is given turns the automatic penalty off, so the others are handed the one that was chosen.
void raceTheSolvers(Project& project, const View& view) {
    Recipe recipe = project.experiment.recipe;
    if (view.run && view.run->recipe == recipe && field(keys::modelL2).value({recipe}).isNull())
        l2Option().put(recipe, Penalty::of(view.run->fit->recipe).l2);
    race(project, solverRace(recipe));
}

} // namespace

const std::vector<Task>& tasks() {
    static const std::vector<Task> all{
        {"watchTraining", Text::tr("Watch it train"), watchItTrain},
        {"dataPanels", Text::tr("Explore the data"), exploreTheData},
        {"checkTable", Text::tr("Check rows and columns"), checkTheTable},
        {"compareModels", Text::tr("Compare models"), compareModels},
        {"compareMarkers", Text::tr("Compare tests or markers"), compareMarkers},
        {"riskFactors", Text::tr("Find risk factors"), findRiskFactors},
        {"chooseThreshold", Text::tr("Choose a threshold"), chooseAThreshold},
        {"checkSubgroups", Text::tr("Check subgroups"), checkSubgroups},
        {"raceSolvers", Text::tr("Race the solvers"), raceTheSolvers,
         [](const Recipe& recipe) { return field(keys::solverKind).applies({recipe}); }},
        {"comparePenalties", Text::tr("Compare the four penalties"),
         [](Project& project, const View&) { race(project, penaltyComparison(project.experiment.recipe)); },
         [](const Recipe& recipe) { return field(keys::modelL1).applies({recipe}); }}};
    return all;
}

Experiment withModel(const Experiment& experiment, const ModelSettings& model, const SolverSettings& solver) {
    Recipe recipe = experiment.recipe;
    recipe.model = model;
    recipe.solver = solver;
    Experiment changed = experiment;
    for (const QString& key : QStringList{keys::modelKind, keys::modelCalibration})
        changed = edited(changed, key, field(key).get({recipe}));
    changed.recipe.model = model;
    changed.recipe.solver = solver;
    return changed;
}

Experiment withWinnerFor(const QString& key, const Experiment& experiment, const Run* run) {
    if (!run || !run->fit->contest || run->fit->contest->standings().empty() || run->recipe != experiment.recipe ||
        field(key).applies(experiment))
        return experiment;
    const Recipe& winner = run->fit->contest->winner().recipe;
    const Experiment adopted = withModel(experiment, winner.model, winner.solver);
    return field(key).applies(adopted) ? adopted : experiment;
}

} // namespace cutpoint
