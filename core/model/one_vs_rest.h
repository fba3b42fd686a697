#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// Takes any number of classes with a model that knows only two, by fitting one for each class against the rest.
class OneVsRest : public Model {
public:
    explicit OneVsRest(std::vector<ModelPtr> members);

    /// With two classes it gives what `trainTwo` does, unwrapped.
    static ModelPtr train(const TrainingSet& set, const Job& job, decltype(ModelFamily::train) trainTwo);
    /// Loads whatever `train` gives.
    static ModelPtr load(const QJsonObject& json, const Encoder& encoder, decltype(ModelFamily::load) loadTwo);
    /// The two-class model behind each column of a model's scores: its members, or else itself.
    static std::vector<ModelPtr> twoClassModels(const Model& model);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return members_.front()->scale(); }
    QJsonObject save() const override;
    ModelPtr atStep(int step) const override;
    std::vector<ScoreMatrix> stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan trainingRows,
                                          const Job& job) const override;
    std::span<const LinearModel> linearByClass() const override { return classWeights_; }
    double costPerRow() const override;
    Rows heldRows() const override;

private:
    std::vector<ModelPtr> members_;
    std::vector<LinearModel> classWeights_;
};

} // namespace cutpoint
