#pragma once

#include "core/figures/catalogue.h"

namespace cutpoint {

/// Every option of a kind that has a value: the parts of a form stand in its place.
inline std::vector<OptionSpec> optionsOffered(const FigureKind& kind, const View& view, const Options& chosen) {
    std::vector<OptionSpec> offers;
    for (OptionSpec& offer : kind.options ? kind.options(view, chosen) : std::vector<OptionSpec>()) {
        offers.insert(offers.end(), offer.parts.begin(), offer.parts.end());
        if (offer.parts.empty())
            offers.push_back(std::move(offer));
    }
    return offers;
}

/// What a kind is built from: the current value of each option that it offers.
inline Options settledOptions(const FigureKind& kind, const View& view, const Options& chosen) {
    Options settled;
    for (const OptionSpec& offer : optionsOffered(kind, view, chosen))
        settled[offer.key] = offer.current;
    return settled;
}

} // namespace cutpoint
