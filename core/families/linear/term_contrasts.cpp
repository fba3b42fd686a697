#include "core/families/linear/term_contrasts.h"

#include <map>

namespace cutpoint {
namespace {

/// From the rising inputs of each monomial to its coefficient. The constant has no inputs.
using Polynomial = std::map<std::vector<int>, double>;

/// A term of numbers, in the file's own values.
Polynomial expanded(const Term& term, const Encoder& encoder) {
    Polynomial product{{{}, 1 / term.scale.spread}};
    for (const int input : term.inputs) {
        const Scale& scale = encoder.inputs[input].scale;
        Polynomial next;
        for (const auto& [monomial, coefficient] : product) {
            next[monomial] += coefficient * scale(0);
            std::vector<int> longer = monomial;
            longer.push_back(input);
            next[longer] += coefficient / scale.spread;
        }
        product = std::move(next);
    }
    product[{}] += term.scale(0);
    return product;
}

} // namespace

Contrasts termContrasts(const Encoder& encoder) {
    const std::size_t count = encoder.terms.size();
    std::map<std::vector<int>, std::size_t> places{{{}, count}};
    Contrasts contrasts = Contrasts::Identity(count + 1, count + 1);
    for (std::size_t index = 0; index < count; ++index) {
        const Term& term = encoder.terms[index];
        if (encoder.isIndicator(term))
            continue;
        // Products come by rising degree. What divides a term that was kept is not redundant either.
        places[term.inputs] = index;
        for (const auto& [monomial, coefficient] : expanded(term, encoder))
            if (const auto place = places.find(monomial); place != places.end())
                contrasts(place->second, index) = coefficient;
    }
    return contrasts;
}

} // namespace cutpoint
