#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/inverse_hessian.h"
#include "core/families/linear/solvers/quadratic.h"
#include "core/families/linear/solvers/solvers.h"
#include "core/numeric/feature_sum.h"
#include "core/optimise/secant_memory.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Minimises the mean loss less log|information| / 2n (Firth, 1993), which is finite even for separated classes.
/// The value and gradient of each point that it leaves include that term.
class Firth : public Solver {
public:
    explicit Firth(const Objective& f) : f_(f) {}

    bool advance(Iterate& at) override {
        if (leverages_.empty()) {
            columns_ = workingSet(f_, at);
            addPriorGradient(at, addPrior(at));
        }
        const InverseHessian guess = inverseOf(dampedCurvatures(at));
        const Vector direction = memory_.solve(at.gradient, [&](const Vector& values) { return guess.solve(values); });
        // Near the optimum the determinant's rounding hides the fall, and the gradient must decide.
        constexpr double rounding = 1e-9;
        for (int halvings = 0; halvings < 30; ++halvings) {
            Iterate trial{.position = at.position - std::ldexp(1, -halvings) * direction};
            f_.evaluate(trial);
            const InverseHessian inverse = addPrior(trial);
            if (!(trial.value <= at.value + rounding) || inverse.rank() < rank_)
                continue;
            addPriorGradient(trial, inverse);
            if (trial.value < at.value || f_.residual(trial) < f_.residual(at)) {
                memory_.remember(at, trial);
                at = std::move(trial);
                return true;
            }
        }
        return false;
    }

private:
    InverseHessian inverseOf(const RowValues& curvatures) const {
        return {momentsOf(f_.x, meanWeights(curvatures), columns_, f_.basis.centres, f_.basis.scales, f_.poll),
                columns_, f_.x.columns, f_.poll};
    }

    /// A row of high leverage holds the weights even where its own loss is flat, and a step that ignored that would
    /// overshoot by far. The last few steps supply the rest of the prior's curvature.
    RowValues dampedCurvatures(const Iterate& at) const {
        RowValues curvatures = f_.curvatures(at);
        for (std::size_t row = 0; row < f_.x.rows; ++row)
            curvatures[row] += 0.15 * leverages_[row] / (2 + std::abs(at.margins[row]));
        return curvatures;
    }

    /// Each row as a column, in the basis.
    Eigen::MatrixXd featuresOf(RowSpan rows) const {
        Eigen::MatrixXd cells = Eigen::MatrixXd::Zero(f_.basis.scales.size(), rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
            forEachCell(f_.x, rows[i], [&](std::size_t j, double cell) { cells(j, i) = cell; });
        return f_.basis.scales.asDiagonal() * (cells.colwise() - f_.basis.centres);
    }

    /// Adds Jeffreys' prior to the value, and returns the inverse of the information.
    InverseHessian addPrior(Iterate& at) const {
        InverseHessian inverse = inverseOf(f_.curvatures(at));
        at.value -= inverse.logDeterminant() / static_cast<double>(2 * f_.x.rows);
        return inverse;
    }

    /// The leverages that this needs are most of the cost of an epoch.
    void addPriorGradient(Iterate& at, const InverseHessian& inverse) {
        constexpr std::size_t blockRows = 32;
        const auto rows = static_cast<double>(f_.x.rows);
        rank_ = inverse.rank();
        leverages_ = f_.curvatures(at);
        const RowPass pass(f_.x, f_.poll);
        FeatureSum sum(f_.x, pass);
        pass.run([&](std::size_t part, RowSpan chunk) {
            for (std::size_t first = 0; first < chunk.size(); first += blockRows) {
                f_.poll();
                const RowSpan block = chunk.subspan(first, std::min(blockRows, chunk.size() - first));
                auto leverages = Eigen::ArrayXd::Map(&leverages_[block[0]], block.size());
                leverages *= inverse.squaredLengths(featuresOf(block)).array() / rows;
                const Vector slopes =
                    leverages * (Eigen::ArrayXd::Map(&at.margins[block[0]], block.size()) / 2).tanh() / 2;
                sum.add(part, block, slopes.data());
            }
        });
        at.gradient += sum.times(1 / rows, f_.basis);
    }

    const Objective& f_;
    ColumnList columns_;
    RowValues leverages_;
    std::size_t rank_ = 0;
    SecantMemory memory_{100};
};

} // namespace

std::unique_ptr<Solver> makeFirth(const Objective& f) {
    return std::make_unique<Firth>(f);
}

} // namespace cutpoint
