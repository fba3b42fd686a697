#include "core/numeric/row_pass.h"
#include "core/solvers/hessian.h"
#include "core/solvers/inverse_hessian.h"
#include "core/solvers/quadratic.h"
#include "core/solvers/secant_memory.h"
#include "core/solvers/solver.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Minimises the mean loss less log|information| / 2n (Firth, 1993), which is finite even for separated classes.
/// The value and gradient of each point that it leaves include that term.
class Firth : public Solver {
public:
    explicit Firth(const Objective& f) : f_(f) {}

    bool advance(Iterate& at) override {
        if (!inverse_) {
            columns_ = workingSet(f_, at);
            inverse_ = addJeffreysPrior(at);
        }
        // The information leaves out the prior's curvature, which the last few steps supply.
        Vector direction = at.gradient;
        memory_.solve(direction, [this](Vector& values) { inverse_->solve(values); });
        for (int halvings = 0; halvings < 30; ++halvings) {
            Iterate trial{.position = at.position};
            addScaled(trial.position, -std::ldexp(1, -halvings), direction);
            f_.evaluate(trial);
            InverseHessian inverse = addJeffreysPrior(trial);
            // Near the optimum the determinant's rounding hides the fall, and the gradient must decide.
            const bool better = std::abs(trial.value - at.value) > 1e-9
                                    ? trial.value < at.value
                                    : f_.residual(trial) < f_.residual(at) || trial.value < at.value;
            if (better && inverse.rank() >= inverse_->rank()) {
                memory_.remember(at, trial);
                inverse_ = std::move(inverse);
                at = std::move(trial);
                return true;
            }
        }
        return false;
    }

private:
    InverseHessian addJeffreysPrior(Iterate& at) const {
        const Basis& basis = f_.basis;
        const auto rows = static_cast<double>(f_.x.rows);
        const Vector curvatures = f_.curvatures(at);
        InverseHessian inverse(momentsOf(f_.x, meanWeights(curvatures), columns_, basis.centres, basis.scales, f_.poll),
                               columns_, f_.x.columns, f_.poll);
        at.value -= inverse.logDeterminant() / (2 * rows);

        const RowPass pass(f_.x, f_.poll);
        std::vector<Vector> parts(pass.parts(), paddedZeros(f_.x.columns));
        pass.run([&](std::size_t part, RowSpan chunk) {
            Vector features = paddedZeros(f_.x.columns);
            for (const Row row : chunk) {
                f_.poll();
                for (std::size_t j = 0; j <= f_.x.columns; ++j)
                    features[j] = -basis.centres[j] * basis.scales[j];
                forEachCell(f_.x, row, [&](std::size_t j, double cell) { features[j] += cell * basis.scales[j]; });
                const double leverage = curvatures[row] / rows * inverse.squaredLength(features);
                addScaled(parts[part], leverage * std::tanh(at.margins[row] / 2) / 2, features);
            }
        });
        for (const Vector& part : parts)
            addScaled(at.gradient, 1 / rows, part);
        return inverse;
    }

    const Objective& f_;
    ColumnList columns_;
    std::optional<InverseHessian> inverse_;
    SecantMemory memory_{20};
};

} // namespace

std::unique_ptr<Solver> makeFirth(const Objective& f) {
    return std::make_unique<Firth>(f);
}

} // namespace cutpoint
