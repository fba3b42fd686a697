#pragma once

#include "core/pipeline/history.h"
#include "core/pipeline/training.h"

namespace cutpoint {

/// All that a run needs before its model is fitted. It serves again while only the model's settings change.
struct Prepared {
    Prepared(std::shared_ptr<const Dataset> dataset, EncodedPtr encoded, const Job& job);

    /// Of many classes, a row counts once for each.
    std::size_t probedRows() const {
        const int columns = data->label.hasManyClasses() ? data->label.classCount() : 1;
        return columns * (trainProbe.rows.rows.size() + (testProbe ? testProbe->x->rows : 0));
    }

    std::shared_ptr<const Dataset> data;
    EncodedPtr train;
    MatrixPtr trainMatrix; ///< null for a model that uses no features
    MatrixPtr testMatrix;
    Probe trainProbe;
    std::optional<Probe> testProbe;
    Warnings warnings; ///< all that are known so far
};

/// Adds warnings with the rows that they are about, such as "Held-out rows", in front.
void addWarningsAbout(const QString& rows, const Warnings& added, Warnings& warnings);

} // namespace cutpoint
