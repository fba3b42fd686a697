#include "core/families/list.h"
#include "core/pipeline/training.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

namespace cutpoint::test {

class BayesTest : public QObject {
    Q_OBJECT

    static ScoreMatrix scoresOf(const std::vector<Column>& columns, const ClassIds& classes) {
        const TablePtr table = tableOf(classes.size(), columns);
        QStringList names;
        for (const Column& column : columns)
            names << column.name;
        return score(fit({table, table->allRows(), classes}, names, {.model = {"bayes"}}, Job()), *table,
                     table->allRows(), Job());
    }

    static std::vector<Column> mixed() {
        return {numberColumn("a", {1, 2, 3, 5, 4, 7, 6, 9, 2.5, 8}),
                categoryColumn("k", {"p", "q", "p", "r", "q", "q", "r", "r", "p", "q"})};
    }

    static double probability(double logOdds) { return shownScore(ScoreScale::LogOdds, logOdds); }

private Q_SLOTS:
    // The values are those of scikit-learn's GaussianNB times its CategoricalNB.
    void twoClassesAgreeWithScikitLearn() {
        const Scores scores = scoresOf(mixed(), {{0, 0, 0, 0, 1, 1, 1, 1, 1, 0}, 2}).binary();
        COMPARE_NEAR(probability(scores[0]), 0.1393097, 1e-6);
        COMPARE_NEAR(probability(scores[3]), 0.63724758, 1e-6);
        COMPARE_NEAR(probability(scores[7]), 0.83666328, 1e-6);
    }

    void threeClassesAgreeWithScikitLearn() {
        const ScoreMatrix scores = scoresOf(mixed(), {{0, 0, 1, 1, 2, 2, 2, 1, 0, 2}, 3});
        const std::array first{0.93331544, 0.06601229, 0.00067227};
        const std::array fourth{1.8e-06, 0.51766132, 0.48233688};
        for (int id = 0; id < 3; ++id) {
            COMPARE_NEAR(probability(scores.columns[id][0]), first[id], 1e-6);
            COMPARE_NEAR(probability(scores.columns[id][3]), fourth[id], 1e-6);
        }
    }

    void aColumnThatIsConstantInOneClassGivesFiniteScores() {
        const Scores scores = scoresOf({numberColumn("a", {3, 3, 3, 1, 5, 9})}, {{0, 0, 0, 1, 1, 1}, 2}).binary();
        QVERIFY(std::ranges::all_of(scores, [](double score) { return std::isfinite(score); }));
        QVERIFY(scores[0] < 0 && scores[3] > 0 && scores[4] > 0);
    }
};

CUTPOINT_SUITE(BayesTest)

} // namespace cutpoint::test

#include "bayes_test.moc"
