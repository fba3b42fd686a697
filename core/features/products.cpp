#include "core/features/products.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/features/matrix_limits.h"
#include "core/features/scaling.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The name of each numeric input's own term.
using FactorNames = std::map<int, QString>;

void refuseTooManyProducts(std::size_t rows, std::size_t factors, const FeatureSettings& settings) {
    constexpr double mostTerms = 100'000;
    const double terms = termCount(factors, settings);
    const Remedy remedy = settings.interactions
                              ? Remedy{Text::tr("Leave out the products"), keys::featuresInteractions, false}
                              : Remedy{Text::tr("Use degree 1"), keys::featuresDegree, 1};
    refuseLargeMatrix(rows, terms, remedy);
    if (terms > mostTerms)
        throw InputError(Text::tr("Degree %1 on %2 columns gives %3 terms, and the limit is %4. Use fewer columns "
                                  "(features.columns) or a lower degree (features.degree).")
                             .arg(QString::number(settings.degree), formatCount(factors), formatNumber(terms),
                                  formatNumber(mostTerms)),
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
std::vector<Term> listProducts(const FactorNames& names, const FeatureSettings& settings) {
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

} // namespace

Buffer<double> scaledFactor(const Input& input, const Column& column, RowSpan rows) {
    Buffer<double> values = column.values(rows);
    for (double& value : values)
        value = withinReach(input.scaled(value));
    return values;
}

Buffer<double> productOf(const Term& term, std::span<const Buffer<double>> factors) {
    Buffer<double> product(factors[term.inputs.front()].size());
    std::ranges::fill(product, 1.0);
    for (const int input : term.inputs)
        std::ranges::transform(product, factors[input], product.begin(), std::multiplies());
    return product;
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
                        const Job& job) {
    FactorNames names;
    for (const Term& term : encoder.terms)
        if (!encoder.isIndicator(term))
            names[term.inputs.front()] = term.name;
    if (names.empty() || settings.degree == 1)
        return {};
    refuseTooManyProducts(trainingRows.size(), names.size(), settings);

    std::vector<Buffer<double>> factors(encoder.inputs.size());
    parallelFor(factors.size(), [&](std::size_t index) {
        job.checkpoint();
        if (const Input& input = encoder.inputs[index]; !input.isCategory())
            factors[index] = scaledFactor(input, table.column(input.column), trainingRows);
    });
    std::vector<Term> products = listProducts(names, settings);
    std::vector<NumberSummary> summaries(products.size());
    parallelFor(products.size(), [&](std::size_t index) {
        job.checkpoint();
        summaries[index] = summariseSpread(productOf(products[index], factors));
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
