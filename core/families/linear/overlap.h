#pragma once

#include "core/data/label.h"
#include "core/families/linear/solvers/likelihood.h"
#include "core/features/encoder.h"

namespace cutpoint {

/// The maximum-likelihood fit of two classes, even where they separate. Separated rows are fitted perfectly in the
/// limit and so drop out of the likelihood; the rows that overlap decide whatever can be estimated (Geyer, 2009).
class Overlap {
public:
    /// `x` is the encoder's matrix of these rows, and has no redundant column.
    Overlap(const Encoder& encoder, LabelledRows rows, DesignMatrix x, const Job& job);
    /// Where an optimum of all the rows is known already.
    Overlap(LabelledRows rows, MatrixPtr x, LinearModel optimum);

    /// Whether every row is separated.
    bool isEmpty() const { return rows.classes.rarest() == 0; }
    /// Whether a contrast of the encoder's terms has a finite estimate.
    bool determines(const Vector& contrast) const;

    LabelledRows rows;
    std::vector<std::size_t> terms;     ///< of the encoder, less those that are redundant in these rows
    MatrixPtr x;                        ///< of those terms
    std::optional<LinearModel> optimum; ///< none if it is empty, or the solver has failed

private:
    void encodeAgain(const Encoder& encoder, const Job& job);

    Eigen::MatrixXd free_; ///< each column is a direction that changes no margin of these rows
};

} // namespace cutpoint
