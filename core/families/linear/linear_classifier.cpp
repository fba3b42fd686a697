#include "core/families/linear/linear_classifier.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/model/file_units.h"
#include "core/model/json.h"
#include "core/model/solver_summary.h"

#include <QRegularExpression>

#include <algorithm>

namespace cutpoint {

namespace {

std::optional<Warning> separationWarning(Termination termination) {
    if (termination != Termination::Separated)
        return std::nullopt;
    return Warning{
        warning_codes::separation,
        Text::tr("The features separate some or all of the training rows perfectly, so the weights would grow "
                 "without end. Use Firth's estimate, or add a penalty."),
        firthRemedy()};
}

/// A term may be absent where its column is there: a fold lacks a level, or a sweep lowers the degree.
LinearModel chosenStart(const TrainingSet& set) {
    const QStringList terms = set.encoder.termNames();
    LinearModel start{std::vector<double>(terms.size())};
    for (const auto& [name, weight] : set.recipe.solver.start) {
        const auto isNamed = [first = name.section(QRegularExpression("[=^*]"), 0, 0)](const QString& column) {
            return column == first;
        };
        if (name == interceptTerm)
            start.intercept = weight;
        else if (const qsizetype term = terms.indexOf(name); term >= 0)
            start.weights[term] = weight;
        else if (std::ranges::none_of(set.rows.table->names(), isNamed))
            throw InputError(Text::tr("The model has no term %1 (solver.start).").arg(quoted(name)) +
                                 suggestion(name, terms),
                             startFromZero());
    }
    return start;
}

} // namespace

bool isFinite(const LinearModel& model) {
    const auto finite = [](double weight) { return std::isfinite(weight); };
    return finite(model.intercept) && std::ranges::all_of(model.weights, finite);
}

LinearClassifier::LinearClassifier(LinearFit fit, const LinearSettings& settings, const SolverSettings& typed)
    : SolvedModel(std::move(fit), typed, separationWarning(fit.termination)), settings_(settings) {}

ScoreMatrix LinearClassifier::scoreWith(const LinearModel& model, const DesignMatrix& x, const Job&) const {
    return ScoreMatrix(margins(model, x));
}

ModelPtr LinearClassifier::withRun(LinearFit run, const SolverSettings& typed) const {
    return std::make_shared<LinearClassifier>(std::move(run), settings_, typed);
}

ScoreScale LinearClassifier::scale() const {
    return settings_.loss == Loss::Hinge ? ScoreScale::Margin : ScoreScale::LogOdds;
}

QJsonObject LinearClassifier::save() const {
    requireSavable(isFinite(weights()));
    return {{"linear", stored(weights())}};
}

Remedy firthRemedy() {
    return {Text::tr("Use Firth's estimate"), keys::modelFirth, true};
}

Remedy ridgeRemedy() {
    return {Text::tr("Add an L2 penalty"), keys::modelL2, 0.001};
}

Remedy startFromZero() {
    return {Text::tr("Start from zero"), keys::solverStart, QJsonValue()};
}

ModelPtr trainLinear(const TrainingSet& set, const LinearSettings& settings, const Job& job) {
    const auto modelOf = [&](LinearFit fit) {
        return std::make_shared<LinearClassifier>(std::move(fit), settings, set.recipe.solver);
    };
    const LinearModel start = chosenStart(set);
    const LinearModel* nearby = set.warmStart ? set.warmStart->linear() : nullptr;
    const LinearHooks hooks = hooksFor(set, modelOf, nearby || set.recipe.solver.start.empty() ? nearby : &start);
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

QJsonObject weightsByTerm(const LinearModel& model, const Encoder& encoder) {
    std::map<QString, QJsonValue> values;
    for (std::size_t term = 0; term < model.weights.size(); ++term)
        values[encoder.terms[term].name] = numberJson(model.weights[term]);
    return objectOf(values);
}

QJsonObject linearReport(const Fit& fit, const Dataset&) {
    const LinearModel model = inFileUnits(fit.encoder, *fit.model->linear());
    QJsonObject json = solverReport(fit.progress());
    json["intercept"] = numberJson(model.intercept);
    json["coefficients"] = weightsByTerm(model, fit.encoder);
    return json;
}

QString penaltySentence(const QString& sentence, const Fit& fit, const Dataset& data) {
    const Penalty penalty = Penalty::of(fit.recipe);
    return sentence.arg(penalty.formula(), formatNumber(penalty.equivalentC(data.train.rows.size())));
}

} // namespace cutpoint
