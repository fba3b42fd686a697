#include "core/numeric/column_spread.h"

#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

struct ClassTally {
    explicit ClassTally(std::size_t columns)
        : sums(paddedZeros(columns)), squares(sums), counts(sums), lowest(sums.array() + infinity), highest(-lowest) {}

    void add(const DesignMatrix& x, RowSpan chunk) {
        tallyRows(x, chunk, {sums.data(), squares.data(), lowest.data(), highest.data(), counts.data()});
        rows += static_cast<double>(chunk.size());
    }

    Vector sums, squares, counts, lowest, highest;
    double rows = 0;
};
using PartTally = std::array<ClassTally, 2>;

ColumnSpread spreadOf(const DesignMatrix& x, const std::vector<PartTally>& parts, std::size_t column) {
    const bool sparse = std::holds_alternative<SparseRows>(x.storage);
    ColumnSpread spread{.lowest = {infinity, infinity}, .highest = {-infinity, -infinity}};
    double sum = 0;
    double squares = 0;
    for (const PartTally& part : parts) {
        for (std::size_t label = 0; label < 2; ++label) {
            const ClassTally& tally = part[label];
            const bool hidesZeros = sparse && tally.counts[column] < tally.rows;
            sum += tally.sums[column];
            squares += tally.squares[column];
            spread.lowest[label] = std::min({spread.lowest[label], tally.lowest[column], hidesZeros ? 0 : infinity});
            spread.highest[label] =
                std::max({spread.highest[label], tally.highest[column], hidesZeros ? 0 : -infinity});
        }
    }
    const auto rows = static_cast<double>(x.rows);
    const double range = std::ranges::max(spread.highest) - std::ranges::min(spread.lowest);
    spread.mean = sum / rows;
    // The range bounds the variance on both sides, whatever the subtraction has lost.
    const double variance = squares / rows - spread.mean * spread.mean;
    spread.deviation = std::sqrt(std::min(std::max(variance, range * range / (2 * rows)), range * range / 4));
    return spread;
}

} // namespace

std::vector<ColumnSpread> columnSpreads(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll) {
    const RowPass pass(x, poll);
    std::vector<PartTally> parts(pass.parts(), {ClassTally(x.columns), ClassTally(x.columns)});
    pass.run([&](std::size_t part, RowSpan chunk) {
        std::array<Row, RowPass::maxChunkRows> negatives;
        std::array<Row, RowPass::maxChunkRows> positives;
        std::size_t positiveCount = 0;
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            negatives[i - positiveCount] = positives[positiveCount] = chunk[i];
            positiveCount += y[chunk[i]];
        }
        parts[part][0].add(x, RowSpan(negatives).first(chunk.size() - positiveCount));
        parts[part][1].add(x, RowSpan(positives).first(positiveCount));
    });
    std::vector<ColumnSpread> spreads(x.columns);
    for (std::size_t column = 0; column < x.columns; ++column)
        spreads[column] = spreadOf(x, parts, column);
    return spreads;
}

} // namespace cutpoint
