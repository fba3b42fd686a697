#pragma once

#include <functional>

namespace cutpoint {

/// Called from any thread every few milliseconds of long work. It throws to end the work.
using Poll = std::function<void()>;

} // namespace cutpoint
