#include "core/model/log_odds.h"

#include "core/numeric/parallel.h"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace cutpoint {
namespace {

/// `values` are one row's log-probabilities, and become its log-odds.
void toLogOdds(std::span<double> values) {
    const auto best = std::ranges::max_element(values);
    const double top = std::exchange(*best, -HUGE_VAL);
    // The rest of the best class is summed on its own scale, where it cannot underflow.
    const double second = std::ranges::max(values);
    std::array<double, ClassIds::maxClasses> shares;
    double others = 0;
    for (std::size_t id = 0; id < values.size(); ++id)
        others += shares[id] = std::exp(values[id] - second);
    const double gap = std::exp(second - top);
    for (std::size_t id = 0; id < values.size(); ++id)
        values[id] -= top + std::log1p((others - shares[id]) * gap);
    *best = top - second - std::log(others);
}

} // namespace

ScoreMatrix logOddsAgainstRest(std::vector<Scores> logProbabilities) {
    ScoreMatrix scores;
    std::vector<Scores>& columns = scores.columns = std::move(logProbabilities);
    if (columns.size() == 2) {
        std::ranges::transform(columns[1], columns[0], columns[0].begin(), std::minus());
        columns.pop_back();
        return scores;
    }
    parallelBlocks(scores.rows(), 2048, [&](std::size_t begin, std::size_t end) {
        std::vector<double> values(columns.size());
        for (std::size_t row = begin; row < end; ++row) {
            std::ranges::transform(columns, values.begin(), [row](const Scores& column) { return column[row]; });
            toLogOdds(values);
            for (std::size_t id = 0; id < columns.size(); ++id)
                columns[id][row] = values[id];
        }
    });
    return scores;
}

ScoreMatrix rescaled(ScoreMatrix scores, ScoreScale from, ScoreScale to) {
    if (from == to || !showsProbability(from) || !showsProbability(to))
        return scores;
    constexpr double least = std::numeric_limits<double>::epsilon();
    for (Scores& column : scores.columns)
        for (double& score : column)
            score = to == ScoreScale::LogOdds ? std::log(std::max(score, least) / std::max(1 - score, least))
                                              : shownScore(from, score);
    return scores;
}

} // namespace cutpoint
