#pragma once

namespace cutpoint {

/// Why training ended.
enum class Termination {
    Converged,   ///< the solver's own measure of the distance to the optimum is under the tolerance
    LevelledOff, ///< the objective has stopped falling, which does not prove that it is at the optimum
    EpochLimit,  ///< also a tolerance that is finer than the arithmetic can reach
    Stopped,
    Diverged,
    Separated
};

} // namespace cutpoint
