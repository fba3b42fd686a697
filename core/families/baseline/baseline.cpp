#include "core/base/text.h"
#include "core/model/family.h"
#include "core/model/json.h"

#include <algorithm>

namespace cutpoint {
namespace {

const Option<bool>& majorityOption() {
    static const Option<bool> option{
        {.key = "model.majority",
         .label = Text::tr("Certain of the majority"),
         .help = Text::tr("Gives the commonest class a probability of 1, in place of its share of the training rows."),
         .type = Field::Type::Flag}};
    return option;
}

bool isCertain(const Recipe& recipe) {
    return majorityOption().in(recipe).value_or(false);
}

/// Gives every row each class's share of the training rows: what a model must beat to be of any use.
class Baseline : public Model {
public:
    /// One share for each column of scores.
    explicit Baseline(std::vector<double> shares) : shares_(std::move(shares)) {}

    ScoreMatrix score(const DesignMatrix& x, const Job&) const override {
        ScoreMatrix scores;
        for (const double share : shares_)
            scores.columns.emplace_back(x.rows, share);
        return scores;
    }
    ScoreScale scale() const override { return ScoreScale::Probability; }
    QJsonObject save() const override {
        return {{"baseline", shares_.size() == 1 ? shares_.front() : stored(shares_)}};
    }

private:
    std::vector<double> shares_;
};

ModelPtr train(const TrainingSet& set, const Job&) {
    const ClassIds& classes = set.rows.classes;
    const auto commonest = std::ranges::max_element(classes.counts()) - classes.counts().begin();
    std::vector<double> shares;
    for (int id = classes.classCount() == 2 ? 1 : 0; id < classes.classCount(); ++id)
        shares.push_back(isCertain(set.recipe) ? id == commonest : 1.0 * classes.counts()[id] / classes.size());
    return std::make_shared<Baseline>(std::move(shares));
}

ModelPtr load(const QJsonObject& json, const Encoder&) {
    const QJsonValue saved = json["baseline"];
    if (saved.isUndefined())
        return nullptr;
    const auto shares = restored<std::vector<double>>(saved.isArray() ? saved : QJsonArray{saved}, "baseline");
    requireIntact(!shares.empty() && shares.size() <= ClassIds::maxClasses, "baseline");
    requireIntact(std::ranges::min(shares) >= 0 && std::ranges::max(shares) <= 1, "baseline");
    return std::make_shared<Baseline>(shares);
}

QStringList methods(const Fit& fit, const Dataset&) {
    return {isCertain(fit.recipe)
                ? Text::tr("The model was the baseline, which always gives the commonest training class.")
                : Text::tr("The model was the baseline, which gives each class its share of the training rows.")};
}

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    return {code.use("dummy", "DummyClassifier"),
            {isCertain(fit.recipe) ? "strategy=\"most_frequent\"" : "strategy=\"prior\""}};
}

} // namespace

ModelFamily baselineFamily() {
    return {.id = "baseline",
            .label = Text::tr("Baseline"),
            .input = [](const Recipe&) { return InputKind{InputKind::Source::Nothing}; },
            .train = train,
            .load = load,
            .methods = methods,
            .python = python,
            .settings = {{.field = majorityOption(), .fallback = false, .seldom = true}},
            .loss = LossKind::Brier,
            .takesManyClasses = true};
}

} // namespace cutpoint
