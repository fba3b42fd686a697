#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/network/network_model.h"
#include "core/families/network/network_options.h"
#include "core/optimise/stochastic.h"

#include <algorithm>

namespace cutpoint {
namespace {

Architecture architectureFor(const TrainingSet& set) {
    constexpr std::size_t maxWeights = 10'000'000;
    const int classes = set.rows.classes.classCount();
    Architecture shape{hiddenLayers(set.recipe, set.x.columns, classes),
                       static_cast<Activation>(namesOf(Activation()).indexOf(activationOption().of(set.recipe)))};
    shape.widths.insert(shape.widths.begin(), set.x.columns);
    shape.widths.push_back(classes == 2 ? 1 : classes);
    if (shape.size() > maxWeights)
        throw InputError(Text::tr("This network would need room for %1 weights, and the limit is %2. Use narrower "
                                  "layers (model.layers), fewer features, or logistic regression.")
                             .arg(formatCount(shape.size()), formatCount(maxWeights)),
                         Remedy{Text::tr("Use logistic regression"), keys::modelKind, "logistic"});
    return shape;
}

/// Without a hidden layer there is one optimum to reach, and a few rows leave too little to hold out.
bool stopsEarly(const Recipe& recipe, const Architecture& shape, const LabelledRows& rows) {
    return !recipe.solver.epochs && recipe.solver.tolerance != 0.0 && shape.layers() > 1 && rows.rows.size() >= 40 &&
           maxFolds(rows) >= 2;
}

/// One fold is a noisy judge of a small table. Under a split by time, the last folds train on the most rows.
Splits earlyStoppingFolds(const TrainingSet& set) {
    Splits folds = Splitter(set.recipe).innerFolds(set.rows);
    const std::ptrdiff_t wanted = set.x.rows < 3000 ? 3 : 1;
    folds.erase(folds.begin(), folds.end() - std::min(wanted, std::ssize(folds)));
    return folds;
}

ModelPtr trainNetwork(const TrainingSet& set, const Job& job) {
    NetworkSettings settings{architectureFor(set), Penalty::of(set.recipe), set.recipe.model.classWeight,
                             set.recipe.solver};
    if (stopsEarly(set.recipe, settings.shape, set.rows))
        settings.earlyStoppingFolds = earlyStoppingFolds(set);
    const auto modelOf = [&](NetworkFit fit) {
        return std::make_shared<NetworkModel>(std::move(fit), set.recipe.solver);
    };
    return modelOf(fitNetwork(set.x, set.rows.classes, settings, Random(set.recipe.seed), job,
                              hooksFor<NetworkPtr>(set, modelOf)));
}

/// The layers are written into the recipe, so that the form and the report show them.
std::optional<Recipe> chooseLayers(const TrainingSet& set, const Tuner&, const Job&) {
    if (!optionValue(set.recipe, layersOption().key).isNull())
        return std::nullopt;
    Recipe recipe = set.recipe;
    setOption(recipe, layersOption().key,
              layersJson(hiddenLayers(recipe, set.x.columns, set.rows.classes.classCount())));
    return recipe;
}

const Architecture& shapeOf(const Fit& fit) {
    return NetworkModel::of(fit)->network().shape;
}

std::span<const std::size_t> hiddenWidths(const Fit& fit) {
    return std::span(shapeOf(fit).widths).subspan(1, shapeOf(fit).layers() - 1);
}

QStringList widthTexts(const Fit& fit) {
    return layersJson(hiddenWidths(fit)).toVariant().toStringList();
}

QStringList networkMethods(const Fit& fit, const Dataset& data) {
    const Architecture& shape = shapeOf(fit);
    const QString layers = shape.layers() == 1
                               ? Text::tr("no hidden layer")
                               : Text::tr("hidden layers of %1 neurons; activation: %2")
                                     .arg(widthTexts(fit).join(", "),
                                          activationOption().choices[static_cast<int>(shape.activation)].label);
    const Penalty penalty = Penalty::of(fit.recipe);
    const QString objective = penalty.any()
                                  ? Text::tr("mean log loss + %1, with the biases unpenalised").arg(penalty.formula())
                                  : Text::tr("mean log loss");
    QStringList sentences =
        QStringList{Text::tr("The model was a neural network (%1; %2 weights and biases), minimising %3.")
                        .arg(layers, formatCount(shape.parameters()), objective)} +
        solverSentences(fit);
    if (fit.progress().termination == Termination::LevelledOff && stopsEarly(fit.recipe, shape, data.train))
        sentences.back() =
            Text::tr(
                "Training was stopped early at epoch %1, where the loss on inner folds of the training rows was least.")
                .arg(formatCount(fit.progress().steps));
    return sentences;
}

PythonEstimator networkEstimator(PythonCode& code, const Fit& fit, const Dataset& data) {
    const SolverSettings& solver = *fit.progress().solver;
    const auto [l1, l2] = Penalty::of(fit.recipe);
    const bool lbfgs = solver.kind == SolverKind::Lbfgs;
    const bool adaptive = solver.kind == SolverKind::Adam || solver.kind == SolverKind::Rmsprop;
    const std::size_t rows = data.train.rows.size();
    const std::size_t batch = isStochastic(solver.kind) ? batchSizeOf(solver, rows) : rows;
    const int epochs = std::max(fit.progress().steps, 1);
    const QStringList activations{"relu", "tanh", "logistic", "identity"};
    // scikit-learn divides its penalty by the rows of a batch.
    QStringList arguments{QString("hidden_layer_sizes=[%1]").arg(widthTexts(fit).join(", ")),
                          QString("activation=\"%1\"").arg(activations[static_cast<int>(shapeOf(fit).activation)]),
                          QString("solver=\"%1\"")
                              .arg(lbfgs      ? "lbfgs"
                                   : adaptive ? "adam"
                                              : "sgd"),
                          QString("alpha=%1 * %2").arg(formatExact(l2), QString::number(batch)),
                          QString("max_iter=%1").arg(epochs)};
    if (!lbfgs)
        arguments << QString("batch_size=%1").arg(batch)
                  << "learning_rate_init=" + formatExact(solver.learningRate.value_or(0.001))
                  << QString("n_iter_no_change=%1").arg(epochs);
    if (solver.kind == SolverKind::Rmsprop)
        arguments << "beta_1=0";
    else if (!lbfgs && !adaptive)
        arguments << "momentum=0";
    arguments << QString("random_state=%1").arg(static_cast<std::uint32_t>(fit.recipe.seed));
    code.caveats
        << "The two programs start from different random weights, so their networks are alike but not the same.";
    if (l1 > 0)
        code.caveats << "MLPClassifier has no L1 penalty, so this script leaves it out.";
    if (solver.schedule == Schedule::Decaying || (solver.kind == SolverKind::Gd && !fit.recipe.solver.learningRate))
        code.caveats << "Cutpoint changed the learning rate as it went. This script keeps the first.";
    QString name = code.use("neural_network", "MLPClassifier");
    if (fit.recipe.model.classWeight == ClassWeight::Balanced) {
        code.use("utils.class_weight", "compute_sample_weight");
        code.definitions << R"(class WeightedNetwork(MLPClassifier):
    """Balanced class weights, as weights of the rows. This needs scikit-learn 1.7 or later."""

    def fit(self, X, y):
        return super().fit(X, y, compute_sample_weight("balanced", y)))";
        name = "WeightedNetwork";
    }
    return {.name = name, .arguments = arguments, .weighsClasses = true};
}

QJsonObject networkReport(const Fit& fit, const Dataset&) {
    QJsonObject json = solverReport(fit.progress());
    json["layers"] = layersJson(hiddenWidths(fit));
    json["weights"] = static_cast<qint64>(shapeOf(fit).parameters());
    json["l2"] = Penalty::of(fit.recipe).l2;
    return json;
}

/// One hidden layer, which a single number can describe.
SweepPlan planNeurons(const Recipe& recipe, const Fit& fit) {
    SweepPlan plan{recipe, layersOption().key, roundValues(1, 200)};
    if (hiddenWidths(fit).size() == 1)
        plan.current = hiddenWidths(fit).front();
    return plan;
}

/// A stronger penalty often suits a small, noisy table, where a further fit costs little.
std::vector<Recipe> networkContenders(const Recipe& plain, const DataShape& shape) {
    std::vector recipes{plain};
    if (shape.rows * (shape.terms + 10) <= 200'000)
        l2Option().put(recipes.emplace_back(plain), 0.01);
    return recipes;
}

} // namespace

ModelFamily networkFamily() {
    using enum SolverKind;
    SweepKind rateSweep = learningRateSweep();
    rateSweep.applies = [](const Recipe& recipe) { return recipe.solver.kind != Lbfgs; };
    return {
        .id = "network",
        .label = Text::tr("Neural network"),
        .train = trainNetwork,
        .load = NetworkModel::load,
        .methods = networkMethods,
        .python = networkEstimator,
        .report = networkReport,
        .settings = {{layersOption()}, {activationOption(), "relu"}, {l1Option(), 0}, {l2Option(), 1e-4}},
        .choose = chooseLayers,
        .sweeps = {{"neurons", Text::tr("Neurons in one hidden layer"), nullptr, planNeurons},
                   penaltySweep(),
                   rateSweep},
        .canSolve = [](SolverKind solver, const Recipe&) { return solver != Saga && solver != Newton && solver != Cd; },
        .automaticSolver = Adam,
        .takesClassWeights = true,
        .steps = epochSteps(),
        .panels = {"network"},
        .contenders = networkContenders,
        .takesManyClasses = true};
}

} // namespace cutpoint
