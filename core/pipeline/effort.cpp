#include "core/pipeline/effort.h"

#include "core/base/text.h"
#include "core/families/list.h"

#include <cmath>

namespace cutpoint {

std::optional<double> estimateOrRefuse(const TrainingSet& set, std::size_t testRows, const Splits& folds,
                                       bool hasGoal) {
    constexpr double maxSeconds = 300;
    constexpr double innerFolds = 5;
    const auto effortOf = familyOf(set.recipe).effort;
    const std::optional<Effort> effort = effortOf ? effortOf(set) : std::nullopt;
    if (!effort)
        return {};
    const auto all = static_cast<double>(set.x.rows);
    const auto fitAndScore = [&](double trained, double scored) {
        const double share = trained / all;
        return effort->secondsToFit * share * share + effort->secondsPerRow * share * scored;
    };
    const bool calibrates = set.recipe.model.calibration != CalibrationKind::None;
    const auto secondsFor = [&](std::size_t trained, std::size_t scored, bool withInnerFolds) {
        const auto rows = static_cast<double>(trained);
        const double inner = innerFolds * fitAndScore(rows - rows / innerFolds, rows / innerFolds);
        return fitAndScore(rows, static_cast<double>(scored)) + (withInnerFolds ? inner : 0);
    };
    // A goal shares the inner folds of a calibration, or the scores of cross-validation.
    double seconds = secondsFor(set.x.rows, set.x.rows + testRows, calibrates || (hasGoal && folds.empty()));
    for (const Split& fold : folds)
        seconds += secondsFor(fold.train.size(), fold.test.size(), calibrates);
    if (seconds > maxSeconds)
        throw InputError(
            Text::tr("This model compares every row with every other, which for %1 rows of %2 terms would take about "
                     "%3. %4, whose time grows only with the rows.")
                .arg(formatCount(set.x.rows), formatCount(set.x.columns), durationText(seconds), effort->instead.label),
            effort->instead);
    return seconds;
}

QString durationText(double seconds) {
    if (seconds < 100)
        return Text::tr("%1 seconds").arg(std::lround(seconds));
    return seconds < 6000 ? Text::tr("%1 minutes").arg(std::lround(seconds / 60))
                          : Text::tr("%1 hours").arg(formatCount(std::lround(seconds / 3600)));
}

} // namespace cutpoint
