#pragma once

#include "core/data/dataset.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// All that decides how given rows and columns are encoded.
struct EncodingPlan {
    /// The recipe must be in force.
    explicit EncodingPlan(const Recipe& recipe);
    bool operator==(const EncodingPlan&) const = default;

    FeatureSettings settings;
    InputKind input;
};

/// Training rows, ready for a model. There are no terms for a model that uses no features.
struct Encoded {
    EncodingPlan plan;
    Encoder encoder;
    DesignMatrix x;
    Warnings warnings;
};
using EncodedPtr = std::shared_ptr<const Encoded>;

EncodedPtr encodeTraining(const LabelledRows& rows, const QStringList& features, const EncodingPlan& plan,
                          const Job& job);

} // namespace cutpoint
