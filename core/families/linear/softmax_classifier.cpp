#include "core/families/linear/softmax_classifier.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/families/linear/linear_classifier.h"
#include "core/model/file_units.h"
#include "core/model/json.h"
#include "core/model/log_odds.h"

#include <algorithm>

namespace cutpoint {
namespace {

std::optional<Warning> separatedClassWarning(Termination termination) {
    if (termination != Termination::Separated)
        return std::nullopt;
    return Warning{warning_codes::separation,
                   Text::tr("The features separate some of the classes perfectly, so the weights would grow without "
                            "end. Add a penalty."),
                   ridgeRemedy()};
}

} // namespace

SoftmaxClassifier::SoftmaxClassifier(SoftmaxFit fit, const SolverSettings& typed)
    : SolvedModel(std::move(fit), typed, separatedClassWarning(fit.termination)) {}

ScoreMatrix SoftmaxClassifier::scoreWith(const SoftmaxModel& model, const DesignMatrix& x, const Job& job) const {
    return logOddsAgainstRest(margins(model, x, job));
}

ModelPtr SoftmaxClassifier::withRun(SoftmaxFit run, const SolverSettings& typed) const {
    return std::make_shared<SoftmaxClassifier>(std::move(run), typed);
}

QJsonObject SoftmaxClassifier::save() const {
    requireSavable(std::ranges::all_of(weights(), [](const LinearModel& model) { return isFinite(model); }));
    return {{"softmax", stored(weights())}};
}

/// An exponential costs about as much as twenty multiplications.
double SoftmaxClassifier::costPerRow() const {
    return static_cast<double>(weights().size() * (weights().front().weights.size() + 20));
}

ModelPtr trainSoftmax(const TrainingSet& set, const LinearSettings& settings, const Job& job) {
    if (!set.recipe.solver.start.empty())
        throw InputError(Text::tr("A starting point (solver.start) is for two classes."), startFromZero());
    const auto modelOf = [&](SoftmaxFit fit) {
        return std::make_shared<SoftmaxClassifier>(std::move(fit), set.recipe.solver);
    };
    const auto* nearby = dynamic_cast<const SoftmaxClassifier*>(set.warmStart);
    return modelOf(fitSoftmax(set.x, set.rows.classes, settings, set.recipe.solver, Random(set.recipe.seed), job,
                              hooksFor(set, modelOf, nearby ? &nearby->weights() : nullptr)));
}

ModelPtr loadSoftmax(const QJsonObject& json, const Encoder& encoder) {
    SoftmaxFit fit{restored<SoftmaxModel>(json["softmax"], "softmax")};
    requireIntact(fit.model.size() > 2 && fit.model.size() <= ClassIds::maxClasses, "softmax");
    for (const LinearModel& model : fit.model)
        requireIntact(model.weights.size() == encoder.terms.size(), "weights");
    return std::make_shared<SoftmaxClassifier>(std::move(fit), SolverSettings());
}

QJsonObject softmaxReport(const Fit& fit, const Dataset& data) {
    QJsonObject intercepts;
    QJsonObject coefficients;
    for (qsizetype id = 0; const LinearModel& scaled : fit.model->linearByClass()) {
        const LinearModel model = inFileUnits(fit.encoder, scaled);
        const QString name = data.label.classNames().at(id++);
        intercepts[name] = numberJson(model.intercept);
        coefficients[name] = weightsByTerm(model, fit.encoder);
    }
    QJsonObject json = solverReport(fit.progress());
    json["intercept"] = intercepts;
    json["coefficients"] = coefficients;
    return json;
}

} // namespace cutpoint
