#include "core/features/products.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/features/matrix_limits.h"
#include "core/features/scaling.h"
#include "core/features/spline.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <set>
#include <utility>

namespace cutpoint {
namespace {

constexpr double maxTerms = 100'000;

/// The name of each numeric input's own term.
using FactorNames = std::map<int, QString>;

void refuseTooManyProducts(std::size_t rows, std::size_t factors, const FeatureSettings& settings) {
    const double terms = termCount(factors, settings);
    const Remedy remedy = settings.interactions
                              ? Remedy{Text::tr("Leave out the products"), keys::featuresInteractions, false}
                              : Remedy{Text::tr("Use degree 1"), keys::featuresDegree, 1};
    refuseLargeMatrix(rows, terms, remedy);
    if (terms > maxTerms)
        throw InputError(Text::tr("Degree %1 on %2 columns gives %3 terms, and the limit is %4. Use fewer columns "
                                  "(features.columns) or a lower degree (features.degree).")
                             .arg(QString::number(settings.degree), formatCount(factors), formatNumber(terms),
                                  formatNumber(maxTerms)),
                         remedy);
}

QString productName(const std::vector<int>& inputs, const FactorNames& names) {
    QStringList parts;
    for (auto factor = inputs.begin(); factor != inputs.end();) {
        const auto power = std::count(factor, inputs.end(), *factor);
        parts << names.at(*factor) + (power > 1 ? "^" + QString::number(power) : QString());
        factor += power;
    }
    return parts.join('*');
}

/// Each term grows from one of the degree below, by a factor that is not before its last.
std::vector<Term> polynomialTerms(const Encoder& encoder, std::size_t rows, const FeatureSettings& settings) {
    FactorNames names;
    for (const Term& term : encoder.terms)
        if (!encoder.isIndicator(term))
            names[term.inputs.front()] = term.name;
    if (names.empty() || settings.degree == 1)
        return {};
    refuseTooManyProducts(rows, names.size(), settings);

    std::vector<Term> terms;
    for (const auto& [input, name] : names)
        terms.push_back({name, {input}});
    for (std::size_t parent = 0; std::ssize(terms[parent].inputs) < settings.degree; ++parent) {
        const auto last = names.find(terms[parent].inputs.back());
        for (auto factor = last; factor != (settings.interactions ? names.end() : std::next(last)); ++factor) {
            std::vector<int> inputs = terms[parent].inputs;
            inputs.push_back(factor->first);
            terms.push_back({productName(inputs, names), inputs});
        }
    }
    terms.erase(terms.begin(), terms.begin() + std::ssize(names));
    return terms;
}

/// The levels or basis functions that an input gives to a product; 0 alone for a plain number.
std::vector<int> partsOf(const Input& input, bool everyLevel) {
    const int first = input.isCategory() ? !everyLevel : !input.knots.empty();
    const int end = input.isCategory() ? input.levels.size() : std::max<int>(input.knots.size(), 1);
    return indexRange<int>(end - first, first);
}

/// A term for each way to take one part of every input. Its name has the factors in the order given.
std::vector<Term> crossedTerms(const Encoder& encoder, std::span<const int> inputs, std::size_t rows, bool everyLevel) {
    const Remedy remedy{Text::tr("Choose the interactions"), keys::featuresProducts};
    double count = 1;
    for (const int input : inputs)
        count *= static_cast<double>(partsOf(encoder.inputs[input], everyLevel).size());
    if (count > maxTerms)
        throw InputError(
            Text::tr("An interaction of %1 gives %2 terms, and the limit is %3. Merge some levels, or "
                     "leave it out (features.products).")
                .arg(quoted(encoder.inputs[inputs.front()].column), formatNumber(count), formatNumber(maxTerms)),
            remedy);
    refuseLargeMatrix(rows, count, remedy);

    std::vector<Term> terms(1);
    for (const int input : inputs) {
        const std::vector<Term> shorter = std::exchange(terms, {});
        for (const int part : partsOf(encoder.inputs[input], everyLevel))
            for (Term term : shorter) {
                const auto place = std::ranges::upper_bound(term.inputs, input) - term.inputs.begin();
                term.name += (term.inputs.empty() ? "" : "*") + factorName(encoder.inputs[input], part);
                term.inputs.insert(term.inputs.begin() + place, input);
                term.parts.insert(term.parts.begin() + place, part);
                terms.push_back(std::move(term));
            }
    }
    const auto isPlain = [&](int input) {
        return !encoder.inputs[input].isCategory() && encoder.inputs[input].knots.empty();
    };
    if (std::ranges::all_of(inputs, isPlain))
        terms.front().parts.clear();
    return terms;
}

/// The inputs of each chosen product, shortest first. As in R's a*b*c, a product brings those of fewer columns:
/// without them the model would depend on where each column has its zero.
std::vector<std::vector<int>> chosenInputs(const Encoder& encoder, const Table& table, const FeatureSettings& settings,
                                           Warnings& warnings) {
    const QStringList columns = encoder.columns();
    std::vector<std::vector<int>> chosen;
    QStringList omitted;
    for (const Product& product : settings.products) {
        std::vector<int> inputs;
        for (const QString& name : product.columns) {
            const auto input = static_cast<int>(columns.indexOf(table.column(name).name));
            if (input >= 0 && std::ranges::count(inputs, input) > 0)
                throw InputError(Text::tr("An interaction names %1 twice (features.products). For its powers, raise "
                                          "the degree (features.degree).")
                                     .arg(quoted(name)),
                                 Remedy{Text::tr("Choose the interactions"), keys::featuresProducts});
            inputs.push_back(input);
        }
        if (std::ranges::count(inputs, -1) > 0) {
            omitted << product.columns.join('*');
            continue;
        }
        for (unsigned subset = 1; subset < 1U << inputs.size(); ++subset) {
            std::vector<int> some;
            for (std::size_t factor = 0; factor < inputs.size(); ++factor)
                if (subset >> factor & 1U)
                    some.push_back(inputs[factor]);
            if (some.size() > 1)
                chosen.push_back(std::move(some));
        }
    }
    if (!omitted.isEmpty())
        warnings.push_back({warning_codes::omittedTerm,
                            Text::tr("Left out, since a column of the interaction is constant or no feature: %1.")
                                .arg(quotedList(omitted)),
                            Remedy{Text::tr("Choose the features"), keys::featuresColumns}});
    std::ranges::stable_sort(chosen, {}, &std::vector<int>::size);
    return chosen;
}

std::vector<Term> listProducts(const Encoder& encoder, const Table& table, std::size_t rows,
                               const FeatureSettings& settings, Warnings& warnings, bool everyLevel) {
    std::vector<Term> terms;
    std::set<std::vector<int>> listed;
    const auto add = [&](const std::vector<Term>& more) {
        if (!more.empty() && !listed.contains(more.front().inputs))
            for (const Term& term : more)
                listed.insert(terms.emplace_back(term).inputs);
    };
    for (int input = 0; input < std::ssize(encoder.inputs); ++input)
        if (!encoder.inputs[input].knots.empty())
            add(crossedTerms(encoder, {&input, 1}, rows, everyLevel));
    add(polynomialTerms(encoder, rows, settings));
    for (const std::vector<int>& inputs : chosenInputs(encoder, table, settings, warnings))
        add(crossedTerms(encoder, inputs, rows, everyLevel));
    return terms;
}

} // namespace

ProductValues::ProductValues(std::span<const BoundInput> bound, std::span<const Term> terms, RowSpan rows)
    : bound_(bound), rows_(rows), numbers_(bound.size()) {
    for (const Term& term : terms)
        for (const int index : term.inputs)
            if (const Input& input = *bound[index].input; !input.isCategory() && numbers_[index].empty()) {
                numbers_[index] = bound[index].column->values(rows);
                for (double& value : numbers_[index])
                    value = input.knots.empty() ? clampStored(input.scaled(value)) : input.prepared(value);
            }
}

Buffer<double> ProductValues::of(const Term& product) const {
    Buffer<double> values(rows_.size(), 1.0);
    const auto multiply = [&](const auto& factorAt) {
        for (std::size_t position = 0; position < values.size(); ++position)
            values[position] *= factorAt(position);
    };
    for (std::size_t factor = 0; factor < product.inputs.size(); ++factor) {
        const BoundInput& bound = bound_[product.inputs[factor]];
        const Buffer<double>& numbers = numbers_[product.inputs[factor]];
        const int part = product.part(factor);
        if (bound.input->isCategory()) {
            multiply([&](std::size_t position) { return bound.scoredLevelAt(rows_[position]) == part ? 1 : 0; });
        } else if (part > 0) {
            const SplineBasisFunction basis(bound.input->knots, part);
            multiply([&](std::size_t position) { return clampStored(basis(numbers[position])); });
        } else {
            multiply([&](std::size_t position) { return numbers[position]; });
        }
    }
    return values;
}

QString factorName(const Input& input, int part) {
    if (input.isCategory())
        return input.column + '=' + input.levelName(part);
    const QString number =
        input.logShift ? (*input.logShift > 0 ? "log(1+" : "log(") + input.column + ')' : input.column;
    return part == 0 ? number : "ns(" + number + ')' + QString::number(part);
}

double termCount(std::size_t columns, const FeatureSettings& settings) {
    if (!settings.interactions)
        return 1.0 * columns * settings.degree;
    double combinations = 1;
    for (int degree = 1; degree <= settings.degree; ++degree)
        combinations = combinations * (columns + degree) / degree;
    return combinations - 1;
}

QStringList addProducts(Encoder& encoder, const Table& table, RowSpan trainingRows, const FeatureSettings& settings,
                        const Job& job, Warnings& warnings, bool everyLevel) {
    std::vector<Term> products = listProducts(encoder, table, trainingRows.size(), settings, warnings, everyLevel);
    if (products.empty())
        return {};
    const std::vector<BoundInput> bound = bindInputs(encoder, table);
    const ProductValues productValues(bound, products, trainingRows);
    std::vector<NumberSummary> summaries(products.size());
    parallelFor(products.size(), [&](std::size_t index) {
        job.checkpoint();
        summaries[index] = summariseSpread(productValues.of(products[index]));
    });

    QStringList constant;
    for (std::size_t index = 0; index < products.size(); ++index) {
        const NumberSummary& values = summaries[index];
        // The square of a column of -1 and 1 varies by its rounding alone.
        if (values.high - values.low <= 1e-12 * std::abs(values.mean)) {
            constant << products[index].name;
            continue;
        }
        products[index].scale = scaleFor(products[index].name, values, settings.scaling);
        encoder.terms.push_back(std::move(products[index]));
    }
    return constant;
}

} // namespace cutpoint
