#include "core/families/linear/term_contrasts.h"

#include <algorithm>
#include <map>

namespace cutpoint {
namespace {

/// The input and part of each factor, rising. The constant has none.
using Monomial = std::vector<std::pair<int, int>>;
using Polynomial = std::map<Monomial, double>;

Monomial monomialOf(const Term& term) {
    Monomial factors;
    for (std::size_t factor = 0; factor < term.inputs.size(); ++factor)
        factors.emplace_back(term.inputs[factor], term.isProduct() ? term.part(factor) : term.level);
    return factors;
}

/// A term in the file's own values.
Polynomial expanded(const Term& term, const Encoder& encoder, std::span<const double> units) {
    Polynomial product{{{}, 1 / term.scale.spread}};
    for (const auto& [index, part] : monomialOf(term)) {
        const Input& input = encoder.inputs[index];
        const bool scaled = part == 0 && !input.isCategory();
        const double step = scaled ? units[index] / input.scale.spread : 1;
        Polynomial next;
        for (const auto& [monomial, coefficient] : product) {
            if (scaled)
                next[monomial] += coefficient * input.scale(0);
            Monomial longer = monomial;
            longer.emplace_back(index, part);
            next[longer] += coefficient * step;
        }
        product = std::move(next);
    }
    product[{}] += term.scale(0);
    return product;
}

} // namespace

Contrasts termContrasts(const Encoder& encoder, std::span<const double> units) {
    const std::size_t count = encoder.terms.size();
    std::map<Monomial, std::size_t> places{{{}, count}};
    Contrasts contrasts = Contrasts::Identity(count + 1, count + 1);
    for (std::size_t index = 0; index < count; ++index) {
        // A product comes after the terms that divide it.
        places[monomialOf(encoder.terms[index])] = index;
        for (const auto& [monomial, coefficient] : expanded(encoder.terms[index], encoder, units))
            if (const auto place = places.find(monomial); place != places.end())
                contrasts(place->second, index) = coefficient;
    }
    return contrasts;
}

std::vector<int> inputsOf(const Term& term) {
    std::vector<int> inputs = term.inputs;
    inputs.erase(std::ranges::unique(inputs).begin(), inputs.end());
    return inputs;
}

std::vector<std::size_t> termsOf(const Encoder& encoder, const std::vector<int>& inputs) {
    std::vector<std::size_t> terms;
    for (std::size_t index = 0; index < encoder.terms.size(); ++index)
        if (const Term& term = encoder.terms[index]; term.inputs.front() == inputs.front() && inputsOf(term) == inputs)
            terms.push_back(index);
    return terms;
}

} // namespace cutpoint
