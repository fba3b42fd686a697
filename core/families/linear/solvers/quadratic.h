#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/numeric/moments.h"

namespace cutpoint {

/// The columns that a step may move: with L1, those that are not zero, and the zeros with the largest gradients.
ColumnList workingSet(const Objective& f, const Iterate& at);

/// The objective near a point, with the loss taken as quadratic, over a working set of columns. The intercept is
/// always at its best for the weights, so it needs no coordinate.
class Quadratic {
public:
    virtual ~Quadratic() = default;

    /// Sweeps of coordinate descent. Returns true once one finds no slope above the tolerance.
    bool descend(int sweeps, double tolerance);

    /// The position that has been reached.
    Vector target() const;

protected:
    Quadratic(const Objective& f, const Iterate& at, ColumnList columns);
    /// Completes the model, given the sum of the rows' curvatures and the columns' means under those weights.
    void solveIntercept(double total, Vector means);

    /// Of all but the L1 penalty, at the weights so far.
    virtual double slope(std::size_t k) const = 0;
    /// A weight has just moved by this much.
    virtual void moved(std::size_t k, double change) = 0;

    const Objective& f_;
    const Iterate& at_;
    ColumnList columns_;
    Vector weights_;
    Vector slopes_;
    Vector diagonal_;

private:
    double sweep(bool zerosToo);

    double total_ = 0;
    Vector means_;
};

/// Holds the Hessian as a matrix.
class MatrixQuadratic : public Quadratic {
public:
    /// `hessian` covers the loss and L2.
    MatrixQuadratic(const Objective& f, const Iterate& at, ColumnList columns, Moments hessian);

    /// Coordinate descent finds which weights are zero, and Cholesky's method solves for the rest.
    void minimise(double tolerance);

private:
    double slope(std::size_t k) const override { return slopes_[k]; }
    void moved(std::size_t k, double change) override;
    bool solveNonZeros();

    SquareMatrix matrix_;
};

/// The stored cells that are not zero, column by column.
struct CellsByColumn {
    CellsByColumn(const DesignMatrix& x, const Poll& poll);

    std::vector<std::size_t> starts;
    Buffer<Row> rows;
    Buffer<float> values;
};

/// Reads the cells of a column for each move, as glmnet does (Friedman, Hastie and Tibshirani, 2010).
class CellQuadratic : public Quadratic {
public:
    CellQuadratic(const Objective& f, const Iterate& at, ColumnList columns, const CellsByColumn& cells,
                  double damping);

private:
    double slope(std::size_t k) const override;
    void moved(std::size_t k, double change) override;

    const CellsByColumn& cells_;
    RowValues curvatures_; ///< of each row's share of the mean loss
    Vector storedMeans_;   ///< under those weights
    RowValues rowSlopes_;  ///< how far the moves have changed each row's slope
    double totalCurvature_ = 0;
    double totalSlope_ = 0;
};

} // namespace cutpoint
