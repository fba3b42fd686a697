#pragma once

#include "tests/support/window_driver.h"

namespace cutpoint::bench {

using test::WindowDriver;

inline void settle(WindowDriver& user) {
    if (!user.settle(600'000) || user.document.problem())
        qFatal("the window did not settle: %s", qPrintable(user.messages()));
}

} // namespace cutpoint::bench
