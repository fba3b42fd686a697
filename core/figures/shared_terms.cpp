#include "core/figures/shared_terms.h"

#include "core/model/file_units.h"

#include <algorithm>

namespace cutpoint {

std::optional<SharedTerms> SharedTerms::between(const Fit& from, const Fit& to) {
    SharedTerms shared;
    shared.rescales_ = from.recipe.features.scaling != to.recipe.features.scaling;
    const bool plain = !hasProducts(from.encoder) && !hasProducts(to.encoder);
    if (!plain && shared.rescales_)
        return {};
    QHash<QString, qsizetype> places;
    for (qsizetype term = 0; const QString& name : from.encoder.termNames())
        places.insert(name, term++);
    const std::vector<Scale> fromScales = reportedScales(from.encoder);
    const std::vector<Scale> toScales = reportedScales(to.encoder);
    for (std::size_t term = 0; term < to.encoder.terms.size(); ++term) {
        const qsizetype own = places.value(to.encoder.terms[term].name, -1);
        shared.matches_.push_back(own >= 0 && plain ? Match{own, fromScales[own], toScales[term]} : Match{own});
    }
    const bool any = std::ranges::any_of(shared.matches_, [](const Match& match) { return match.term >= 0; });
    return any ? std::optional(shared) : std::nullopt;
}

LinearModel SharedTerms::converted(const LinearModel& model) const {
    LinearModel result{.intercept = model.intercept};
    for (const auto& [term, from, to] : matches_) {
        const double weight = term < 0 ? std::nan("") : model.weights[term];
        result.weights.push_back(weight * (to.spread / from.spread));
        result.intercept += term < 0 ? 0 : weight * from(to.centre);
    }
    return result;
}

} // namespace cutpoint
