#include "core/optimise/learning_rate.h"
#include "core/optimise/stochastic.h"
#include "core/optimise/stopping.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

/// 1 + (1 − x)² + 100·(y − x²)², which is not convex and is lowest at (1, 1).
class Rosenbrock : public Differentiable {
public:
    explicit Rosenbrock(double lasso) : Differentiable(Vector::Constant(2, lasso), Vector::Zero(2), [] {}) {}

    void measure(Iterate& at) const override { evaluate(at); }
    void evaluate(Iterate& at) const override {
        const double x = at.position[0];
        const double height = at.position[1] - x * x;
        at.value = at.objective = 1 + (1 - x) * (1 - x) + 100 * height * height + penalty(at.position);
        at.gradient = Vector{{2 * (x - 1) - 400 * x * height, 200 * height}};
    }
};

Vector minimumOf(const Differentiable& f, Solver& solver) {
    Iterate at{.position = Vector{{-1.2, 1}}};
    f.evaluate(at);
    double last = at.value;
    bool rose = false;
    const Termination termination =
        minimise(solver, *smallGradient(f, solver, 1e-6), {.epochs = 5000, .tolerance = 1e-6}, at.value, at,
                 [&](int) { rose |= at.value > std::exchange(last, at.value); });
    return termination == Termination::Converged && !rose ? at.position : Vector::Constant(2, HUGE_VAL);
}

/// One float weight under a gradient that follows a script.
class ScriptedSteps : public BatchSteps {
public:
    static double gradientAt(int step) { return std::sin(step) + 0.3; }

    void startEpoch(const Vector& position) override { state_.startEpoch(position); }
    void step(RowSpan, std::size_t, const Update& update) override {
        const std::vector gradient(16, static_cast<float>(gradientAt(++steps_)));
        applyUpdate(update, state_, 0, 16, gradient.data());
    }
    Iterate endEpoch(const Update&) override { return {.position = state_.position.cast<double>()}; }

private:
    UpdateState<float> state_{Vector::Zero(16), Vector::Zero(16)};
    int steps_ = 0;
};

} // namespace

class OptimiseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exactSolversFollowACurvedValleyWithoutRising() {
        const Rosenbrock f(0);
        QVERIFY(minimumOf(f, *makeLbfgs(f, 10)).isApprox(Vector::Ones(2), 1e-4));
        QVERIFY(minimumOf(f, *makeGradientDescent(f, {}, 1e-3)).isApprox(Vector::Ones(2), 1e-4));
    }

    void aStrongLassoLeavesExactZeros() {
        const Rosenbrock f(3);
        QVERIFY(minimumOf(f, *makeLbfgs(f, 10)).isZero(0));
    }

    /// Algorithm 1 of Kingma and Ba, 2015. RMSprop is the same with no momentum.
    void adamAndRmspropFollowThePublishedRule() {
        for (const auto& [kind, beta1, beta2] :
             {std::tuple(SolverKind::Adam, 0.9, 0.999), std::tuple(SolverKind::Rmsprop, 0.0, 0.9)}) {
            const SolverSettings settings{.kind = kind, .learningRate = 0.1, .batchSize = 1, .tolerance = 0};
            Iterate at{.position = Vector::Zero(16)};
            makeStochastic(std::make_unique<ScriptedSteps>(), Rows(30), settings, 0.1, Random(1))->advance(at);
            double weight = 0, mean = 0, square = 0;
            for (int t = 1; t <= 30; ++t) {
                const double gradient = ScriptedSteps::gradientAt(t);
                mean = beta1 * mean + (1 - beta1) * gradient;
                square = beta2 * square + (1 - beta2) * gradient * gradient;
                weight -= 0.1 * mean / (1 - std::pow(beta1, t)) / (std::sqrt(square / (1 - std::pow(beta2, t))) + 1e-8);
            }
            COMPARE_NEAR(at.position[0], weight, 1e-5);
        }
    }

    void onlyAnUntypedRateIsHalvedOnAPlateau() {
        LearningRate adaptive({}, 1, 3);
        LearningRate typed({.learningRate = 1}, 1, 3);
        std::vector<double> rates;
        for (const double objective : {5, 4, 6, 5, 3, 4, 4, 4, 2}) {
            adaptive.endEpoch(objective);
            typed.endEpoch(objective);
            rates.push_back(adaptive.current());
        }
        QCOMPARE(rates, (std::vector<double>{1, 1, 1, 1, 1, 1, 1, 0.5, 0.5}));
        QCOMPARE(typed.current(), 1.0);
    }
};

CUTPOINT_SUITE(OptimiseTest)

} // namespace cutpoint::test

#include "optimise_test.moc"
