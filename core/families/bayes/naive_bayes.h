#pragma once

#include "core/model/family.h"

namespace cutpoint {

/// What one class looks like, term by term, on the scaled terms.
struct ClassProfile {
    double prior = 0;
    /// Of a number, its mean. Of a level, its probability among the levels of its category.
    std::vector<double> means;
    std::vector<double> variances; ///< 0 for a level
};

/// Treats the columns as independent within each class: numbers as normal, and categories by their counts.
class NaiveBayes : public Model {
public:
    explicit NaiveBayes(std::vector<ClassProfile> classes) : classes_(std::move(classes)) {}

    static ModelPtr train(const TrainingSet& set, const Job& job);
    static ModelPtr load(const QJsonObject& json, const Encoder& encoder);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return ScoreScale::LogOdds; }
    QJsonObject save() const override;
    double costPerRow() const override { return 2.0 * classes_.size() * classes_.front().means.size(); }

    const std::vector<ClassProfile>& classes() const { return classes_; }

private:
    std::vector<ClassProfile> classes_;
};

} // namespace cutpoint
