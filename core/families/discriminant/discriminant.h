#pragma once

#include "core/model/family.h"
#include "core/numeric/float_matrix.h"

namespace cutpoint {

/// A normal distribution for each class, on the scaled terms.
struct ClassNormals {
    std::vector<double> priors;
    std::vector<std::vector<double>> means;
    /// One that all classes share, or one for each: the lower triangle, row by row, after shrinkage.
    std::vector<std::vector<double>> covariances;
    double shrinkage = 0;

    bool shareCovariance() const { return covariances.size() == 1; }
    double covariance(std::size_t id, std::size_t a, std::size_t b) const {
        return covariances[shareCovariance() ? 0 : id][std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b)];
    }
};

/// Linear discriminant analysis where the classes share a covariance, and quadratic where each has its own.
class Discriminant : public Model {
public:
    /// Throws a Damage if a covariance is singular.
    Discriminant(ClassNormals normals, const Job& job);

    /// Null unless the saved model is one of these, and shares its covariance or not as asked.
    static ModelPtr load(const QJsonObject& json, const Encoder& encoder, bool shared);

    ScoreMatrix score(const DesignMatrix& x, const Job& job) const override;
    ScoreScale scale() const override { return ScoreScale::LogOdds; }
    QJsonObject save() const override;
    double costPerRow() const override;

    const ClassNormals& normals() const { return normals_; }

private:
    /// The log-probability of a class is `constant` − ½‖row·whitening − centre‖².
    struct Quadratic {
        FloatMatrix whitening; ///< upper triangular
        FloatMatrix centre;
        double constant = 0;
    };

    std::vector<Scores> quadraticScores(const DesignMatrix& x, const Job& job) const;

    ClassNormals normals_;
    std::vector<LinearModel> linear_; ///< this or the next has one for each class
    std::vector<Quadratic> quadratic_;
};

/// Without a `shrinkage` there is none, unless a covariance is singular. Throws an InputError if one stays singular.
ClassNormals fitNormals(const DesignMatrix& x, const ClassIds& classes, bool shared, std::optional<double> shrinkage,
                        const Job& job);

const Option<double>& shrinkageOption();

} // namespace cutpoint
