#pragma once

#include "tests/support/window_driver.h"

namespace cutpoint::bench {

using test::WindowDriver;

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline void settle(WindowDriver& user) {
    if (!user.settle(600'000) || user.document.problem())
        qFatal("the window did not settle: %s", qPrintable(user.messages()));
}

/// From doing something until every panel has been painted with its result.
inline double medianMilliseconds(WindowDriver& user, int count, const std::function<void(int)>& act) {
    std::vector<double> times;
    for (int step = 0; step < count; ++step) {
        const Stopwatch clock;
        act(step);
        settle(user);
        times.push_back(1000 * clock.seconds());
    }
    return median(times);
}

inline double sliderStep(WindowDriver& user) {
    settle(user);
    // The first step among many classes sorts their scores, off the UI thread.
    WindowDriver::dragTo(user.slider(), user.onSlider(0.14));
    test::waitFor([&] { return user.document.cursor().decision == user.document.experiment().decision; });
    settle(user);
    return medianMilliseconds(
        user, 60, [&](int step) { WindowDriver::dragTo(user.slider(), user.onSlider(0.15 + 0.01 * step)); });
}

/// The longest that the event loop was kept from a 1 ms timer.
inline double longestStall(WindowDriver& user, const std::function<void()>& act) {
    double longest = 0;
    Stopwatch sinceTick;
    const auto tick = [&] { longest = std::max(longest, std::exchange(sinceTick, {}).seconds()); };
    QTimer timer;
    timer.setTimerType(Qt::PreciseTimer);
    QObject::connect(&timer, &QTimer::timeout, &timer, tick);
    timer.start(1);
    act();
    settle(user);
    tick();
    return 1000 * longest;
}

} // namespace cutpoint::bench
