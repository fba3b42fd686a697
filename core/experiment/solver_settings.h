#pragma once

#include <QString>

#include <map>
#include <optional>

namespace cutpoint {

enum class ClassWeight { None, Balanced };

enum class SolverKind { Auto, Gd, Sgd, Minibatch, Rmsprop, Adam, Saga, Lbfgs, Newton, Cd };
enum class Schedule { Auto, Constant, Decaying };

/// Stands for the intercept among the names of terms.
inline constexpr QLatin1String interceptTerm("(intercept)");

struct SolverSettings {
    SolverKind kind = SolverKind::Auto;
    std::optional<double> learningRate;
    Schedule schedule = Schedule::Auto;
    std::optional<int> epochs;
    int batchSize = 128;
    std::optional<double> tolerance;
    std::map<QString, double> start; ///< the first weights of a linear model, by term; the others start at zero
    bool operator==(const SolverSettings&) const = default;
};

} // namespace cutpoint
