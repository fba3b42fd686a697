#include "core/families/linear/linear_classifier.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/families/linear/coefficients.h"
#include "core/model/json.h"
#include "core/model/solver_summary.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {

constexpr auto membersOf(const LinearModel&) {
    return std::make_tuple(std::pair("weights", &LinearModel::weights),
                           std::pair("intercept", &LinearModel::intercept));
}

namespace {

Progress progressOf(const LinearFit& fit, const SolverSettings& typed) {
    Progress progress{.steps = fit.epochs,
                      .stepLimit = fit.epochLimit,
                      .termination = fit.termination,
                      .solver = SolverSettings{fit.solver, fit.learningRate, typed.schedule, fit.epochLimit,
                                               typed.batchSize, fit.tolerance},
                      .objective = fit.objective};
    for (const Checkpoint& checkpoint : fit.history)
        progress.milestones.push_back({checkpoint.epoch, checkpoint.seconds, checkpoint.objective});
    progress.warning = solverWarning(typed, progress);
    if (fit.termination == Termination::Separated)
        progress.warning = {
            warning_codes::separation,
            Text::tr("The features separate some or all of the training rows perfectly, so the weights would grow "
                     "without end. Use Firth's estimate, or add a penalty."),
            firthRemedy()};
    return progress;
}

} // namespace

LinearClassifier::LinearClassifier(LinearFit fit, const LinearSettings& settings, const SolverSettings& typed)
    : Model(progressOf(fit, typed)), fit_(std::move(fit)), settings_(settings), typed_(typed) {}

ScoreMatrix LinearClassifier::score(const DesignMatrix& x, const Job&) const {
    return ScoreMatrix(margins(fit_.model, x));
}

ScoreScale LinearClassifier::scale() const {
    return settings_.loss == Loss::Hinge ? ScoreScale::Margin : ScoreScale::LogOdds;
}

QJsonObject LinearClassifier::save() const {
    const auto finite = [](double weight) { return std::isfinite(weight); };
    if (!finite(fit_.model.intercept) || !std::ranges::all_of(fit_.model.weights, finite))
        throw InputError(
            Text::tr("This model's weights have overflowed, so it cannot be saved. Lower the learning rate."));
    return {{"linear", stored(fit_.model)}};
}

ModelPtr LinearClassifier::atStep(int epoch) const {
    if (epoch >= fit_.epochs)
        return shared_from_this();
    const Checkpoint& checkpoint = checkpointAt(epoch);
    LinearFit earlier = fit_;
    earlier.model = checkpoint.model;
    earlier.epochs = checkpoint.epoch;
    earlier.objective = checkpoint.objective.value_or(fit_.objective);
    earlier.termination = Termination::Stopped;
    std::erase_if(earlier.history, [&](const Checkpoint& later) { return later.epoch > epoch; });
    return std::make_shared<LinearClassifier>(std::move(earlier), settings_, typed_);
}

// The default would copy every checkpoint for each epoch.
std::vector<ScoreMatrix> LinearClassifier::stagedScores(const DesignMatrix& x, std::span<const int> epochs, RowSpan,
                                                        const Job& job) const {
    std::vector<ScoreMatrix> staged(epochs.size());
    parallelFor(epochs.size(), [&](std::size_t index) {
        job.checkpoint();
        staged[index] = ScoreMatrix(margins(checkpointAt(epochs[index]).model, x));
    });
    return staged;
}

const Checkpoint& LinearClassifier::checkpointAt(int epoch) const {
    return *std::prev(std::ranges::upper_bound(fit_.history, epoch, {}, &Checkpoint::epoch));
}

Remedy firthRemedy() {
    return {Text::tr("Use Firth's estimate"), keys::modelFirth, true};
}

ModelPtr trainLinear(const TrainingSet& set, const LinearSettings& settings, const Job& job) {
    const auto modelOf = [&](LinearFit fit) {
        return std::make_shared<LinearClassifier>(std::move(fit), settings, set.recipe.solver);
    };
    LinearHooks hooks{.warmStart = set.warmStart ? set.warmStart->linear() : nullptr};
    if (set.onStep)
        hooks.onEpoch = [&](const LinearFit& fit) { set.onStep(fit.epochs, [&] { return modelOf(fit); }); };
    return modelOf(
        fitLinear(set.x, set.rows.classes.binary(), settings, set.recipe.solver, Random(set.recipe.seed), job, hooks));
}

ModelPtr loadLinear(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("linear"))
        return nullptr;
    LinearFit fit{restored<LinearModel>(json["linear"], "linear")};
    requireIntact(fit.model.weights.size() == encoder.terms.size(), "weights");
    return std::make_shared<LinearClassifier>(std::move(fit), LinearSettings(), SolverSettings());
}

QJsonObject linearReport(const Fit& fit, const Dataset& data) {
    const Coefficients table = coefficients(fit, data, Job());
    std::map<QString, QJsonValue> values;
    std::map<QString, QJsonValue> ratios;
    for (const auto& [term, value, error, odds] : table.terms) {
        values[term] = numberJson(value);
        if (odds)
            ratios[term] = QJsonObject{{"value", numberJson(odds->value)},
                                       {"low", numberJson(odds->interval.low)},
                                       {"high", numberJson(odds->interval.high)},
                                       {"p", numberJson(odds->p)},
                                       {"standard_error", numberJson(error)}};
    }
    QJsonObject json = solverReport(fit.progress());
    json["intercept"] = numberJson(table.intercept.value);
    json["coefficients"] = objectOf(values);
    if (table.whyNoErrors.isEmpty())
        json["odds_ratios"] = objectOf(ratios);
    return json;
}

QString penaltySentence(const QString& sentence, const Fit& fit, const Dataset& data) {
    const Penalty penalty = Penalty::of(fit.recipe);
    QStringList parts;
    if (penalty.l1 > 0)
        parts << formatNumber(penalty.l1, 6) + "·‖w‖₁";
    if (penalty.l2 > 0)
        parts << "½·" + formatNumber(penalty.l2, 6) + "·‖w‖²";
    return sentence.arg(parts.join(" + "), formatNumber(penalty.equivalentC(data.train.rows.size())));
}

} // namespace cutpoint
