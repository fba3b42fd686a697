#pragma once

#include "core/numeric/pairwise.h"

namespace cutpoint {

/// How alike two rows are: exp(−gamma·‖a − b‖²), or (gamma·a·b + 1)^degree.
struct Kernel {
    enum class Kind { Rbf, Polynomial };

    Kind kind = Kind::Rbf;
    double gamma = 1;
    int degree = 3;
};

/// The kernel's values between any rows and a fixed set of them.
class KernelMatrix {
public:
    KernelMatrix(const Kernel& kernel, FloatMatrix rows);

    const Kernel& kernel() const { return kernel_; }
    FloatRows rows() const { return rows_.view(); }
    /// The largest value between two of its own rows.
    double largestValue() const;

    /// values(i, j) = kernel(others[i], row[first + j]), on the calling thread. `norms` are the `squaredNorms` of the
    /// others, and `first` is a multiple of `PackedRows::panelRows`.
    void fill(FloatRows others, std::span<const float> norms, std::size_t first, MatrixView<float> values) const;

private:
    Kernel kernel_;
    FloatMatrix rows_;
    std::vector<float> norms_;
    PackedRows packed_;
};

} // namespace cutpoint
