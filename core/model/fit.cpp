#include "core/model/fit.h"
#include "core/model/log_odds.h"

namespace cutpoint {

namespace {

/// Each class was calibrated alone, so a row's probabilities must be made to add up to 1 again.
ScoreMatrix normalised(ScoreMatrix scores, ScoreScale scale) {
    if (scale == ScoreScale::LogOdds) {
        for (Scores& column : scores.columns)
            for (double& score : column)
                score = std::min(score, 0.0) - std::log1p(std::exp(-std::abs(score)));
        return logOddsAgainstRest(std::move(scores.columns));
    }
    for (std::size_t row = 0; row < scores.rows(); ++row) {
        double sum = 0;
        for (const Scores& column : scores.columns)
            sum += column[row];
        for (Scores& column : scores.columns)
            column[row] = sum > 0 ? column[row] / sum : 1.0 / scores.classCount();
    }
    return scores;
}

} // namespace

ScoreMatrix Fit::calibrated(ScoreMatrix own) const {
    for (std::size_t column = 0; column < calibrations.size(); ++column)
        calibrations[column].apply(own.columns.at(column));
    if (calibrations.size() > 1)
        return normalised(std::move(own), scale);
    return own;
}

ScoreMatrix score(const Fit& fit, const Table& table, RowSpan rows, const Job& job) {
    return fit.calibrated(fit.model->scoreRows(fit.encoder, table, rows, job));
}

ScoreMatrix score(const Fit& fit, const DesignMatrix& x, const Job& job) {
    return fit.calibrated(fit.model->score(x, job));
}

} // namespace cutpoint
