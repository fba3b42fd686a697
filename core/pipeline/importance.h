#pragma once

#include "core/pipeline/run.h"

namespace cutpoint {

struct Importance {
    QString column;
    double drop = 0;      ///< in ROC AUC when the column is shuffled: the mean over repeats
    double deviation = 0; ///< over repeats
};

struct Importances {
    std::vector<Importance> columns; ///< largest first; of very many, those that the model leans on most
    std::size_t rows = 0;            ///< held-out rows used: a sample, when there are many
    int repeats = 0;
};

/// Permutation importance on held-out rows; under k-fold, each fold's rows with that fold's model. Reports progress.
/// Throws an InputError without held-out rows of both classes.
Importances permutationImportance(const Run& run, const Job& job);

} // namespace cutpoint
