#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

namespace cutpoint::test {

class PitfallsTest : public QObject {
    Q_OBJECT

    /// A number in the report, from scikit-learn, statsmodels or pROC.
    struct Expected {
        QString path;
        double value = 0;
        double within = 2e-4;
    };

    static Experiment on(const QString& file, const Settings& settings = {}) {
        return with({{.data = {.file = input(file)}, .label = {"ill"}, .validation = {.kind = ValidationKind::None}}},
                    settings);
    }

    static Experiment scoresIn(const QString& file, const Settings& settings = {}) {
        return with(on(file, {{"model.kind", "scores"}, {"model.column", "score"}}), settings);
    }

    static void check(const Experiment& experiment, const std::vector<Expected>& numbers, const QString& warning = {}) {
        const QJsonObject json = reportOf(experiment);
        for (const auto& [path, value, within] : numbers)
            COMPARE_NEAR(valueAt(json, path).toDouble(NAN), value, within);
        QStringList codes{QString()};
        for (const QJsonValueRef& entry : json["warnings"].toArray())
            codes << valueAt(entry, "code").toString();
        QVERIFY2(codes.contains(warning), qPrintable(warning));
    }

    static std::vector<Expected> cleanFit() {
        return {{"rows/train", 60},
                {"fit/objective", 0.316945816, 2e-6},
                {"fit/intercept", -15.2972113, 0.03},
                {"fit/coefficients/dose", 1.86147646, 0.004},
                {"train/roc_auc", 0.929142857}};
    }

private Q_SLOTS:
    void tiedScoresMoveTogether() {
        check(scoresIn("ties.csv"), {{"train/tp", 4},
                                     {"train/fp", 3},
                                     {"train/roc_auc", 0.64},
                                     {"train/average_precision", 0.573015873},
                                     {"train/intervals/roc_auc/0", 0.272278162},
                                     {"train/intervals/recall/1", 0.963775891}});
        check(scoresIn("tiny.csv"), {{"train/roc_auc", 1}});
    }

    void curvesBelongToTheChosenClass() {
        check(scoresIn("ties.csv", {{"label.positive", 0}}),
              {{"train/roc_auc", 0.36}, {"train/average_precision", 0.46031746}});
    }

    void constantScoresHaveNoPrecision() {
        check(scoresIn("constant.csv"), {{"train/roc_auc", 0.5}, {"train/average_precision", 0.02}});
        QVERIFY(valueAt(reportOf(scoresIn("constant.csv")), "train/precision").isNull());
    }

    void scoresBeyondOneInATestFileAreNoProbabilities() {
        const QString test = scratchFile("margins.csv", "score,ill\n-2,0\n3,1\n");
        QVERIFY(valueAt(reportOf(scoresIn("ties.csv", {{"validation.data.file", test}})), "test/brier").isNull());
    }

    void heldOutScoresDoNotMoveTheThreshold() {
        const QString test = scratchFile("above.csv", "score,ill\n0.1,0\n1.2,1\n");
        check(scoresIn("ties.csv", {{"validation.data.file", test}}), {{"threshold", 0.5}, {"test/accuracy", 1}});
        const QString file =
            scratchFile("last.csv", "score,ill\n" + QByteArray("0.1,0\n0.7,1\n").repeated(9) + "9,1\n");
        check(
            scoresIn("ties.csv", {{"data.file", file}, {"validation.kind", "holdout"}, {"validation.shuffle", false}}),
            {{"threshold", 0.5}});
    }

    void anUnreachableTargetKeepsTheDefault() {
        check(scoresIn("ties.csv", {{"threshold.rule", "min-precision"}, {"threshold.target", 0.95}}),
              {{"threshold", 0.5}}, "target-unreachable");
    }

    void probabilitiesThatRoundToOneKeepTheirOrder() {
        check(on("clean.csv", {{"validation.data.file", input("far.csv")}}), {{"test/roc_auc", 1, 0}});
    }

    void untidyTablesGiveTheCleanFit() {
        check(on("spellings.csv"), cleanFit());
        check(on("unlabelled.csv"), cleanFit(), "missing-label");
        check(on("ids.csv"), cleanFit(), "identifier-column");
        check(on("redundant.csv"), cleanFit(), "redundant-column");
        check(on("redundant.csv"), cleanFit(), "constant-column");
        check(on("offset.csv"), {{"fit/objective", 0.316945816, 2e-6}, {"fit/coefficients/age", 0.107338112}});
    }

    void unusableLabelsAreRefused() {
        QCOMPARE(reportOf(on("three.csv"))["classes"].toArray().size(), 3);
        VERIFY_REFUSED(reportOf(on("one.csv")), "one class");
        VERIFY_REFUSED(reportOf(on("rare.csv", {{"validation.kind", "kfold"}})), "has 3");
    }

    void badEndingsAreNamed() {
        check(on("separated.csv", {{"model.l2", 0}}), {{"train/accuracy", 1}}, "separation");
        check(on("clean.csv", {{"solver.kind", "gd"}, {"solver.epochs", 2}}), {{"fit/epochs", 2}}, "not-converged");
        check(on("clean.csv", {{"solver.kind", "gd"}, {"solver.learning_rate", 1000}, {"solver.epochs", 50}}),
              {{"history/0/train/loss", std::log(2)}}, "diverged");
        check(on("two_by_two.csv", {{"model.firth", true}}), {{"fit/coefficients/exposed", 4.043051, 0.001}});
    }

    void doubtfulResultsAreNamed() {
        check(on("leak.csv", {{"model.l2", 0.1}}), {}, "leakage");
        check(on("clean.csv", {{"model.class_weight", "balanced"}}), {}, "weighted-probabilities");
    }

    void levelsAndMissingCellsAreLearnedInTraining() {
        check(on("regions.csv", {{"model.l2", 0}, {"validation.data.file", input("new_region.csv")}}),
              {{"fit/coefficients/region=NA", -0.886244927, 0.002}, {"test/log_loss", 0.341938407}}, "unseen-level");
        check(on("holes.csv", {{"model.l2", 0}, {"validation.kind", "holdout"}, {"validation.shuffle", false}}),
              {{"fit/objective", 0.259575588, 2e-6}, {"test/log_loss", 0.658798774}}, "missing-values");
    }

    void theRemedyForAStrayWordMendsItInEitherFile() {
        for (const Experiment& stray :
             {on("stray.csv"), on("clean.csv", {{"validation.data.file", input("stray.csv")}})}) {
            VERIFY_REFUSED(reportOf(stray), "about 4");
            try {
                reportOf(stray);
            } catch (const InputError& error) {
                check(edited(stray, error.remedy()->key, error.remedy()->value), {{"rows/left_out", 0}},
                      "missing-values");
            }
        }
    }

    void aFoldInWhichNothingVariesStillScores() {
        const QString file = scratchFile("once.csv", "x,ill\n1,0\n" + QByteArray("0,0\n0,1\n").repeated(10));
        const Experiment experiment = on("clean.csv", {{"data.file", file}, {"validation.kind", "kfold"}});
        for (const QString model : {"logistic", "svm", "forest"})
            check(with(experiment, {{"model.kind", model}}), {{"rows/test", 21}});
        for (const Choice& solver : field("solver.kind").choices)
            check(with(experiment, {{"solver.kind", solver.name}}), {{"rows/test", 21}});
        VERIFY_REFUSED(reportOf(on("constant.csv")), "no feature");
    }

    void aFarOutlierDoesNotBlindAForest() {
        const QString file =
            scratchFile("far.csv", "x,ill\n1e300,1\n" + QByteArray("1,0\n2,0\n4,1\n5,1\n").repeated(10));
        check(on("clean.csv", {{"data.file", file}, {"model.kind", "forest"}}), {{"train/roc_auc", 1}});
    }

    void aTestFileIsReadWithTheTrainingTypes() {
        const QString train = scratchFile("codes.csv", "code,ill\n1,0\n1,0\n1,1\nA,1\nA,1\nA,0\nB,1\nB,0\n");
        const QString test = scratchFile("codes_test.csv", "ILL,code\n0,1\n1,1\n");
        check(on("clean.csv", {{"data.file", train}, {"validation.data.file", test}, {"model.l2", 0}}),
              {{"test/log_loss", -(std::log(1 / 3.0) + std::log(2 / 3.0)) / 2}});
    }
};

CUTPOINT_SUITE(PitfallsTest)

} // namespace cutpoint::test

#include "pitfalls_test.moc"
