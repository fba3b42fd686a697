#include "core/families/linear/solvers/firth.h"

#include "core/families/linear/solvers/hessian.h"
#include "core/families/linear/solvers/quadratic.h"
#include "core/families/linear/solvers/solvers.h"
#include "core/numeric/feature_sum.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace cutpoint {
namespace {

/// The combinations of some moves that each raise one held product by 1, and leave the others.
Eigen::MatrixXd dualOf(const Eigen::MatrixXd& moves, const Eigen::MatrixXd& held) {
    if (held.size() == 0)
        return {};
    const Eigen::MatrixXd products = held.transpose() * moves;
    return products.ldlt().solve(moves.transpose()).transpose();
}

/// With a normal prior of this precision on each standardised weight.
Vector ridgeOptimum(Objective ridge, double precision) {
    ridge.l2.head(ridge.x.columns).setConstant(precision / static_cast<double>(ridge.x.rows));
    ridge.penalised = true;
    Iterate at{.position = paddedZeros(ridge.x.columns)};
    ridge.evaluate(at);
    const std::unique_ptr<Solver> newton = makeNewton(ridge);
    for (int epoch = 0; epoch < 50 && ridge.residual(at) > 1e-6 && newton->advance(at);)
        ++epoch;
    return at.position;
}

/// The objective is not convex: a row of high leverage can hold a weight near zero, or on the wrong side of it. So when
/// the descent nears its end, others start from ridge fits, which such rows do not hold, and the lowest goes on.
class Firth : public Solver {
public:
    explicit Firth(const Objective& f) : f_(f) {}

    bool advance(Iterate& at) override {
        if (!descent_)
            descent_ = std::make_unique<FirthDescent>(f_, at.position);
        bool moved = descent_->step();
        if (!compared_ && (!moved || f_.residual(descent_->point()) < 1e-5)) {
            compared_ = true;
            moved = restartIsLower() || moved;
        }
        at = descent_->point();
        return moved;
    }

    bool settled() const override { return compared_; }

private:
    bool restartIsLower() {
        constexpr double slightLeverage = 0.05;
        if (descent_->maxLeverage() < slightLeverage)
            return false;
        const bool quick = f_.x.rows * f_.x.columns * f_.x.columns <= 10'000'000;
        bool lower = false;
        for (const double precision : quick ? std::vector{10.0, 1.0, 0.1} : std::vector{1.0}) {
            auto other = std::make_unique<FirthDescent>(f_, ridgeOptimum(f_, precision));
            if (!other->isRegular())
                continue;
            other->converge();
            if (other->point().value < descent_->point().value - 1e-7) {
                descent_ = std::move(other);
                lower = true;
            }
        }
        return lower;
    }

    const Objective& f_;
    std::unique_ptr<FirthDescent> descent_;
    bool compared_ = false;
};

} // namespace

FirthDescent::FirthDescent(const Objective& f, Vector start, Eigen::MatrixXd held)
    : f_(f), at_{.position = std::move(start)}, held_(std::move(held)) {
    f_.evaluate(at_);
    columns_ = workingSet(f_, at_);
    addPriorGradient(at_, addPrior(at_));
}

bool FirthDescent::step() {
    const InverseHessian guess = inverseOf(dampedCurvatures());
    const Eigen::MatrixXd across = tangentsFor(guess);
    const Vector direction = memory_.solve(at_.gradient, [&](const Vector& values) {
        Vector solution = guess.solve(values);
        if (held_.size() > 0)
            solution -= across * (held_.transpose() * solution);
        return solution;
    });
    // Near the optimum the determinant's rounding hides the fall, and the gradient must decide.
    constexpr double rounding = 1e-9;
    for (int halvings = 0; halvings < 30; ++halvings) {
        Iterate trial{.position = at_.position - std::ldexp(1, -halvings) * direction};
        f_.evaluate(trial);
        const InverseHessian inverse = addPrior(trial);
        if (!(trial.value <= at_.value + rounding) || inverse.rank() < rank_)
            continue;
        addPriorGradient(trial, inverse);
        if (trial.value < at_.value || freeResidual(trial) < freeResidual(at_)) {
            memory_.remember(at_, trial);
            at_ = std::move(trial);
            return true;
        }
    }
    return false;
}

void FirthDescent::converge() {
    const double slightFall = 1e-8 / static_cast<double>(f_.x.rows);
    double before = HUGE_VAL;
    for (int steps = 0; steps < 200 && before - at_.value > slightFall; ++steps) {
        before = at_.value;
        step();
    }
}

double FirthDescent::maxLeverage() const {
    return std::ranges::max(leverages_);
}

Eigen::MatrixXd FirthDescent::tangents() const {
    return tangentsFor(inverseOf(dampedCurvatures()));
}

Eigen::MatrixXd FirthDescent::tangentsFor(const InverseHessian& inverse) const {
    Eigen::MatrixXd across(held_.rows(), held_.cols());
    for (Eigen::Index k = 0; k < held_.cols(); ++k)
        across.col(k) = inverse.solve(held_.col(k));
    return dualOf(across, held_);
}

InverseHessian FirthDescent::inverseOf(const RowValues& curvatures) const {
    return {momentsOf(f_.x, meanWeights(curvatures), columns_, f_.basis.centres, f_.basis.scales, f_.poll), columns_,
            f_.x.columns, f_.poll};
}

/// A row of high leverage holds the weights even where its own loss is flat, and a step that ignored that would
/// overshoot by far. The last few steps supply the rest of the prior's curvature.
RowValues FirthDescent::dampedCurvatures() const {
    RowValues curvatures = f_.curvatures(at_);
    for (std::size_t row = 0; row < f_.x.rows; ++row)
        curvatures[row] += 0.15 * leverages_[row] / (2 + std::abs(at_.margins[row]));
    return curvatures;
}

/// Each row as a column, in the basis.
Eigen::MatrixXd FirthDescent::featuresOf(RowSpan rows) const {
    Eigen::MatrixXd cells = Eigen::MatrixXd::Zero(f_.basis.scales.size(), rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        forEachCell(f_.x, rows[i], [&](std::size_t j, double cell) { cells(j, i) = cell; });
    return f_.basis.scales.asDiagonal() * (cells.colwise() - f_.basis.centres);
}

/// Adds Jeffreys' prior to the value, and returns the inverse of the information.
InverseHessian FirthDescent::addPrior(Iterate& at) const {
    InverseHessian inverse = inverseOf(f_.curvatures(at));
    at.value -= inverse.logDeterminant() / static_cast<double>(2 * f_.x.rows);
    return inverse;
}

/// The leverages that this needs are most of the cost of an epoch.
void FirthDescent::addPriorGradient(Iterate& at, const InverseHessian& inverse) {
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
            const Vector slopes = leverages * (Eigen::ArrayXd::Map(&at.margins[block[0]], block.size()) / 2).tanh() / 2;
            sum.add(part, block, slopes.data());
        }
    });
    at.gradient += sum.times(1 / rows, f_.basis);
}

/// The gradient's largest component, among the moves that are allowed.
double FirthDescent::freeResidual(const Iterate& at) const {
    if (held_.size() == 0)
        return f_.residual(at);
    return (at.gradient - dualOf(held_, held_) * (held_.transpose() * at.gradient)).lpNorm<Eigen::Infinity>();
}

std::unique_ptr<Solver> makeFirth(const Objective& f) {
    return std::make_unique<Firth>(f);
}

} // namespace cutpoint
