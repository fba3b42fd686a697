#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/families/list.h"
#include "core/settings/fields.h"
#include "core/settings/section.h"

namespace cutpoint {
namespace {

using Type = Field::Type;
using Condition = std::function<bool(const Experiment&)>;

constexpr double anyNumber = std::numeric_limits<double>::max();

bool leavesValidationOpen(const Recipe& recipe) {
    return recipe.validation.kind == ValidationKind::Holdout && !recipe.validation.kindGiven;
}

/// A calibration learns from the rows, even where the model does not.
ValidationKind usualValidation(const Recipe& recipe) {
    return recipe.model.calibration == CalibrationKind::None ? familyOf(recipe).validation : ValidationKind::Holdout;
}

ValidationKind validationOf(const Recipe& recipe) {
    return leavesValidationOpen(recipe) ? usualValidation(recipe) : recipe.validation.kind;
}

Condition validationIs(ValidationKind kind) {
    return [kind](const Experiment& e) { return validationOf(e.recipe) == kind; };
}

bool mayLeaveOneOut(const Experiment& e) {
    return validationOf(e.recipe) == ValidationKind::KFold && e.recipe.validation.time.isEmpty();
}

bool hasSolver(const Experiment& e) {
    return familyOf(e.recipe).hasSolver(e.recipe);
}

/// A setting of the solver applies if the solver that will run reads it.
Condition solverReads(bool (*reads)(SolverKind)) {
    return [reads](const Experiment& e) {
        const SolverKind chosen = e.recipe.solver.kind;
        return hasSolver(e) && reads(chosen == SolverKind::Auto ? familyOf(e.recipe).automaticSolver : chosen);
    };
}

bool modelUsesFeatures(const Experiment& e) {
    return familyOf(e.recipe).input(e.recipe).usesFeatures();
}

/// The features decide which rows are dropped, so that even the baseline is judged on the same rows as other models.
bool featuresChooseRows(const Experiment& e) {
    return familyOf(e.recipe).input(e.recipe).source != InputKind::Source::Column;
}

bool modelSeesScaling(const Experiment& e) {
    return modelUsesFeatures(e) && familyOf(e.recipe).input(e.recipe).scaled;
}

// The table reads best with one setting to a paragraph.
// clang-format off

void addLabel(const FieldSection<LabelSettings>& label) {
    label.add(&LabelSettings::column, {.key = "column", .label = Text::tr("Label"),
        .help = Text::tr("The column that the model learns to predict.")});
    label.add(&LabelSettings::positive, {.key = "positive", .label = Text::tr("Positive"),
        .help = Text::tr("The values that count as positive; all others are negative."), .type = Type::Structure});
    // With a list, even of one value, a test file's unknown values are negative. With a single value they are refused.
    Field& positive = label.table.back();
    positive.get = [list = positive.get](const Experiment& e) {
        const LabelSettings& settings = e.recipe.label;
        return settings.positive.size() == 1 && !settings.positiveIsList ? QJsonValue(settings.positive[0]) : list(e);
    };
    positive.set = [list = positive.set](Experiment& e, const QJsonValue& json) {
        list(e, json);
        e.recipe.label.positiveIsList = json.isArray() && !e.recipe.label.positive.isEmpty();
    };
    label.add(&LabelSettings::classes, {.key = "classes", .label = Text::tr("Classes"),
        .help = Text::tr("The values that make each class; rows with any other value are left out."),
        .type = Type::Structure});
    label.add(&LabelSettings::above, {.key = "above", .label = Text::tr("Above value"),
        .help = Text::tr("Rows are positive where the label column is greater than this."), .type = Type::Number,
        .minimum = -anyNumber, .maximum = anyNumber});
    label.add(&LabelSettings::aboveQuantile, {.key = "above_quantile", .label = Text::tr("Above quantile"),
        .help = Text::tr("Rows are positive above this quantile of the training rows."), .type = Type::Number,
        .maximum = 1});
    label.add(&LabelSettings::aboveZ, {.key = "above_z", .label = Text::tr("Above z-score"),
        .help = Text::tr("Rows are positive more than this many deviations above the training mean."),
        .type = Type::Number, .minimum = -anyNumber, .maximum = anyNumber});
}

void addFeatures(const FieldSection<FeatureSettings>& features) {
    features.add(&FeatureSettings::columns, {.key = "columns", .label = Text::tr("Features"),
        .help = Text::tr("The columns that the model may look at."), .type = Type::Structure,
        .applies = featuresChooseRows});
    features.add(&FeatureSettings::scaling, {.key = "scaling", .label = Text::tr("Scaling"),
        .help = Text::tr("Puts numbers on one footing, so that steps and penalties treat them alike."),
        .type = Type::Choice, .choices = {{"z-score", Text::tr("Z-score")}, {"min-max", Text::tr("Min–max")},
                                          {"none", Text::tr("None")}},
        .applies = modelSeesScaling});
    features.add(&FeatureSettings::degree, {.key = "degree", .label = Text::tr("Degree"),
        .help = Text::tr("Adds powers of each number up to this one, which lets the boundary bend."),
        .type = Type::Integer, .minimum = 1, .maximum = 10, .applies = modelUsesFeatures});
    features.add(&FeatureSettings::interactions, {.key = "interactions", .label = Text::tr("Products"),
        .help = Text::tr("Also multiplies different columns together, up to the degree."), .type = Type::Flag,
        .applies = [](const Experiment& e) { return modelUsesFeatures(e) && e.recipe.features.degree > 1; }});
    features.add(&FeatureSettings::missing, {.key = "missing", .label = Text::tr("Missing"),
        .help = Text::tr("Fill gaps with the training median or a level of their own, or leave such rows out. "
                         "Automatic also adds a 0/1 term for a number that is often missing."),
        .type = Type::Choice, .choices = {{"impute", Text::tr("Fill in")}, {"drop", Text::tr("Drop rows")},
                                          {"auto", Text::tr("Automatic")}},
        .applies = featuresChooseRows});
    features.add(&FeatureSettings::log, {.key = "log", .label = Text::tr("Logarithm"),
        .help = Text::tr("The columns that enter the model by their logarithm."), .type = Type::Structure,
        .applies = modelUsesFeatures});
    features.add(&FeatureSettings::reference, {.key = "reference", .label = Text::tr("Reference levels"),
        .help = Text::tr("For each named category, the level that the others are compared with."),
        .type = Type::Structure, .applies = modelUsesFeatures});
    features.add(&FeatureSettings::units, {.key = "units", .label = Text::tr("Units"),
        .help = Text::tr("For each named number, the rise that its odds ratio is for."), .type = Type::Structure,
        .minimum = 1e-12, .maximum = 1e12, .applies = modelUsesFeatures});
    features.add(&FeatureSettings::splines, {.key = "splines", .label = Text::tr("Splines"),
        .help = Text::tr("For each named number, the degrees of freedom of a curve that takes the place of its line."),
        .type = Type::Structure, .minimum = 1, .maximum = 10, .applies = modelUsesFeatures});
    features.add(&FeatureSettings::products, {.key = "products", .label = Text::tr("Interactions"),
        .help = Text::tr("Columns whose effects depend on each other."), .type = Type::Structure,
        .applies = modelUsesFeatures});
    features.add(&FeatureSettings::unseen, {.key = "unseen", .label = Text::tr("New levels"),
        .help = Text::tr("The level that stands in for one that the training rows do not have."), .type = Type::Choice,
        .choices = {{"commonest", Text::tr("As the commonest")}, {"reference", Text::tr("As the reference")}},
        .applies = modelUsesFeatures});
}

void addValidation(const FieldSection<ValidationSettings>& validation) {
    validation.add(&ValidationSettings::kind, {.key = "kind", .label = Text::tr("Validation"),
        .help = Text::tr("Which rows are kept from training, to judge the model fairly."), .type = Type::Choice,
        .choices = {{"holdout", Text::tr("Holdout")}, {"kfold", Text::tr("Cross-validation")},
                    {"test-file", Text::tr("Test file")}, {"none", Text::tr("None")}}});
    Field& kind = validation.table.back();
    kind.get = [given = kind.get](const Experiment& e) { return leavesValidationOpen(e.recipe) ? QJsonValue() : given(e); };
    kind.set = [give = kind.set](Experiment& e, const QJsonValue& json) {
        give(e, json.isNull() ? "holdout" : json);
        e.recipe.validation.kindGiven = json == "holdout";
    };
    kind.fallback = [choices = kind.choices](const Experiment& e) {
        return choices[static_cast<std::size_t>(usualValidation(e.recipe))].name;
    };
    validation.add(&ValidationSettings::testFraction, {.key = "test_fraction", .label = Text::tr("Held out"),
        .help = Text::tr("The share of rows kept from training."), .type = Type::Number, .minimum = 0.001,
        .maximum = 0.999, .applies = validationIs(ValidationKind::Holdout)});
    validation.add(&ValidationSettings::folds, {.key = "folds", .label = Text::tr("Folds"),
        .help = Text::tr("Each of this many parts is held out in turn."), .type = Type::Integer, .minimum = 2,
        .maximum = 1e9, .applies = [](const Experiment& e) {
            return validationOf(e.recipe) == ValidationKind::KFold && !(mayLeaveOneOut(e) && e.recipe.validation.leaveOneOut);
        }});
    validation.add(&ValidationSettings::leaveOneOut, {.key = "leave_one_out", .label = Text::tr("Leave one out"),
        .help = Text::tr("Each row, or each group, is a fold of its own."), .type = Type::Flag,
        .applies = mayLeaveOneOut});
    validation.add(&ValidationSettings::time, {.key = "time", .label = Text::tr("Time"),
        .help = Text::tr("A column of dates or numbers. Models are then tested on later rows than they learned from.")});
    validation.add(&ValidationSettings::shuffle, {.key = "shuffle", .label = Text::tr("Shuffle"),
        .help = Text::tr("Pick the held-out rows at random, rather than as they lie in the file."), .type = Type::Flag,
        .applies = [](const Experiment& e) {
            return validationOf(e.recipe) <= ValidationKind::KFold && e.recipe.validation.time.isEmpty();
        }});
    validation.add(&ValidationSettings::group, {.key = "group", .label = Text::tr("Group"),
        .help = Text::tr("A column, such as a patient's number, whose rows stay on one side of every split.")});
}

void addModel(const FieldSection<ModelSettings>& model) {
    addFamilyFields(model.table);
    model.add(&ModelSettings::classWeight, {.key = "class_weight", .label = Text::tr("Class weights"),
        .help = Text::tr("Balanced makes all classes count equally in training, however rare one is."),
        .type = Type::Choice, .choices = {{"none", Text::tr("None")}, {"balanced", Text::tr("Balanced")}},
        .applies = [](const Experiment& e) { return familyOf(e.recipe).takesClassWeights; }});
    model.add(&ModelSettings::calibration, {.key = "calibration", .label = Text::tr("Calibration"),
        .help = Text::tr("Turns scores into probabilities, learned from out-of-fold scores of the training rows."),
        .type = Type::Choice, .choices = {{"none", Text::tr("None")}, {"platt", Text::tr("Platt")},
                                          {"isotonic", Text::tr("Isotonic")}},
        .applies = [](const Experiment& e) {
            return familyOf(e.recipe).input(e.recipe).source != InputKind::Source::Nothing;
        }});
}

void addSolver(const FieldSection<SolverSettings>& solver) {
    solver.add(&SolverSettings::kind, {.key = "kind", .label = Text::tr("Solver"),
        .help = Text::tr("How the weights are searched for; Automatic takes the fastest way to the optimum."),
        .type = Type::Choice,
        .choices = solverChoices(),
        .applies = hasSolver});
    solver.add(&SolverSettings::learningRate, {.key = "learning_rate", .label = Text::tr("Learning rate"),
        .help = Text::tr("The length of a step; chosen from the data's curvature if left out."),
        .type = Type::LogNumber, .minimum = 1e-30, .maximum = 1e30, .usualMinimum = 1e-5, .usualMaximum = 100,
        .applies = [](const Experiment& e) {
            return familyOf(e.recipe).takesLearningRate || solverReads(takesLearningRate)(e);
        }});
    solver.add(&SolverSettings::schedule, {.key = "schedule", .label = Text::tr("Steps"),
        .help = Text::tr("Whether steps keep their length or shrink, which lets a noisy solver settle."),
        .type = Type::Choice, .choices = {{"auto", Text::tr("Automatic")}, {"constant", Text::tr("Constant")},
                                          {"decaying", Text::tr("Decaying")}},
        .applies = solverReads(takesSchedule)});
    solver.add(&SolverSettings::epochs, {.key = "epochs", .label = Text::tr("Epochs"),
        .help = Text::tr("The most passes through the training rows."), .type = Type::Integer, .minimum = 1,
        .maximum = 1e7, .applies = hasSolver});
    solver.add(&SolverSettings::batchSize, {.key = "batch_size", .label = Text::tr("Batch size"),
        .help = Text::tr("How many rows each step looks at."), .type = Type::Integer, .minimum = 1, .maximum = 1e9,
        .applies = solverReads(takesBatchSize)});
    solver.add(&SolverSettings::tolerance, {.key = "tolerance", .label = Text::tr("Tolerance"),
        .help = Text::tr("Training ends when less than this is left to gain; 0 runs every epoch."),
        .type = Type::LogNumber, .maximum = 1e3, .usualMinimum = 1e-10, .usualMaximum = 0.1,
        .applies = hasSolver});
    // The models with one optimum are the linear ones.
    solver.add(&SolverSettings::start, {.key = "start", .label = Text::tr("Start"),
        .help = Text::tr("The weights of the scaled terms from which the solver sets out."), .type = Type::Structure,
        .minimum = -1e12, .maximum = 1e12,
        .applies = [](const Experiment& e) { return hasSolver(e) && familyOf(e.recipe).convex; }});
}

void addDecision(const FieldSection<Decision>& threshold) {
    const Condition byCost = [](const Experiment& e) { return e.decision.rule == Rule::Cost; };
    threshold.add(&Decision::value, {.key = "value", .label = Text::tr("Threshold"),
        .help = Text::tr("A row is called positive when its score is at least this."), .type = Type::Number,
        .minimum = -anyNumber, .maximum = anyNumber});
    threshold.add(&Decision::focus, {.key = "class", .label = Text::tr("Class in focus"),
        .help = Text::tr("Of more than two classes, the one that the threshold, the goal and the curves belong to.")});
    threshold.add(&Decision::confidence, {.key = "confidence", .label = Text::tr("Least confidence"),
        .help = Text::tr("Of more than two classes: a row whose best probability is lower is left undecided."),
        .type = Type::Number, .maximum = 1});
    threshold.add(&Decision::rule, {.key = "rule", .label = Text::tr("Goal"),
        .help = Text::tr("Chooses the threshold for you, on out-of-fold scores of the training rows."),
        .type = Type::Choice,
        .choices = {{"none", Text::tr("By hand")}, {"min-precision", Text::tr("Precision ≥")},
                    {"min-recall", Text::tr("Recall ≥")}, {"max-fpr", Text::tr("False positive rate ≤")},
                    {"max-f1", Text::tr("Best F1")}, {"max-accuracy", Text::tr("Best accuracy")},
                    {"youden", Text::tr("Best Youden's J")}, {"cost", Text::tr("Lowest cost")}}});
    threshold.add(&Decision::target, {.key = "target", .label = Text::tr("Target"),
        .help = Text::tr("The precision, recall or false positive rate to reach."), .type = Type::Number, .maximum = 1,
        .applies = [](const Experiment& e) {
            return e.decision.rule >= Rule::MinPrecision && e.decision.rule <= Rule::MaxFpr;
        }});
    threshold.add(&Decision::fpCost, {.key = "fp_cost", .label = Text::tr("Cost of a false positive"),
        .help = Text::tr("What one false alarm costs, in any unit."), .type = Type::Number, .maximum = 1e15,
        .applies = byCost});
    threshold.add(&Decision::fnCost, {.key = "fn_cost", .label = Text::tr("Cost of a false negative"),
        .help = Text::tr("What one missed positive costs, in the same unit."), .type = Type::Number, .maximum = 1e15,
        .applies = byCost});
    threshold.add(&Decision::prevalence, {.key = "prevalence", .label = Text::tr("Prevalence"),
        .help = Text::tr("The share of positives where the model will be used, if not that of the sample."),
        .type = Type::Number, .minimum = 1e-9, .maximum = 0.9999});
}

std::vector<Field> makeTable() {
    std::vector<Field> table;
    addSourceFields({table, "data.", [](Experiment& e) -> auto& { return e.recipe.data; }});
    addLabel({table, "label.", [](Experiment& e) -> auto& { return e.recipe.label; }});
    addFeatures({table, "features.", [](Experiment& e) -> auto& { return e.recipe.features; }});
    addValidation({table, "validation.", [](Experiment& e) -> auto& { return e.recipe.validation; }});
    addSourceFields({table, "validation.data.", [](Experiment& e) -> auto& { return e.recipe.validation.data; }});
    addModel({table, "model.", [](Experiment& e) -> auto& { return e.recipe.model; }});
    addSolver({table, "solver.", [](Experiment& e) -> auto& { return e.recipe.solver; }});
    FieldSection<Recipe>{table, "", [](Experiment& e) -> auto& { return e.recipe; }}.add(&Recipe::seed, {.key = "seed",
        .label = Text::tr("Seed"), .help = Text::tr("The same seed gives the same split, shuffles and trees."),
        .type = Type::Integer, .maximum = largestSeed});
    addDecision({table, "threshold.", [](Experiment& e) -> auto& { return e.decision; }});
    FieldSection<Decision>{table, "", [](Experiment& e) -> auto& { return e.decision; }}.add(&Decision::subgroups,
        {.key = "subgroups", .label = Text::tr("Subgroups"),
         .help = Text::tr("A column, feature or not, for each of whose levels the results are also given.")});
    return table;
}

// clang-format on

} // namespace

const std::vector<Field>& fields() {
    return inCurrentWording<makeTable>();
}

} // namespace cutpoint
