// Which settings go together: an edit makes the others give way, and a file that contradicts itself is refused.

#include "core/base/problem.h"
#include "core/base/text.h"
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
    if (key == "label.positive") {
        label.positive = given.positive;
        label.positiveIsList = given.positiveIsList;
    } else if (key == "label.above") {
        label.above = given.above;
    } else if (key == "label.above_quantile") {
        label.aboveQuantile = given.aboveQuantile;
    } else if (key == "label.above_z") {
        label.aboveZ = given.aboveZ;
    }
}

void settleModel(Experiment& experiment, const ModelSettings& before) {
    ModelSettings& model = experiment.recipe.model;
    if (model.firth && !before.firth) {
        model.l1 = 0;
        model.l2.reset();
    }
    if (model.kind == ModelKind::Svm && before.kind != ModelKind::Svm && model.l2 == 0.0)
        model.l2.reset();
    if (model.kind != ModelKind::Logistic || model.isPenalised())
        model.firth = false;
    if (model.isLinear() && !canSolve(experiment.recipe.solver.kind, model))
        experiment.recipe.solver.kind = SolverKind::Auto;

    // A probability is no threshold for a margin, nor the other way round.
    const auto scoresProbability = [](const ModelSettings& settings) {
        return settings.calibration != CalibrationKind::None ||
               (settings.kind != ModelKind::Svm && settings.kind != ModelKind::ScoreColumn);
    };
    if (!(scoresProbability(model) && scoresProbability(before)) &&
        (model.kind != before.kind || model.calibration != before.calibration || model.column != before.column))
        experiment.decision.value.reset();
}

void settleDecision(Decision& decision, const Decision& before, const QString& key) {
    if (key == "threshold.value" && decision.value)
        decision.rule = Rule::None;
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
    if (experiment == before)
        return experiment;
    if (key.startsWith("data.")) {
        settleSource(experiment.recipe.data, key);
    } else if (key.startsWith("validation.data.")) {
        settleSource(experiment.recipe.validation.data, key);
        experiment.recipe.validation.kind = ValidationKind::TestFile;
    } else if (key.startsWith("label.") && !value.isNull()) {
        settleLabel(experiment, key);
    } else if (key.startsWith("model.")) {
        settleModel(experiment, before.recipe.model);
    } else if (key.startsWith("threshold.")) {
        settleDecision(experiment.decision, before.decision, key);
    }
    return experiment;
}

bool canSolve(SolverKind solver, const ModelSettings& model) {
    using enum SolverKind;
    if (model.kind == ModelKind::Svm)
        return solver != Saga;
    return model.kind == ModelKind::Logistic && (!model.firth || solver == Auto || solver == Newton);
}

void validate(const Experiment& experiment) {
    const auto& [data, label, features, validation, model, solver, seed] = experiment.recipe;
    validateSource(data, "data");
    if (validation.kind == ValidationKind::TestFile)
        validateSource(validation.data, "validation.data");
    if (!label.positive.isEmpty() + label.above.has_value() + label.aboveQuantile.has_value() +
            label.aboveZ.has_value() >
        1)
        throw InputError(Text::tr("Give only one of label.positive, label.above, label.above_quantile and "
                                  "label.above_z."));
    if (model.firth && (model.kind != ModelKind::Logistic || model.isPenalised()))
        throw InputError(Text::tr("Firth's estimate (model.firth) is for logistic regression without a penalty."));
    if (model.kind == ModelKind::Svm && !model.isPenalised())
        throw InputError(Text::tr("A linear SVM needs a penalty: set model.l2 above 0."),
                         Remedy{Text::tr("Use the usual L2"), "model.l2", QJsonValue()});
    if (model.kind == ModelKind::ScoreColumn && model.column.isEmpty())
        throw InputError(Text::tr("Choose the column that holds the scores (model.column)."),
                         Remedy{Text::tr("Choose the column"), "model.column"});
    if (model.isLinear() && !canSolve(solver.kind, model))
        throw InputError(Text::tr("The solver %1 cannot fit this model (%2). Set solver.kind to auto.")
                             .arg(choiceOf(solver.kind).name, model.firth ? "firth" : choiceOf(model.kind).name),
                         Remedy{Text::tr("Use the automatic solver"), "solver.kind", "auto"});
    if (experiment.decision.value && experiment.decision.rule != Rule::None)
        throw InputError(Text::tr("Give threshold.value or threshold.rule, not both."));
}

} // namespace cutpoint
