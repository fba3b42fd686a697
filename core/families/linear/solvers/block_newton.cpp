#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/families/linear/solvers/solvers.h"
#include "core/numeric/parallel.h"
#include "core/numeric/row_pass.h"

namespace cutpoint {
namespace {

/// Where the blocks cost as much as hundreds of passes, some plain steps come first. They give a useful model at once,
/// and the first blocks are then formed nearer to the optimum.
int plainEpochs(const LinearObjective& f) {
    constexpr double negligibleCost = 1e8;
    const double blockCost = std::pow(static_cast<double>(f.x.columns), 3);
    const bool costly = blockCost * static_cast<double>(f.outputs) > negligibleCost &&
                        blockCost > 40.0 * static_cast<double>(storedCells(f.x));
    return costly ? 20 : 0;
}

/// The inverse of each class's own block of the Hessian.
class BlockInverse : public Preconditioner {
public:
    explicit BlockInverse(const LinearObjective& f)
        : f_(f), samplers_(f.outputs, HessianSampler(f)), blocks_(f.outputs), nextUpdate_(plainEpochs(f)) {}

    bool update(const Iterate& at) override {
        if (epoch_++ < nextUpdate_)
            return blocks_.front().has_value();
        const Vector slopes = f_.subgradient(at);
        const double damping = 1e-2 * slopes.lpNorm<Eigen::Infinity>() + 1e-30;
        parallelFor(f_.outputs, [&](std::size_t k) {
            const ColumnList columns = freeColumns(f_.block(at.position, k), f_.block(slopes, k));
            blocks_[k].emplace(samplers_[k].at(at, columns, damping, k), columns, f_.x.columns, f_.poll);
        });
        // The curvature changes most in the first epochs.
        const int lifetime = samplers_[0].lifetime();
        nextUpdate_ = lifetime == 1 ? epoch_ : 2 * epoch_ + lifetime;
        return true;
    }

    Vector solve(const Vector& gradient) const override {
        Vector direction(gradient.size());
        parallelFor(f_.outputs,
                    [&](std::size_t k) { f_.block(direction, k) = blocks_[k]->solve(f_.block(gradient, k)); });
        // Adding one vector to the weights of all classes changes no probability, which the blocks cannot see.
        auto byClass = Eigen::MatrixXd::Map(direction.data(), direction.size() / f_.outputs, f_.outputs);
        if (!f_.hasL1)
            byClass.colwise() -= byClass.rowwise().mean().eval();
        return direction;
    }

private:
    /// All but the constant columns, and those that L1 holds at zero.
    ColumnList freeColumns(const Vector& position, const Vector& slopes) const {
        ColumnList columns = allColumns(f_.x);
        std::erase_if(columns, [&](std::size_t j) {
            return f_.basis.scales[j] == 0 || (f_.hasL1 && position[j] == 0 && slopes[j] == 0);
        });
        return columns;
    }

    const LinearObjective& f_;
    std::vector<HessianSampler> samplers_;
    std::vector<std::optional<InverseHessian>> blocks_;
    int epoch_ = 0;
    int nextUpdate_;
};

} // namespace

std::unique_ptr<Solver> makeBlockNewton(const LinearObjective& f) {
    return makeLbfgs(f, 40, std::make_unique<BlockInverse>(f));
}

} // namespace cutpoint
