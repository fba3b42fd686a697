#include "core/experiment/feature_columns.h"

#include <algorithm>
#include <utility>

namespace cutpoint {

void renameColumns(FeatureSettings& features, const std::function<QString(const QString&)>& newName) {
    const auto renameAll = [&](QStringList& names) { std::ranges::transform(names, names.begin(), newName); };
    const auto renameKeys = [&](auto& byName) {
        for (const auto& [name, value] : std::exchange(byName, {}))
            byName[newName(name)] = value;
    };
    if (features.columns)
        renameAll(*features.columns);
    renameAll(features.log);
    for (Product& product : features.products)
        renameAll(product.columns);
    renameKeys(features.reference);
    renameKeys(features.units);
    renameKeys(features.splines);
}

void forgetTreatment(FeatureSettings& features, const QString& column) {
    features.log.removeAll(column);
    features.reference.erase(column);
    features.units.erase(column);
    features.splines.erase(column);
}

} // namespace cutpoint
