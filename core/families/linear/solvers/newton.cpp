#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/families/linear/solvers/quadratic.h"
#include "core/families/linear/solvers/separation.h"
#include "core/families/linear/solvers/solvers.h"
#include "core/optimise/line_search.h"
#include "core/optimise/secant_memory.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// How exactly to minimise a quadratic model: loosely at first, and ever better as the optimum nears.
double innerTolerance(const Objective& f, const Iterate& at) {
    const double residual = f.residual(at);
    return residual * std::min(0.01, std::sqrt(residual));
}

/// Each epoch steps towards the minimum of a quadratic model of the objective.
class SecondOrder : public Solver {
public:
    explicit SecondOrder(const Objective& f) : f_(f), search_(f), sampler_(f) {}

    bool advance(Iterate& at) override {
        if (step(at))
            return true;
        // Only a fresh Hessian of all rows proves that no step lowers the objective.
        forget();
        sampler_.enlarge(HUGE_VAL);
        return step(at);
    }

protected:
    virtual Vector target(const Iterate& at) = 0;
    virtual void stepped(const Iterate&) {}

    /// Curvature to add, since rows that are now flat may soon curve (Levenberg, 1944). It fades as the optimum nears.
    double damping(const Iterate& at) const { return (damping_ + (f_.penalised ? 1e-4 : 0)) * f_.residual(at) + 1e-30; }
    Moments hessian(const Iterate& at, const ColumnList& columns) { return sampler_.at(at, columns, damping(at)); }

    const Objective& f_;
    LineSearch search_;
    HessianSampler sampler_;

private:
    bool step(Iterate& at) {
        constexpr double minDamping = 1e-3;
        const double length = search_.move(at, target(at));
        if (length < 1)
            sampler_.enlarge(1.3);
        if (length < 0.5)
            damping_ = std::min(std::max(damping_, minDamping) / std::max(length, 0.1), 1.0);
        else
            damping_ = damping_ < minDamping ? 0 : damping_ / 2;
        if (length > 0)
            stepped(at);
        return length > 0;
    }

    double damping_ = 0;
};

class Newton : public SecondOrder {
public:
    using SecondOrder::SecondOrder;

    void forget() override { inverse_.reset(); }
    bool settled() const override { return drift_ != Drift::Moving; }
    bool foundSeparation() const override { return drift_ == Drift::Separating; }

private:
    Vector target(const Iterate& at) override { return f_.hasL1 ? proximalTarget(at) : smoothTarget(at); }

    /// Proximal Newton (Lee, Sun and Saunders, 2014).
    Vector proximalTarget(const Iterate& at) {
        const ColumnList columns = workingSet(f_, at);
        MatrixQuadratic model(f_, at, columns, hessian(at, columns));
        model.minimise(innerTolerance(f_, at));
        return model.target();
    }

    /// A Hessian that cost several passes is kept for several steps, with the corrections of L-BFGS. One from a sample
    /// is also kept while it gains a digit at each step, since a new sample would do no better.
    Vector smoothTarget(const Iterate& at) {
        const bool gainsFast =
            inverse_ && sampler_.wasSampled() && 10 * f_.residual(at) < f_.residual(search_.previous());
        if (!inverse_ || (++age_ >= sampler_.lifetime() && !gainsFast)) {
            const ColumnList columns = workingSet(f_, at);
            inverse_.emplace(hessian(at, columns), columns, f_.x.columns, f_.poll);
            memory_.clear();
            age_ = 0;
        }
        return at.position -
               memory_.solve(at.gradient, [this](const Vector& values) { return inverse_->solve(values); });
    }

    void stepped(const Iterate& at) override {
        memory_.remember(search_.previous(), at);
        if (!f_.penalised && drift_ != Drift::Separating)
            drift_ = driftOf(f_, search_.previous(), at);
    }

    std::optional<InverseHessian> inverse_;
    SecantMemory memory_{40};
    int age_ = 0;
    Drift drift_ = Drift::Settled;
};

/// The first epoch is one sweep over the weights. Later ones take more, as a model then stays true for longer.
class CoordinateDescent : public SecondOrder {
public:
    explicit CoordinateDescent(const Objective& f) : SecondOrder(f) {
        constexpr std::size_t maxForMatrix = 1000;
        if (f.x.columns > maxForMatrix)
            cells_.emplace(f.x, f.poll);
    }

private:
    Vector target(const Iterate& at) override {
        const ColumnList columns = workingSet(f_, at);
        if (cells_)
            return swept(CellQuadratic(f_, at, columns, *cells_, damping(at)), at, 100);
        const auto affordable = static_cast<int>(2e7 / (std::pow(columns.size(), 2) + 1000));
        return swept(MatrixQuadratic(f_, at, columns, hessian(at, columns)), at, std::max(affordable, 100));
    }

    Vector swept(Quadratic&& model, const Iterate& at, int maxSweeps) {
        model.descend(sweeps_, innerTolerance(f_, at));
        sweeps_ = std::min(sweeps_ + 1 + sweeps_ / 3, maxSweeps);
        return model.target();
    }

    std::optional<CellsByColumn> cells_;
    int sweeps_ = 1;
};

} // namespace

std::unique_ptr<Solver> makeNewton(const Objective& f) {
    return std::make_unique<Newton>(f);
}

std::unique_ptr<Solver> makeCoordinateDescent(const Objective& f) {
    return std::make_unique<CoordinateDescent>(f);
}

} // namespace cutpoint
