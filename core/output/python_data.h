#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

/// The names of the columns that follow the features.
struct ScriptColumns {
    explicit ScriptColumns(const Run& run);

    QString positive;
    QString part;            ///< the split or the fold
    QString calibrationFold; ///< empty unless one set of folds calibrates the model
};

/// The features as they were read, the class as a number from 0, and the division of the rows.
void writeScriptCsv(const Run& run, const QString& path, const Job& job);

/// The same for sparse features, as LIBSVM under a comment that lists their names. A row's `qid` is its fold from 1;
/// without folds, it is 0 for a held-out row, and a training row's calibration fold or else 1.
void writeScriptLibsvm(const Run& run, const QString& path, const Job& job);

} // namespace cutpoint
