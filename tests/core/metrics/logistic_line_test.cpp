#include "core/base/random.h"
#include "core/metrics/logistic_line.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class LogisticLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLineSolvesTheLikelihoodEquations() {
        for (const std::size_t rows : {203, 150'003}) {
            Random random(3);
            std::vector<double> x(rows);
            BinaryLabels y(rows);
            for (std::size_t row = 0; row < rows; ++row) {
                x[row] = 50 + 10 * random.normal();
                y[row] = random.normal(-1, 2) + (x[row] - 50) / 10 > 0;
            }
            const LogisticLine line = fitLogisticLine(x, y, [] {}).value();
            double residuals = 0;
            double residualsByX = 0;
            double information = 0;
            double spread = 0;
            for (std::size_t row = 0; row < rows; ++row) {
                const double distance = x[row] - line.centre;
                const double p = 1 / (1 + std::exp(-line.level - line.slope * distance));
                residuals += p - y[row];
                residualsByX += (p - y[row]) * distance;
                information += p * (1 - p);
                spread += p * (1 - p) * distance * distance;
            }
            // Each sum over its root information is the distance from the optimum, in standard errors.
            const double tolerance = rows < 1000 ? 1e-9 : 1e-3;
            COMPARE_NEAR(residuals / std::sqrt(information), 0, tolerance);
            COMPARE_NEAR(residualsByX / std::sqrt(spread), 0, tolerance);
            COMPARE_NEAR(line.spread / spread, 1, tolerance);
        }
    }

    void valuesWhoseCubesOverflowHaveNoLine() {
        std::vector<double> x{1, 2, 3, 4, 9};
        const BinaryLabels y{0, 1, 0, 1, 1};
        QVERIFY(fitLogisticLine(x, y, [] {}));
        for (double& value : x)
            value *= 1e120;
        QVERIFY(!fitLogisticLine(x, y, [] {}));
    }
};

CUTPOINT_SUITE(LogisticLineTest)

} // namespace cutpoint::test

#include "logistic_line_test.moc"
