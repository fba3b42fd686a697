#pragma once

namespace cutpoint {

/// Why training ended. `EpochLimit` also covers a tolerance that is finer than the arithmetic can reach.
enum class Termination { Converged, EpochLimit, Stopped, Diverged, Separated };

} // namespace cutpoint
