// Which settings go together: an edit makes the others give way, and a file that contradicts itself is refused.

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/settings/fields.h"

namespace cutpoint {
namespace {

void settleSource(DataSource& source, const QString& key) {
    if (key.endsWith(".file") && !source.file.isEmpty()) {
        source.example = Example::None;
        source.embedded.clear();
        source.embeddedLabels.clear();
    } else if (key.endsWith(".example") && source.example != Example::None) {
        source = {.example = source.example};
    }
}

void settleLabel(Experiment& experiment, const QString& key) {
    LabelSettings& label = experiment.recipe.label;
    const LabelSettings given = std::exchange(label, {.column = label.column});
    if (key == keys::labelPositive) {
        label.positive = given.positive;
        label.positiveIsList = given.positiveIsList;
    } else if (key == keys::labelClasses) {
        label.classes = given.classes;
    } else if (key == keys::labelAbove) {
        label.above = given.above;
    } else if (key == keys::labelAboveQuantile) {
        label.aboveQuantile = given.aboveQuantile;
    } else if (key == keys::labelAboveZ) {
        label.aboveZ = given.aboveZ;
    }
}

/// A probability is no threshold for a margin, nor one margin for another.
bool keepsItsThreshold(const Recipe& now, const Recipe& before) {
    const auto givesProbabilities = [](const Recipe& recipe) {
        return recipe.model.calibration != CalibrationKind::None || familyOf(recipe).givesProbabilities;
    };
    return (givesProbabilities(now) && givesProbabilities(before)) ||
           (now.model.kind == before.model.kind && now.model.calibration == before.model.calibration &&
            familyOf(now).input(now).column == familyOf(before).input(before).column);
}

void settleModel(Experiment& experiment, const Recipe& before) {
    Recipe& recipe = experiment.recipe;
    const ModelFamily& family = familyOf(recipe);
    if (family.settle)
        family.settle(recipe, before);
    if (family.hasSolver(recipe) && !canSolve(recipe.solver.kind, recipe))
        recipe.solver.kind = SolverKind::Auto;
    if (!keepsItsThreshold(recipe, before))
        experiment.decision.value.reset();
}

void settleDecision(Decision& decision, const Decision& before, const QString& key) {
    if (key == keys::thresholdValue && decision.value)
        decision.rule = Rule::None;
    if (key == keys::thresholdConfidence && decision.confidence) {
        decision.rule = Rule::None;
        decision.value.reset();
    }
    if (decision.value || decision.rule != Rule::None)
        decision.confidence.reset();
    if (decision.rule != Rule::None)
        decision.value.reset();
    if (decision.rule != before.rule && (decision.rule == Rule::MaxFpr || before.rule == Rule::MaxFpr))
        decision.target = decision.rule == Rule::MaxFpr ? 0.1 : Decision().target;
}

void validateSource(const DataSource& source, const QString& key) {
    if (source.file.isEmpty() && source.example == Example::None)
        throw InputError(Text::tr("There is no table to read: give %1.file or %1.example.").arg(key),
                         Remedy{Text::tr("Choose a file"), key + ".file"});
    if (!source.file.isEmpty() && source.example != Example::None)
        throw InputError(Text::tr("Give %1.file or %1.example, not both.").arg(key));
}

} // namespace

Experiment edited(Experiment experiment, const QString& key, const QJsonValue& value) {
    const Experiment before = experiment;
    field(key).set(experiment, value);
    if (key == keys::validationFolds)
        experiment.recipe.validation.leaveOneOut = false;
    if (experiment == before)
        return experiment;
    if (key.startsWith("features.") || key.startsWith("label."))
        experiment.recipe.solver.start.clear(); // its weights belong to the former terms
    if (key.startsWith("data.")) {
        settleSource(experiment.recipe.data, key);
    } else if (key.startsWith("validation.data.")) {
        settleSource(experiment.recipe.validation.data, key);
        field(keys::validationKind).set(experiment, "test-file");
    } else if (key.startsWith("label.") && !value.isNull()) {
        settleLabel(experiment, key);
    } else if (key.startsWith("model.")) {
        settleModel(experiment, before.recipe);
    } else if (key.startsWith("threshold.")) {
        settleDecision(experiment.decision, before.decision, key);
    }
    return experiment;
}

bool canSolve(SolverKind solver, const Recipe& recipe) {
    const ModelFamily& family = familyOf(recipe);
    return family.canSolve && family.canSolve(solver, recipe);
}

void validate(const Experiment& experiment) {
    const auto& [data, label, features, validation, model, solver, seed] = experiment.recipe;
    validateSource(data, "data");
    if (validation.kind == ValidationKind::TestFile)
        validateSource(validation.data, "validation.data");
    if (!label.positive.isEmpty() + !label.classes.empty() + label.above.has_value() + label.aboveQuantile.has_value() +
            label.aboveZ.has_value() >
        1)
        throw InputError(
            Text::tr("Give only one of label.positive, label.classes, label.above, label.above_quantile and "
                     "label.above_z."));
    const ModelFamily& family = familyOf(experiment.recipe);
    if (family.check)
        family.check(experiment.recipe);
    if (family.hasSolver(experiment.recipe) && !canSolve(solver.kind, experiment.recipe))
        throw InputError(Text::tr("The solver %1 cannot fit this model (%2). Set solver.kind to auto.")
                             .arg(choiceOf(solver.kind).name, family.id),
                         Remedy{Text::tr("Use the automatic solver"), keys::solverKind, "auto"});
    if (experiment.decision.value && experiment.decision.rule != Rule::None)
        throw InputError(Text::tr("Give threshold.value or threshold.rule, not both."));
    if (experiment.decision.confidence && (experiment.decision.value || experiment.decision.rule != Rule::None))
        throw InputError(Text::tr("Give threshold.confidence without threshold.value or threshold.rule."));
}

} // namespace cutpoint
