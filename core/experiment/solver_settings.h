#pragma once

#include <optional>

namespace cutpoint {

enum class ClassWeight { None, Balanced };

enum class SolverKind { Auto, Gd, Sgd, Minibatch, Rmsprop, Adam, Saga, Lbfgs, Newton, Cd };
enum class Schedule { Auto, Constant, Decaying };

struct SolverSettings {
    SolverKind kind = SolverKind::Auto;
    std::optional<double> learningRate;
    Schedule schedule = Schedule::Auto;
    std::optional<int> epochs;
    int batchSize = 128;
    std::optional<double> tolerance;
    bool operator==(const SolverSettings&) const = default;
};

} // namespace cutpoint
