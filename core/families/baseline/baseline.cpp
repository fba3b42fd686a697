#include "core/base/text.h"
#include "core/model/family.h"
#include "core/model/json.h"

namespace cutpoint {
namespace {

/// Gives every row the same score: what a model must beat to be of any use.
class Baseline : public Model {
public:
    explicit Baseline(double score) : score_(score) {}

    ScoreMatrix score(const DesignMatrix& x, const Job&) const override { return ScoreMatrix(Scores(x.rows, score_)); }
    ScoreScale scale() const override { return ScoreScale::Probability; }
    QJsonObject save() const override { return {{"baseline", score_}}; }

private:
    double score_;
};

} // namespace

ModelFamily baselineFamily() {
    return {.id = "baseline",
            .label = Text::tr("Baseline"),
            .input = [](const Recipe&) { return InputKind{InputKind::Source::Nothing}; },
            .train = [](const TrainingSet& set, const Job&) -> ModelPtr {
                const ClassIds& classes = set.rows.classes;
                return std::make_shared<Baseline>(2 * classes.counts()[1] > classes.size() ? 1 : 0);
            },
            .load = [](const QJsonObject& json, const Encoder&) -> ModelPtr {
                return json.contains("baseline")
                           ? std::make_shared<Baseline>(restored<double>(json["baseline"], "baseline"))
                           : nullptr;
            },
            .methods =
                [](const Fit&, const Dataset&) {
                    return QStringList{
                        Text::tr("The model was the baseline, which always gives the commoner training class.")};
                },
            .python =
                [](PythonCode& code, const Fit&, const Dataset&) {
                    return PythonEstimator{code.use("dummy", "DummyClassifier"), {"strategy=\"most_frequent\""}};
                },
            .loss = LossKind::Brier};
}

} // namespace cutpoint
