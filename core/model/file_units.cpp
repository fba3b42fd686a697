#include "core/model/file_units.h"

#include <algorithm>

namespace cutpoint {

bool hasProducts(const Encoder& encoder) {
    return !encoder.terms.empty() && encoder.terms.back().isProduct();
}

std::vector<Scale> reportedScales(const Encoder& encoder) {
    std::vector<Scale> scales(encoder.terms.size());
    if (!hasProducts(encoder))
        std::ranges::transform(encoder.terms, scales.begin(), [&](const Term& term) {
            return encoder.isIndicator(term) ? Scale() : encoder.inputs[term.inputs.front()].scale;
        });
    return scales;
}

LinearModel inFileUnits(const Encoder& encoder, const LinearModel& model) {
    LinearModel unscaled = model;
    const std::vector<Scale> scales = reportedScales(encoder);
    for (std::size_t term = 0; term < scales.size(); ++term) {
        unscaled.intercept += model.weights[term] * scales[term](0);
        unscaled.weights[term] = model.weights[term] / scales[term].spread;
    }
    return unscaled;
}

} // namespace cutpoint
