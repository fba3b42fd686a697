#pragma once

#include "core/families/linear/solvers/fit_linear.h"
#include "core/model/family.h"
#include "core/model/penalty.h"

namespace cutpoint {

/// Logistic regression or a linear SVM, for two classes.
class LinearClassifier : public Model {
public:
    /// `typed` is the solver's settings as the user gave them.
    LinearClassifier(LinearFit fit, const LinearSettings& settings, const SolverSettings& typed);

    /// Null if the model is of another kind.
    static const LinearClassifier* of(const Fit& fit) { return dynamic_cast<const LinearClassifier*>(fit.model.get()); }

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override;
    QJsonObject save() const override;
    ModelPtr atStep(int epoch) const override;
    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> epochs, RowSpan trainingRows,
                                          const Job& job) const override;
    const LinearModel* linear() const override { return &fit_.model; }

    const LinearSettings& settings() const { return settings_; }
    /// The last checkpoint that is not after an epoch.
    const Checkpoint& checkpointAt(int epoch) const;

private:
    LinearFit fit_;
    LinearSettings settings_;
    SolverSettings typed_;
};

Remedy firthRemedy();

// The parts that both families share.

ModelPtr trainLinear(const TrainingSet& set, const LinearSettings& settings, const Job& job);
ModelPtr loadLinear(const QJsonObject& json, const Encoder& encoder);
QJsonObject linearReport(const Fit& fit, const Dataset& data);
/// `sentence` has places for the penalty's formula and for scikit-learn's C.
QString penaltySentence(const QString& sentence, const Fit& fit, const Dataset& data);

} // namespace cutpoint
