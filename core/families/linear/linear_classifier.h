#pragma once

#include "core/families/linear/solvers/fit_linear.h"
#include "core/model/penalty.h"
#include "core/model/solved_model.h"

namespace cutpoint {

constexpr auto membersOf(const LinearModel&) {
    return std::make_tuple(std::pair("weights", &LinearModel::weights),
                           std::pair("intercept", &LinearModel::intercept));
}

bool isFinite(const LinearModel& model);

/// Logistic regression or a linear SVM, for two classes.
class LinearClassifier : public SolvedModel<LinearModel> {
public:
    /// `typed` is the solver's settings as the user gave them.
    LinearClassifier(LinearFit fit, const LinearSettings& settings, const SolverSettings& typed);

    /// Null if the model is of another kind.
    static const LinearClassifier* of(const Fit& fit) { return dynamic_cast<const LinearClassifier*>(fit.model.get()); }

    ScoreScale scale() const override;
    QJsonObject save() const override;
    const LinearModel* linear() const override { return &weights(); }

    const LinearSettings& settings() const { return settings_; }

private:
    ScoreMatrix scoreWith(const LinearModel& model, const DesignMatrix& x, const Job& job) const override;
    ModelPtr withRun(LinearFit run, const SolverSettings& typed) const override;

    LinearSettings settings_;
};

Remedy firthRemedy();
Remedy ridgeRemedy();
Remedy startFromZero();

// The parts that logistic regression and the SVM share.

ModelPtr trainLinear(const TrainingSet& set, const LinearSettings& settings, const Job& job);
ModelPtr loadLinear(const QJsonObject& json, const Encoder& encoder);
QJsonObject weightsByTerm(const LinearModel& model, const Encoder& encoder);
QJsonObject linearReport(const Fit& fit, const Dataset& data);
/// `sentence` has places for the penalty's formula and for scikit-learn's C.
QString penaltySentence(const QString& sentence, const Fit& fit, const Dataset& data);

} // namespace cutpoint
