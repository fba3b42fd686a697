#include "core/model/fit.h"

namespace cutpoint {

ScoreMatrix Fit::calibrated(ScoreMatrix own) const {
    for (std::size_t column = 0; column < calibrations.size(); ++column)
        calibrations[column].apply(own.columns[column]);
    return own;
}

ScoreMatrix score(const Fit& fit, const Table& table, RowSpan rows, const Job& job) {
    return fit.calibrated(fit.model->scoreRows(fit.encoder, table, rows, job));
}

ScoreMatrix score(const Fit& fit, const DesignMatrix& x, const Job& job) {
    return fit.calibrated(fit.model->score(x, job));
}

} // namespace cutpoint
