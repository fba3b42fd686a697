#pragma once

#include "core/families/linear/solvers/fit_linear.h"
#include "tests/core/numeric/matrices.h"

#include <random>

namespace cutpoint::test {

constexpr SolverKind allSolvers[] = {SolverKind::Gd,      SolverKind::Sgd,    SolverKind::Minibatch,
                                     SolverKind::Rmsprop, SolverKind::Adam,   SolverKind::Saga,
                                     SolverKind::Lbfgs,   SolverKind::Newton, SolverKind::Cd};

struct Problem {
    DesignMatrix x;
    BinaryLabels y;

    LinearFit fit(const LinearSettings& model = {}, const SolverSettings& solver = {},
                  const LinearHooks& hooks = {}) const {
        return fitLinear(x, y, model, solver, Random(1), Job(), hooks);
    }
};

/// 300 rows by 5 columns from the MINSTD generator, which is as easily written in Python for the reference values.
inline Problem referenceProblem(Storage storage = Storage::Floats) {
    std::minstd_rand next;
    Cells cells(300, std::vector<double>(5));
    BinaryLabels y;
    for (auto& row : cells) {
        for (double& cell : row)
            cell = std::max(static_cast<int>(next() % 16) - 5, 0);
        y.push_back(2 * row[0] - row[1] + row[2] / 2 + static_cast<double>(next() % 24) > 22);
    }
    Problem problem{matrixOf(cells, storage), y};
    problem.x.offsets.assign(5, 3);
    problem.x.scales = {0.25, 0.5, 0.25, 0.1, 0.3};
    return problem;
}

/// Classes that overlap, and follow the first two columns.
inline Problem noisyProblem(const Cells& cells, Storage storage = Storage::Floats, double bias = 0) {
    Random random(7);
    BinaryLabels y;
    for (const auto& row : cells)
        y.push_back(random.normal(bias, 4) + row[0] - row[1] > 0);
    return {matrixOf(cells, storage), y};
}

} // namespace cutpoint::test
