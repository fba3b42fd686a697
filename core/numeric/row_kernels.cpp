#include "core/numeric/row_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/prefetch.h"
#include "core/numeric/targets.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/row_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, widestLanes>;
using Doubles = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// Rows are taken this many at a time, to share the loads of the weights and the stores of the sums.
constexpr std::size_t group = 4;

HWY_INLINE Doubles widen(const float* cells) {
    return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<float, Tag>(), cells));
}

HWY_INLINE Doubles widen(const std::uint8_t* cells) {
    const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), cells);
    return hn::PromoteTo(tag, hn::PromoteTo(hn::Rebind<std::int32_t, Tag>(), bytes));
}

/// Calls `use(column, cells)` for each vector of columns of `Count` rows. Cells past the end of a row read as zero.
template <std::size_t Count, class T, class Use>
HWY_INLINE void forVectors(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, const Use& use) {
    const T* starts[Count];
    Doubles cells[Count];
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i)
        starts[i] = matrix.row(rows[i]);
    std::size_t column = 0;
    // A lone row does so little with each vector that the loop's own cost would show.
    if constexpr (Count == 1) {
        HWY_UNROLL(4)
        for (; column + lanes <= columns; column += lanes) {
            cells[0] = widen(starts[0] + column);
            use(column, cells);
        }
    }
    for (; column + lanes <= columns; column += lanes) {
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i)
            cells[i] = widen(starts[i] + column);
        use(column, cells);
    }
    if (column == columns)
        return;
    const auto inside = hn::FirstN(tag, columns - column);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Count; ++i)
        cells[i] = hn::IfThenElseZero(inside, widen(starts[i] + column));
    use(column, cells);
}

template <bool Quadratic>
struct Dot {
    const double* linear;
    const double* square;
    double bias;
    double* out;

    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        Doubles sums[group];
        HWY_UNROLL(4)
        for (Doubles& sum : sums)
            sum = hn::Zero(tag);
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < Count; ++i) {
                Doubles weights = hn::LoadU(tag, linear + column);
                if constexpr (Quadratic)
                    weights = hn::MulAdd(cells[i], hn::LoadU(tag, square + column), weights);
                sums[i] = hn::MulAdd(cells[i], weights, sums[i]);
            }
            // A lone row takes the sums in turn, so that no addition waits for the one before.
            if constexpr (Count == 1) {
                std::swap(sums[0], sums[1]);
                std::swap(sums[1], sums[2]);
                std::swap(sums[2], sums[3]);
            }
        });
        if constexpr (Count == 1)
            sums[0] = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i)
            out[at + i] = bias + hn::GetLane(hn::SumOfLanes(tag, sums[i]));
    }

    HWY_INLINE void sparse(const std::uint32_t* columns, const float* cells, std::size_t count, std::size_t at) const {
        double sum = bias;
        for (std::size_t k = 0; k < count; ++k)
            sum += cells[k] * (Quadratic ? linear[columns[k]] + cells[k] * square[columns[k]] : linear[columns[k]]);
        out[at] = sum;
    }
};

struct Add {
    const double* factors;
    double* sums;

    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        Doubles shares[Count];
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i)
            shares[i] = hn::Set(tag, factors[at + i]);
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            Doubles sum = hn::Mul(cells[0], shares[0]);
            HWY_UNROLL(4)
            for (std::size_t i = 1; i < Count; ++i)
                sum = hn::MulAdd(cells[i], shares[i], sum);
            hn::StoreU(hn::Add(sum, hn::LoadU(tag, sums + column)), tag, sums + column);
        });
    }

    HWY_INLINE void sparse(const std::uint32_t* columns, const float* cells, std::size_t count, std::size_t at) const {
        const double factor = factors[at];
        for (std::size_t k = 0; k < count; ++k)
            sums[columns[k]] += factor * cells[k];
    }
};

/// `Dot` for several outputs at once.
template <std::size_t Outputs>
struct DotMany {
    Strided<const double> weights;
    Strided<double> out;
    std::size_t columnCount;

    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        Doubles sums[Outputs * Count];
        HWY_UNROLL(20)
        for (Doubles& sum : sums)
            sum = hn::Zero(tag);
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            HWY_UNROLL(20)
            for (std::size_t t = 0; t < Outputs * Count; ++t)
                sums[t] = hn::MulAdd(cells[t % Count], hn::LoadU(tag, weights[t / Count] + column), sums[t]);
        });
        HWY_UNROLL(20)
        for (std::size_t t = 0; t < Outputs * Count; ++t)
            out[t / Count][at + t % Count] = weights[t / Count][columns] + hn::GetLane(hn::SumOfLanes(tag, sums[t]));
    }

    HWY_INLINE void sparse(const std::uint32_t* columns, const float* cells, std::size_t count, std::size_t at) const {
        for (std::size_t k = 0; k < Outputs; ++k)
            Dot<false>{weights[k], nullptr, weights[k][columnCount], out[k]}.sparse(columns, cells, count, at);
    }
};

/// `Add` for several outputs at once.
template <std::size_t Outputs>
struct AddMany {
    Strided<const double> factors;
    Strided<double> sums;
    std::size_t columnCount;

    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        Doubles shares[Outputs * Count];
        HWY_UNROLL(20)
        for (std::size_t t = 0; t < Outputs * Count; ++t)
            shares[t] = hn::Set(tag, factors[t / Count][at + t % Count]);
        const Strided<double> totals = sums;
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            HWY_UNROLL(5)
            for (std::size_t k = 0; k < Outputs; ++k) {
                Doubles sum = hn::LoadU(tag, totals[k] + column);
                HWY_UNROLL(4)
                for (std::size_t i = 0; i < Count; ++i)
                    sum = hn::MulAdd(cells[i], shares[k * Count + i], sum);
                hn::StoreU(sum, tag, totals[k] + column);
            }
        });
    }

    HWY_INLINE void sparse(const std::uint32_t* columns, const float* cells, std::size_t count, std::size_t at) const {
        for (std::size_t k = 0; k < Outputs; ++k)
            Add{factors[k], sums[k]}.sparse(columns, cells, count, at);
    }
};

struct ScaleCells {
    const double* origins;
    const double* factors;
    Strided<double> out;

    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < Count; ++i) {
                const Doubles centred = hn::Sub(cells[i], hn::LoadU(tag, origins + column));
                hn::StoreU(hn::Mul(centred, hn::Set(tag, factors[at + i])), tag, out[at + i] + column);
            }
        });
    }
};

struct Tally : CellTotals {
    template <std::size_t Count, class T>
    HWY_INLINE void dense(const DenseRows<T>& matrix, std::size_t columns, const Row* rows, std::size_t at) const {
        forVectors<Count>(matrix, columns, rows + at, [&](std::size_t column, const Doubles* cells) HWY_ATTR {
            Doubles sum = hn::LoadU(tag, sums + column);
            Doubles square = hn::LoadU(tag, squares + column);
            Doubles low = hn::LoadU(tag, lowest + column);
            Doubles high = hn::LoadU(tag, highest + column);
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < Count; ++i) {
                sum = hn::Add(sum, cells[i]);
                square = hn::MulAdd(cells[i], cells[i], square);
                low = hn::Min(low, cells[i]);
                high = hn::Max(high, cells[i]);
            }
            hn::StoreU(sum, tag, sums + column);
            hn::StoreU(square, tag, squares + column);
            hn::StoreU(low, tag, lowest + column);
            hn::StoreU(high, tag, highest + column);
        });
    }

    HWY_INLINE void sparse(const std::uint32_t* columns, const float* cells, std::size_t count, std::size_t) const {
        for (std::size_t k = 0; k < count; ++k) {
            const std::size_t column = columns[k];
            const double cell = cells[k];
            sums[column] += cell;
            squares[column] += cell * cell;
            lowest[column] = std::min(lowest[column], cell);
            highest[column] = std::max(highest[column], cell);
            ++counts[column];
        }
    }
};

template <class T, class Operation>
HWY_FLATTEN void applyDense(const DenseRows<T>& matrix, std::size_t columns, RowSpan rows, Operation operation) {
    // A pass takes the rows in order, in chunks. While one chunk is worked on, the next is fetched.
    constexpr std::size_t cellsAhead = 20'000 / sizeof(T);
    const bool inOrder = !rows.empty() && rows.back() - rows.front() < 4 * rows.size();
    std::size_t at = 0;
    for (; at + group <= rows.size(); at += group) {
        for (std::size_t cell = 0; inOrder && cell < group * columns; cell += 64 / sizeof(T))
            hwy::Prefetch(matrix.row(rows[at]) + cellsAhead + cell);
        operation.template dense<group>(matrix, columns, rows.data(), at);
    }
    for (; at < rows.size(); ++at)
        operation.template dense<1>(matrix, columns, rows.data(), at);
}

template <class Operation>
void apply(const DesignMatrix& x, RowSpan rows, Operation operation) {
    if (const auto* floats = std::get_if<DenseRows<float>>(&x.storage))
        return applyDense(*floats, x.columns, rows, operation);
    if (const auto* bytes = std::get_if<DenseRows<std::uint8_t>>(&x.storage))
        return applyDense(*bytes, x.columns, rows, operation);
    const auto& matrix = std::get<SparseRows>(x.storage);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::size_t start = matrix.starts[rows[at]];
        operation.sparse(matrix.columns.data() + start, matrix.values.data() + start,
                         matrix.starts[rows[at] + 1] - start, at);
    }
}

void dotRows(const DesignMatrix& x, RowSpan rows, const double* weights, double bias, double* out) {
    apply(x, rows, Dot<false>{weights, nullptr, bias, out});
}

void quadraticRows(const DesignMatrix& x, RowSpan rows, const double* linear, const double* square, double bias,
                   double* out) {
    apply(x, rows, Dot<true>{linear, square, bias, out});
}

void addRows(const DesignMatrix& x, RowSpan rows, const double* factors, double* sums) {
    apply(x, rows, Add{factors, sums});
}

/// Takes the outputs in groups that fill the registers, and the rest in smaller ones.
template <template <std::size_t> class Operation, std::size_t Group = (lanes == widestLanes ? 5 : 2)>
void applyInGroups(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> from,
                   Strided<double> to) {
    for (; outputs >= Group; outputs -= Group, from.first = from[Group], to.first = to[Group])
        apply(x, rows, Operation<Group>{from, to, x.columns});
    if constexpr (Group > 1)
        applyInGroups<Operation, Group / 2>(x, rows, outputs, from, to);
}

void dotMany(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> weights,
             Strided<double> out) {
    applyInGroups<DotMany>(x, rows, outputs, weights, out);
}

void addMany(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> factors,
             Strided<double> sums) {
    applyInGroups<AddMany>(x, rows, outputs, factors, sums);
}

void scaleRows(const DesignMatrix& x, RowSpan rows, const double* origins, const double* factors, Strided<double> out) {
    if (const auto* floats = std::get_if<DenseRows<float>>(&x.storage))
        applyDense(*floats, x.columns, rows, ScaleCells{origins, factors, out});
    else
        applyDense(std::get<DenseRows<std::uint8_t>>(x.storage), x.columns, rows, ScaleCells{origins, factors, out});
}

void tallyRows(const DesignMatrix& x, RowSpan rows, const CellTotals& totals) {
    apply(x, rows, Tally{totals});
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(dotRows);
HWY_EXPORT(quadraticRows);
HWY_EXPORT(addRows);
HWY_EXPORT(dotMany);
HWY_EXPORT(addMany);
HWY_EXPORT(scaleRows);
HWY_EXPORT(tallyRows);

void dotRows(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> weights,
             Strided<double> out) {
    HWY_DYNAMIC_DISPATCH(dotMany)(x, rows, outputs, weights, out);
}

void addRows(const DesignMatrix& x, RowSpan rows, std::size_t outputs, Strided<const double> factors,
             Strided<double> sums) {
    HWY_DYNAMIC_DISPATCH(addMany)(x, rows, outputs, factors, sums);
}

void dotRows(const DesignMatrix& x, RowSpan rows, const double* weights, double bias, double* out) {
    HWY_DYNAMIC_DISPATCH(dotRows)(x, rows, weights, bias, out);
}

void quadraticRows(const DesignMatrix& x, RowSpan rows, const double* linear, const double* square, double bias,
                   double* out) {
    HWY_DYNAMIC_DISPATCH(quadraticRows)(x, rows, linear, square, bias, out);
}

void addRows(const DesignMatrix& x, RowSpan rows, const double* factors, double* sums) {
    HWY_DYNAMIC_DISPATCH(addRows)(x, rows, factors, sums);
}

void tallyRows(const DesignMatrix& x, RowSpan rows, const CellTotals& totals) {
    HWY_DYNAMIC_DISPATCH(tallyRows)(x, rows, totals);
}

void scaleRows(const DesignMatrix& x, RowSpan rows, const double* origins, const double* factors, Strided<double> out) {
    HWY_DYNAMIC_DISPATCH(scaleRows)(x, rows, origins, factors, out);
}

void prefetchRows(const DesignMatrix& x, RowSpan rows) {
    for (const Row row : rows) {
        if (const auto* floats = std::get_if<DenseRows<float>>(&x.storage)) {
            prefetch(floats->row(row), x.columns);
        } else if (const auto* bytes = std::get_if<DenseRows<std::uint8_t>>(&x.storage)) {
            prefetch(bytes->row(row), x.columns);
        } else {
            const auto& matrix = std::get<SparseRows>(x.storage);
            const std::size_t start = matrix.starts[row];
            prefetch(matrix.columns.data() + start, matrix.starts[row + 1] - start);
            prefetch(matrix.values.data() + start, matrix.starts[row + 1] - start);
        }
    }
}

} // namespace cutpoint
#endif
