#pragma once

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QTest>
#include <QTimer>

#include <functional>
#include <stdexcept>

// Tests wait with these and never with Qt's QTRY macros, whose five seconds are too few on a busy machine.

namespace cutpoint::test {

constexpr int patience = 120'000; ///< milliseconds

/// Returns as soon as the condition holds, unlike QTest::qWaitFor, which sleeps between looks.
inline bool waitFor(const std::function<bool()>& condition, int milliseconds = patience) {
    QTimer tick;
    tick.start(2);
    const QDeadlineTimer deadline(milliseconds);
    while (!condition() && !deadline.hasExpired()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    return condition();
}

inline void waitUntil(const std::function<bool()>& condition, const QString& what) {
    if (!waitFor(condition))
        throw std::runtime_error("gave up waiting for " + what.toStdString());
}

} // namespace cutpoint::test

#define VERIFY_SOON(...) QVERIFY2(cutpoint::test::waitFor([&] { return static_cast<bool>(__VA_ARGS__); }), #__VA_ARGS__)

#define COMPARE_SOON(actual, expected)                                                                                 \
    do {                                                                                                               \
        cutpoint::test::waitFor([&] { return (actual) == (expected); });                                               \
        QCOMPARE(actual, expected);                                                                                    \
    } while (false)
