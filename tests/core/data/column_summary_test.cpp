#include "core/base/index_range.h"
#include "core/base/random.h"
#include "core/data/column_summary.h"
#include "core/data/number_summary.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class ColumnSummaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyStorageGivesTheSameNumbers() {
        Random random(3);
        for (std::uint32_t trial = 0; trial < 200; ++trial) {
            std::vector<std::uint8_t> bytes(3 + random.below(20));
            for (std::uint8_t& byte : bytes)
                byte = random.below(2) * random.below(256);
            std::vector<double> values(bytes.begin(), bytes.end());
            const bool signs = trial % 2 == 0;
            for (double& value : values)
                value *= signs && random.below(2) ? -1 : 1;
            const Column dense = numberColumn("x", values);
            const Column other = signs ? sparseColumn("x", values) : pixelColumns(bytes, 1).front();
            const Rows rows = indexRange(values.size() - 1);
            const auto summaries = summariseNumbers(std::vector{&dense, &other}, rows, Job());

            values.pop_back();
            std::ranges::sort(values);
            for (const NumberSummary& summary : summaries) {
                QCOMPARE(summary.median, (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2);
                QCOMPARE(summary.low, values.front());
                QCOMPARE(summary.high, values.back());
            }
            COMPARE_NEAR(summaries[1].mean, summaries[0].mean, 1e-10);
            COMPARE_NEAR(summaries[1].deviation, summaries[0].deviation, 1e-10);
        }
    }

    void aLongColumnIsSummarisedLikeAShortOne() {
        Random random(5);
        const std::vector<std::function<double(std::size_t)>> shapes{
            [&](std::size_t) { return 1e9 + random.normal(); },
            [&](std::size_t) { return random.below(2); },
            [&](std::size_t) { return random.below(7); },
            [&](std::size_t) { return random.below(3) == 0 ? NAN : std::exp(3 * random.normal()); },
            [&](std::size_t) { return random.below(1000) == 0 ? random.normal() : NAN; },
            [&](std::size_t) { return 1e200 * random.normal(); },
            [&](std::size_t) { return 1e-200 * random.normal(); },
            [](std::size_t) { return 7; },
            [](std::size_t row) { return row / 20'480; },
            [&](std::size_t row) { return row % 10 == 0 ? 100 + random.normal() : random.normal(); }};
        for (const auto& shape : shapes) {
            for (const std::size_t count : {40'960, 40'963}) {
                std::vector<double> values(count);
                for (std::size_t row = 0; row < count; ++row)
                    values[row] = shape(row);
                Rows rows = indexRange(count);
                std::erase_if(rows, [&](Row row) { return count % 2 == 1 && row % 5 == 1; });
                const Column column = numberColumn("x", values);
                const NumberSummary found = summariseRows(column, rows);
                Buffer<double> chosen = column.values(rows);
                const NumberSummary wanted = summariseNumbers(chosen);
                QCOMPARE(found.count, wanted.count);
                QVERIFY(found.low == wanted.low && found.median == wanted.median && found.high == wanted.high);
                QVERIFY(std::abs(found.mean - wanted.mean) <= 1e-12 * (std::abs(wanted.mean) + wanted.deviation));
                QVERIFY(std::abs(found.deviation - wanted.deviation) <= 1e-11 * wanted.deviation);
            }
        }
    }

    void hugeValuesDoNotOverflow() {
        std::vector<double> values{1e300, 3e300, NAN};
        const NumberSummary summary = summariseNumbers(values);
        QCOMPARE(summary.count, 2);
        QCOMPARE(summary.mean, 2e300);
        QCOMPARE(summary.deviation, 1e300);
    }

    void countsMissingCellsAndFillsAHistogram() {
        const ColumnSummary numbers = summarise(sparseColumn("x", {0, 0, NAN, 1, 4}), 5, 2);
        QCOMPARE(numbers.missing, 1);
        QCOMPARE(numbers.range->second, 4);
        QCOMPARE(numbers.histogram, (std::vector<std::size_t>{3, 1}));
        const ColumnSummary levels = summarise(categoryColumn("c", {"b", "", "a", "b"}), 4);
        QCOMPARE(levels.missing, 1);
        QCOMPARE(levels.histogram, (std::vector<std::size_t>{1, 2}));
    }
};

CUTPOINT_SUITE(ColumnSummaryTest)

} // namespace cutpoint::test

#include "column_summary_test.moc"
