#include "core/features/redundancy.h"

#include "core/numeric/orthogonal_columns.h"
#include "core/numeric/redundant_columns.h"

#include <algorithm>

namespace cutpoint {
namespace {

bool affordsDoubles(const Encoder& encoder, const DesignMatrix& x) {
    constexpr std::size_t maxMultiplications = 50'000'000;
    // High powers are nearly redundant by nature, and their last digits mean nothing.
    return std::holds_alternative<DenseRows<float>>(x.storage) &&
           std::ranges::none_of(encoder.terms, &Term::isProduct) &&
           x.rows * x.columns * x.columns <= maxMultiplications;
}

/// The redundant terms, as doubles show them. Sets `doubles` if floats would spoil one of the others.
std::vector<std::size_t> redundantInDoubles(Encoder& encoder, const DesignMatrix& x, const Table& table, RowSpan rows,
                                            const Job& job) {
    constexpr double doubtfulNoise = 100;
    const std::vector<std::size_t> doubtful = redundantColumns(x, job, doubtfulNoise);
    if (doubtful.empty())
        return {};
    encoder.doubles = true;
    std::vector<std::size_t> redundant = OrthogonalColumns(encoder.encode(table, rows, job), job).redundant();
    encoder.doubles = redundant.size() < doubtful.size();
    return redundant;
}

} // namespace

QStringList setAsideRedundant(Encoder& encoder, DesignMatrix& x, const Table& table, RowSpan rows, const Job& job) {
    const std::vector<std::size_t> redundant =
        affordsDoubles(encoder, x) ? redundantInDoubles(encoder, x, table, rows, job) : redundantColumns(x, job);
    if (redundant.empty() && !encoder.doubles)
        return {};
    QStringList names;
    for (const std::size_t term : redundant)
        names << encoder.terms[term].name;
    encoder = encoder.keeping(allBut(redundant, x.columns));
    x = {}; // never two at once
    x = encoder.encode(table, rows, job);
    return names;
}

std::vector<std::size_t> allBut(std::span<const std::size_t> dropped, std::size_t count) {
    std::vector<std::size_t> kept;
    for (std::size_t index = 0; index < count; ++index)
        if (!std::ranges::binary_search(dropped, index))
            kept.push_back(index);
    return kept;
}

} // namespace cutpoint
