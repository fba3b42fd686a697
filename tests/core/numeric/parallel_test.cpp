#include "core/base/problem.h"
#include "core/numeric/parallel.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

#include <atomic>

namespace cutpoint::test {

class ParallelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anInnerLoopIsWholeEvenIfTheOuterOneFails() {
        constexpr int steps = 50;
        std::atomic<int> done = 0;
        const auto innerLoopOrFailure = [&](std::size_t index) {
            if (index == 1)
                throw InputError("a sibling failed");
            parallelFor(steps, [&](std::size_t) {
                QThread::msleep(1);
                ++done;
            });
        };
        for (int attempt = 0; attempt < 10; ++attempt) {
            VERIFY_REFUSED(parallelFor(2, innerLoopOrFailure), "sibling");
            QCOMPARE(done % steps, 0);
        }
    }
};

CUTPOINT_SUITE(ParallelTest)

} // namespace cutpoint::test

#include "parallel_test.moc"
