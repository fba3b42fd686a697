#pragma once

#include "core/features/encoder.h"

namespace cutpoint {

/// The scaled values of an input, as a factor of products.
Buffer<double> scaledFactor(const Input& input, const Column& column, RowSpan rows);
/// A term before its own scaling, from the scaled values of each input.
Buffer<double> productOf(const Term& term, std::span<const Buffer<double>> factors);

/// How many terms so many numeric columns give, their own included.
double termCount(std::size_t columns, const FeatureSettings& settings);

/// Adds the powers, and products if asked for, of an encoder's numeric inputs, by rising degree. Returns the names of
/// those that it set aside as constant.
QStringList addProducts(Encoder& encoder, const Table& table, RowSpan trainingRows, const FeatureSettings& settings,
                        const Job& job);

} // namespace cutpoint
