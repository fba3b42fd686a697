#include "core/base/problem.h"
#include "core/numeric/parallel.h"
#include "tests/support/suite.h"

#include <QDeadlineTimer>
#include <QTest>
#include <QThread>

#include <algorithm>
#include <atomic>
#include <vector>

namespace cutpoint::test {

class ParallelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyIndexIsVisitedOnce() {
        for (const std::size_t count : {0, 1, 2, 1000}) {
            std::vector<std::atomic<int>> visits(count);
            parallelFor(count, [&](std::size_t index) { ++visits.at(index); });
            QCOMPARE(std::ranges::count(visits, 1, [](const auto& each) { return each.load(); }), std::ssize(visits));
        }
    }

    void blocksAreFixedAndCoverEverything() {
        using Blocks = std::vector<std::pair<std::size_t, std::size_t>>;
        Blocks blocks(3);
        parallelBlocks(25, 10, [&](std::size_t begin, std::size_t end) { blocks.at(begin / 10) = {begin, end}; });
        QVERIFY(blocks == Blocks({{0, 10}, {10, 20}, {20, 25}}));
    }

    void anInnerLoopIsWholeEvenIfTheOuterOneFails() {
        constexpr int steps = 50;
        std::atomic<int> done = 0;
        const auto innerLoopOrFailure = [&](std::size_t index) {
            if (index == 0) {
                parallelFor(steps, [&](std::size_t) {
                    QThread::msleep(1);
                    ++done;
                });
                return;
            }
            // A failure before the inner loop has begun would rightly skip it.
            for (const QDeadlineTimer patience(10'000); done == 0 && !patience.hasExpired();)
                QThread::yieldCurrentThread();
            throw InputError("a sibling failed");
        };
        for (int attempt = 0; attempt < 10; ++attempt) {
            done = 0;
            VERIFY_REFUSED(parallelFor(2, innerLoopOrFailure), "sibling");
            QCOMPARE(done.load(), steps);
        }
    }
};

CUTPOINT_SUITE(ParallelTest)

} // namespace cutpoint::test

#include "parallel_test.moc"
