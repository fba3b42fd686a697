#include "core/model/contest.h"

#include "core/base/text.h"
#include "core/metrics/confusion.h"
#include "core/model/class_calibration.h"
#include "core/model/fit.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

namespace cutpoint {
namespace {

double meanOfRows(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Half the width of the 95% interval of a mean. The rows of a group count as one draw; `groups` may be empty.
double marginOfMean(std::span<const double> values, RowSpan groups) {
    const double mean = meanOfRows(values);
    std::vector<double> sums(groups.empty() ? values.size() : std::ranges::max(groups) + 1);
    for (std::size_t row = 0; row < values.size(); ++row)
        sums[groups.empty() ? row : groups[row]] += values[row] - mean;
    const double squares = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0);
    const auto draws = static_cast<double>(sums.size());
    return z95 * std::sqrt(squares * draws / std::max(1.0, draws - 1)) / static_cast<double>(values.size());
}

/// The group of each row that the inner folds test, one fold after another, numbered from 0.
Rows testedGroups(const LabelledRows& rows, const Recipe& recipe) {
    std::map<Row, Row> numbers;
    Rows groups;
    for (const Split& split : Splitter(recipe).innerFolds(rows))
        for (const Row position : split.test)
            groups.push_back(numbers.emplace(rows.groups->of[rows.rows[position]], numbers.size()).first->second);
    return groups;
}

/// A column for every class. Margins go through Platt's calibration.
std::vector<Scores> classProbabilities(const HeldOutScores& heldOut) {
    Fit fit{.scale = heldOut.scale};
    if (!showsProbability(fit.scale)) {
        fit.calibrations = fitCalibrations(CalibrationKind::Platt, heldOut.scores, heldOut.classes);
        fit.scale = fit.calibrations.front().scale(fit.scale);
    }
    std::vector<Scores> columns = fit.calibrated(heldOut.scores).columns;
    for (Scores& column : columns)
        std::ranges::transform(column, column.begin(), [&](double raw) { return shownScore(fit.scale, raw); });
    if (columns.size() == 1) {
        columns.push_back(columns.front());
        std::ranges::transform(columns.back(), columns.front().begin(), [](double positive) { return 1 - positive; });
    }
    return columns;
}

Standing standingOf(const ModelFamily& family, const Recipe& recipe, const HeldOutScores& heldOut) {
    Standing standing{&family, recipe};
    if (!showsProbability(heldOut.scale))
        standing.recipe.model.calibration = CalibrationKind::Platt;
    std::vector<Scores> columns = classProbabilities(heldOut);
    const std::vector<double> weights = classWeights(heldOut.classes, recipe.model.classWeight);
    // Platt's calibration has undone the class weights, by which the loss is judged.
    if (!showsProbability(heldOut.scale))
        for (std::size_t id = 0; id < columns.size(); ++id)
            for (double& probability : columns[id])
                probability *= weights[id];
    std::size_t right = 0;
    for (std::size_t row = 0; row < heldOut.classes.size(); ++row) {
        const auto cells = columns | std::views::transform([row](const Scores& column) { return column[row]; });
        const int truth = heldOut.classes[row];
        const double share = cells[truth] / std::accumulate(cells.begin(), cells.end(), 0.0);
        // Clipped as scikit-learn does. A score that is no number counts as wholly wrong.
        standing.losses.push_back(-weights[truth] * std::log(std::fmax(share, std::numeric_limits<double>::epsilon())));
        right += std::ranges::max_element(cells) - cells.begin() == truth;
    }
    standing.logLoss = meanOfRows(standing.losses);
    standing.accuracy = static_cast<double>(right) / static_cast<double>(standing.losses.size());
    return standing;
}

Standing bestContender(const ModelFamily& family, const std::vector<Recipe>& contenders, const Tuner& tuner) {
    Standing best{.family = &family, .recipe = contenders.front(), .failure = Text::tr("It could not be fitted.")};
    try {
        const Trials trials = tuner({.recipes = contenders, .keepsScores = true});
        for (std::size_t index = 0; index < trials.size(); ++index)
            if (trials[index])
                if (Standing each = standingOf(family, contenders[index], trials[index]->heldOut);
                    each.logLoss < best.logLoss)
                    best = std::move(each);
    } catch (const InputError& error) {
        best.failure = error.message();
    }
    return best;
}

bool isWithinChance(const Standing& standing, const Standing& winner, RowSpan groups) {
    if (standing.losses.empty())
        return false;
    std::vector<double> excess(standing.losses.size());
    std::ranges::transform(standing.losses, winner.losses, excess.begin(), std::minus());
    return meanOfRows(excess) <= marginOfMean(excess, groups);
}

} // namespace

Contest::Contest(std::span<const ModelFamily> families, const Recipe& recipe, const LabelledRows& rows,
                 const Encoder& encoder)
    : groups_(rows.groups ? testedGroups(rows, recipe) : Rows()) {
    const DataShape shape{rows.rows.size(), encoder.terms.size(), rows.classes.classCount()};
    for (const ModelFamily& family : families) {
        Recipe plain = recipe;
        plain.model = {.kind = family.id, .classWeight = recipe.model.classWeight};
        plain.solver = {};
        if (!family.contenders || !family.input(plain).usesFeatures() ||
            (shape.classes > 2 && !family.takesManyClasses))
            continue;
        if (std::vector<Recipe> contenders = family.contenders(plain, shape); !contenders.empty())
            entries_.push_back({&family, std::move(contenders)});
        else
            unsuited_.push_back(&family);
    }
    // Those that are fitted in a pass or two go first, so that the ranking starts to fill at once.
    std::ranges::stable_partition(
        entries_, [](const Entry& entry) { return entry.family->steps.one.isEmpty() && !entry.family->effort; });
}

std::vector<const ModelFamily*> Contest::waiting() const {
    std::vector<const ModelFamily*> families;
    for (std::size_t index = standings_.size(); index < entries_.size(); ++index)
        families.push_back(entries_[index].family);
    return families;
}

void Contest::advance(const Tuner& tuner) {
    const auto& [family, contenders] = entries_.at(standings_.size());
    const Stopwatch watch;
    Standing& latest = standings_.emplace_back(bestContender(*family, contenders, tuner));
    latest.seconds = watch.seconds();
    if (!latest.losses.empty())
        latest.margin = marginOfMean(latest.losses, groups_);
    std::ranges::stable_sort(standings_, {}, &Standing::logLoss);
    // A few confident mistakes make a loss so noisy that the test cannot tell it from any other. So once a family
    // differs from the winner, all that rank below it count as differing too.
    for (bool passing = true; Standing & standing : standings_)
        standing.withinChance = passing = passing && isWithinChance(standing, standings_.front(), groups_);
}

const Standing& Contest::winner() const {
    if (standings_.empty())
        throw InputError(Text::tr("No kind of model suits this data."));
    if (standings_.front().losses.empty())
        throw InputError(Text::tr("The models could not be compared. %1").arg(standings_.front().failure));
    return standings_.front();
}

} // namespace cutpoint
