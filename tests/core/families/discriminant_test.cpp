#include "core/base/random.h"
#include "core/families/discriminant/discriminant.h"
#include "tests/core/families/wavy_rows.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {

class DiscriminantTest : public QObject {
    Q_OBJECT

    static double shrinkageOf(const Fit& fitted) {
        return static_cast<const Discriminant&>(*fitted.model).normals().shrinkage;
    }

private Q_SLOTS:
    // From SciPy's multivariate normal densities, with NumPy's unbiased covariances.
    void probabilitiesFollowFromTheDensities_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QJsonValue>("shrinkage");
        QTest::addColumn<QList<double>>("expected");
        QTest::newRow("lda") << "lda" << QJsonValue() << QList{0.19178778, 0.53510708, 0.27310514};
        QTest::newRow("qda") << "qda" << QJsonValue() << QList{0.26266886, 0.51487787, 0.22245327};
        QTest::newRow("shrunk") << "qda" << QJsonValue(0.3) << QList{0.27435198, 0.45511903, 0.27052899};
    }

    void probabilitiesFollowFromTheDensities() {
        QFETCH(QString, kind);
        QFETCH(QJsonValue, shrinkage);
        QFETCH(QList<double>, expected);
        const LabelledRows rows = wavyRows(300, 3);
        const Fit fitted = fitWith(rows, {{"model.kind", kind}, {"model.shrinkage", shrinkage}});
        const ScoreMatrix scores = scoresOn(fitted, rows);
        for (int id = 0; id < 3; ++id)
            COMPARE_NEAR(shownScore(fitted.scale, scores.columns[id][2]), expected[id], 1e-5);
        QCOMPARE(scoresOn(reloaded(fitted), rows), scores);
    }

    void theOrderOfManyTermsChangesNoScore() {
        Random random(3);
        std::vector<Column> columns;
        std::vector<double> values(400);
        for (int column = 0; column < 70; ++column) {
            std::ranges::transform(values, values.begin(), [&](double before) { return random.normal(before / 2); });
            columns.push_back(numberColumn(QString::number(column), values));
        }
        const ClassIds classes = wavyRows(400, 2).classes;
        const auto scores = [&] {
            const LabelledRows rows = rowsWith(columns, classes);
            return scoresOn(fitWith(rows, {{"model.kind", "qda"}}), rows).binary();
        };
        const Scores forwards = scores();
        std::ranges::reverse(columns);
        const Scores backwards = scores();
        for (std::size_t row = 0; row < forwards.size(); ++row)
            COMPARE_NEAR(backwards[row], forwards[row], 1e-3);
    }

    void onlyASingularCovarianceIsShrunk() {
        const LabelledRows rows =
            rowsWith({numberColumn("a", {3.1, 3.1, 3.1, 1, 5, 9}), numberColumn("b", {1, 4, 2, 8, 5, 7})},
                     {{0, 0, 0, 1, 1, 1}, 2});
        QCOMPARE(shrinkageOf(fitWith(rows, {{"model.kind", "lda"}})), 0);
        QCOMPARE(shrinkageOf(fitWith(rows, {{"model.kind", "qda"}})), 0.5);
        QVERIFY(refusalOf(rows, {{"model.kind", "qda"}, {"model.shrinkage", 0}}).contains("singular"));
    }

    void classesOfOneRowOrNoneAreScored() {
        const LabelledRows rows = rowsWith({numberColumn("a", {1, 2, 4, 30})}, {{1, 1, 1, 2}, 3});
        for (const char* kind : {"lda", "qda"}) {
            const ScoreMatrix scores = scoresOn(fitWith(rows, {{"model.kind", kind}}), rows);
            QVERIFY(scores.columns[1][0] > 0 && scores.columns[2][3] > 0);
            QVERIFY(std::ranges::all_of(scores.columns[0], [](double s) { return s < -100 && std::isfinite(s); }));
        }
    }

    void damageIsRefused() {
        const Fit fitted = fitWith(wavyRows(40, 2), {{"model.kind", "qda"}});
        const QJsonArray round{1, 0, 1};
        QCOMPARE(damageWith(fitted, "covariances", QJsonArray{round, round}), QString());
        QCOMPARE(damageWith(fitted, "covariances", QJsonArray{QJsonValue(round)}), "covariances");
        QCOMPARE(damageWith(fitted, "covariances", QJsonArray{round, QJsonArray{1, 2, 1}}), "covariances");
        QCOMPARE(damageWith(fitted, "means", QJsonArray{round, round}), "means");
        QCOMPARE(damageWith(fitted, "priors", QJsonArray{1}), "priors");
    }
};

CUTPOINT_SUITE(DiscriminantTest)

} // namespace cutpoint::test

#include "discriminant_test.moc"
