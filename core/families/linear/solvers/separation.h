#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/numeric/linear_model.h"
#include "core/numeric/moments.h"
#include "core/optimise/stopping.h"

// Logistic loss without a penalty has no finite optimum exactly when some direction helps a row and harms none.
// Everything here finds such a direction, so separation is never guessed from the size of the weights.

namespace cutpoint {

/// The columns that alone are such a direction, as a level of a category that has only one class is.
ColumnList columnsThatSeparate(const DesignMatrix& x, const std::vector<ColumnSpread>& spreads);
/// The rows that none of those columns helps.
Rows rowsNotSeparatedByAColumn(const DesignMatrix& x, BinaryLabelSpan y, const Poll& poll);
/// The rows that are not proved to be separated by the move between two models. It is first made to leave alone the
/// rows that it helps by no more than `slightGain`.
Rows rowsNotSeparated(const DesignMatrix& x, BinaryLabelSpan y, const LinearModel& from, const LinearModel& to,
                      double slightGain, const Poll& poll);

struct NullSpace {
    ColumnList redundant;
    Eigen::MatrixXd directions; ///< a unit column for each of those: weights and, last, intercept
};
/// The directions that change no row's margin.
NullSpace nullSpaceOf(const DesignMatrix& x, const Poll& poll);

/// Wraps the stopping rule of an unpenalised logistic model. With separated classes more epochs only inflate the
/// weights, so it ends training a few epochs after the last error has gone, or once the rows that overlap are fitted.
class SeparationRule : public StoppingRule {
public:
    /// `known` says that separation is proved already. `patience` is the number of epochs that make a stall.
    SeparationRule(std::unique_ptr<StoppingRule> inner, const Solver& solver, bool known, std::size_t patience,
                   double tolerance)
        : inner_(std::move(inner)), solver_(solver), known_(known), patience_(patience), tolerance_(tolerance) {}

    std::optional<Termination> judge(Iterate& at, bool moved) override;
    bool isProved() const { return known_ || errorFreeEpochs_ > 0 || solver_.foundSeparation(); }

private:
    std::unique_ptr<StoppingRule> inner_;
    const Solver& solver_;
    bool known_;
    std::size_t patience_;
    double tolerance_;
    int errorFreeEpochs_ = 0;
    RunningMinimum best_;
};

enum class Drift {
    Settled,   ///< no row that still matters has moved far
    Moving,    ///< some row has
    Separating ///< and the rest can be held still
};

/// Judges a step of Newton's method, which tends to such a direction if there is one.
Drift driftOf(const Objective& f, const Iterate& before, const Iterate& after);

} // namespace cutpoint
