#pragma once

#include "core/families/kernel/kernel.h"
#include "core/model/family.h"

namespace cutpoint {

/// An SVM for two classes whose margin is a weighted sum of a kernel's values at its support vectors.
class KernelSvm : public Model {
public:
    /// `support` says which training row each of the vectors was.
    KernelSvm(KernelMatrix vectors, std::vector<double> weights, double intercept, Rows support,
              Progress progress = {});

    /// The recipe must be one for which `hasKernel` holds.
    static ModelPtr train(const TrainingSet& set, const Job& job);
    static ModelPtr load(const QJsonObject& json, const Encoder& encoder);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return ScoreScale::Margin; }
    QJsonObject save() const override;
    double costPerRow() const override;
    Rows heldRows() const override { return support_; }

private:
    KernelMatrix vectors_;
    std::vector<double> weights_; ///< padded with zeros
    double intercept_;
    Rows support_;
};

} // namespace cutpoint
