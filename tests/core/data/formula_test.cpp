#include "core/data/formula.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class FormulaTest : public QObject {
    Q_OBJECT

    const TablePtr table = tableOf(3, {numberColumn("a", {2, 0, NAN}), numberColumn("b", {3, -1, 1}),
                                       numberColumn("body mass", {70, 1, 1}), numberColumn("Größe (cm)", {175, 1, 1}),
                                       numberColumn("a`b", {5, 1, 1}), numberColumn("max", {9, 1, 1}),
                                       categoryColumn("sex", {"f", "m", "f"})});

    Formula::Result evaluate(const QString& text) const { return Formula(text, *table).evaluate(Job()); }

private Q_SLOTS:
    void computes_data() {
        QTest::addColumn<double>("expected");
        const std::vector<std::pair<const char*, double>> cases{
            {"a + b * 2", 8},
            {"-a^2", -4},
            {"a * -2^2", -8},
            {"a^b^2", 512},
            {"a ** -1", 0.5},
            {"b - a - 1", 0},
            {"A × 2 − B ÷ 3", 3},
            {"(a > 1) + (b = 3) + (a <> 2)", 2},
            {"a > 5 or b >= 3 AND a ≤ 2", 1},
            {"a > 1 ? 10 : 20", 10},
            {"if(not(a < b), 1, 2)", 2},
            {"log(exp(a)) + LOG10(100) + log2(8)", 7},
            {"round(a + 0.5) + round(-a - 0.5) + round(b / 7, 2)", 0.43},
            {"mod(-b, 5) + mean(a, b, 4) + min(a, b) + sum(a, 1e1)", 19},
            {"max(max, a)", 9},
            {"body mass / (`Größe (cm)` / 100)^2", 70 / 1.75 / 1.75},
            {"[body mass] + \"Größe (cm)\" + `a``b`", 250}};
        for (const auto& [formula, expected] : cases)
            QTest::newRow(formula) << expected;
    }
    void computes() {
        QFETCH(double, expected);
        COMPARE_NEAR(evaluate(QTest::currentDataTag()).values[0], expected, 1e-12);
    }

    void aRemainderIsExactAndHasTheSignOfTheDivisor() {
        QVERIFY(evaluate("mod(a / 20, 1000)").values[0] == 0.1);
        QCOMPARE(evaluate("mod(a, -b)").values[0], -1);
        QCOMPARE(evaluate("mod(-a, a)").values[0], 0);
        QCOMPARE(evaluate("mod(b, a)").undefined, Rows{1});
    }

    void aMissingCellOrNoResultIsMissing() {
        const Formula::Result ratio = evaluate("b / a");
        QVERIFY(std::isnan(ratio.values[1]) && std::isnan(ratio.values[2]));
        QCOMPARE(ratio.undefined, Rows{1});
        QVERIFY(std::isnan(evaluate("a > 1").values[2]));
        QCOMPARE(evaluate("if(a > 0, log(a), 7)").values[1], 7);
    }

    void namesTheWordAtFault() {
        const std::vector<std::pair<QString, const char*>> cases{{"a + bdy", "no column “bdy”"},
                                                                 {"sqr(a)", "Did you mean “sqrt”"},
                                                                 {"system(\"ls\")", "no function “system”"},
                                                                 {"sex * 2", "“sex” does not hold numbers"},
                                                                 {"a b", "between “a” and “b”"},
                                                                 {"a * / b", "before “/”"},
                                                                 {"a +", "after “+”"},
                                                                 {"(a + b", "not closed"},
                                                                 {"a + b)", "closes no bracket"},
                                                                 {"a * 1,5", "decimals with a point"},
                                                                 {"sqrt(a, b)", "“sqrt” must be 1, not 2"},
                                                                 {"if(a, b)", "“if” must be 3, not 2"},
                                                                 {"sqrt a", "needs brackets"},
                                                                 {"1 < a < 3", "follows another comparison"},
                                                                 {"a % 2", "“%”"},
                                                                 {"`body", "not closed"},
                                                                 {"a ? b", "“:”"},
                                                                 {"a * 1e999", "“1e999”"},
                                                                 {"1 + 2", "no column"},
                                                                 {" ", "empty"},
                                                                 {QString("a + ").repeated(20000) + "a", "too long"}};
        for (const auto& [formula, words] : cases)
            VERIFY_REFUSED(evaluate(formula), words);
    }

    void takesANewNameOnlyWhereItsColumnStands() {
        QCOMPARE(formulaWithName("max(max,  MAX) + a", *table, table->column("max"), "top speed"),
                 "max(`top speed`,  `top speed`) + a");
        QCOMPARE(formulaWithName("body mass / 2", *table, table->column("body mass"), "kg"), "kg / 2");
    }

    void keepsItsPrecedenceInPython() {
        QCOMPARE(Formula("-a^2 + (b > 1 and a) * sqrt(b)", *table).inPython({"A", "B"}),
                 "(-(A ** 2.0)) + ((1.0 * np.logical_and((1.0 * (B > 1.0)), A)) * np.sqrt(B))");
    }
};

CUTPOINT_SUITE(FormulaTest)

} // namespace cutpoint::test

#include "formula_test.moc"
