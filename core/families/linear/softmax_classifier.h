#pragma once

#include "core/families/linear/solvers/fit_softmax.h"
#include "core/model/solved_model.h"

namespace cutpoint {

/// Logistic regression for more than two classes.
class SoftmaxClassifier : public SolvedModel<SoftmaxModel> {
public:
    SoftmaxClassifier(SoftmaxFit fit, const SolverSettings& typed);

    /// Null if the model is of another kind.
    static const SoftmaxClassifier* of(const Fit& fit) {
        return dynamic_cast<const SoftmaxClassifier*>(fit.model.get());
    }

    ScoreScale scale() const override { return ScoreScale::LogOdds; }
    QJsonObject save() const override;
    std::span<const LinearModel> linearByClass() const override { return weights(); }
    double costPerRow() const override;

private:
    ScoreMatrix scoreWith(const SoftmaxModel& model, const DesignMatrix& x, const Job& job) const override;
    ModelPtr withRun(SoftmaxFit run, const SolverSettings& typed) const override;
};

ModelPtr trainSoftmax(const TrainingSet& set, const LinearSettings& settings, const Job& job);
ModelPtr loadSoftmax(const QJsonObject& json, const Encoder& encoder);
QJsonObject softmaxReport(const Fit& fit, const Dataset& data);

} // namespace cutpoint
