#pragma once

#include "core/features/bound_input.h"

namespace cutpoint {

/// Works out products for some rows. The inputs and the rows must outlive it.
class ProductValues {
public:
    /// `terms` holds all the products that will be asked for.
    ProductValues(std::span<const BoundInput> bound, std::span<const Term> terms, RowSpan rows);

    /// Before the term's own scaling.
    Buffer<double> of(const Term& product) const;

private:
    std::span<const BoundInput> bound_;
    RowSpan rows_;
    std::vector<Buffer<double>> numbers_; ///< by input: scaled or, for a spline, only prepared
};

/// "age", "log(income)", "city=Oslo", "ns(age)2". `part` is as in `Term::parts`.
QString factorName(const Input& input, int part);

/// How many terms so many numeric columns give up to the degree, their own included.
double termCount(std::size_t columns, const FeatureSettings& settings);

/// Adds an encoder's splines, then its powers and products by rising degree, then the chosen products. Returns the
/// names of those that it set aside as constant.
QStringList addProducts(Encoder& encoder, const Table& table, RowSpan trainingRows, const FeatureSettings& settings,
                        const Job& job, Warnings& warnings, bool everyLevel);

} // namespace cutpoint
