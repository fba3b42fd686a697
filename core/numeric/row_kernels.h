#pragma once

#include "core/numeric/design_matrix.h"
#include "core/numeric/lanes.h"

// Vector loops over the cells as they are stored: callers fold offsets and scales into the weights.
// Every array with an entry for each column must be as long as `paddedZeros(x.columns)`.

namespace cutpoint {

/// out[i] = bias + Σ cell·weight, over the cells of `rows[i]`.
void dotRows(const DesignMatrix& x, RowSpan rows, const double* weights, double bias, double* out);

/// out[i] = bias + Σ cell·(linear + cell·square).
void quadraticRows(const DesignMatrix& x, RowSpan rows, const double* linear, const double* square, double bias,
                   double* out);

/// sums += Σ factors[i]·(the cells of `rows[i]`).
void addRows(const DesignMatrix& x, RowSpan rows, const double* factors, double* sums);

/// `dotRows` and `addRows` for several outputs, reading each cell once for a group of them. The bias of an output
/// follows its weights.
void dotRows(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> weights,
             Strided<double> out);
void addRows(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> factors,
             Strided<double> sums);

/// out[i] = (the cells of `rows[i]` − origins)·factors[i]. Dense cells only.
void scaleRows(const DesignMatrix& x, RowSpan rows, const double* origins, const double* factors, Strided<double> out);

struct CellTotals {
    double* sums;
    double* squares;
    double* lowest;
    double* highest;
    double* counts; ///< of the cells that a sparse matrix holds; the zeros that it leaves out are not tallied
};
void tallyRows(const DesignMatrix& x, RowSpan rows, const CellTotals& totals);

/// Starts fetching rows that will be needed soon.
void prefetchRows(const DesignMatrix& x, RowSpan rows);

} // namespace cutpoint
