#include "core/families/linear/automatic_penalty.h"
#include "core/model/penalty.h"
#include "core/output/report_methods.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>

namespace cutpoint::test {

class AutomaticPenaltyTest : public QObject {
    Q_OBJECT

    static double ridgeOf(const Fit& fit) { return Penalty::of(fit.recipe).l2; }

    static RunPtr runOn(const QByteArray& csv, const Settings& settings = {}) {
        const Recipe recipe{.data = {.file = scratchFile("penalty.csv", csv)}, .label = {.column = "y"}};
        return Pipeline().run(with({recipe}, settings).recipe, Job());
    }

    /// Only the first column matters, and only a little.
    static QByteArray noisyColumns(int rows, int columns) {
        Random random(1);
        QByteArray csv;
        for (int column = 0; column < columns; ++column)
            csv += 'x' + QByteArray::number(column) + ',';
        csv += "y\n";
        for (int row = 0; row < rows; ++row) {
            const double first = random.normal();
            for (int column = 0; column < columns; ++column)
                csv += QByteArray::number(column == 0 ? first : random.normal()) + ',';
            csv += first + 2 * random.normal() > 0 ? "1\n" : "0\n";
        }
        return csv;
    }

    /// Sixty towns of very different sizes, and a rare class that the smallest lack.
    static QByteArray towns(int rows) {
        Random random(2);
        QByteArray csv = "x,town,y\n";
        for (int row = 0; row < rows; ++row) {
            const double x = random.normal();
            const int town = random.uniform() < 0.98 ? row % 5 : 5 + row % 55;
            csv += QByteArray::number(x) + ",t" + QByteArray::number(town) +
                   (2 * x + random.normal() > 2 ? ",1\n" : ",0\n");
        }
        return csv;
    }

private Q_SLOTS:
    void anOrdinaryTableGetsThePlainFit() {
        QCOMPARE(reportOf(exampleExperiment(Example::Diabetes)),
                 reportOf(with(exampleExperiment(Example::Diabetes), {{"model.l2", 0}})));
        QCOMPARE(ridgeOf(*runOf(Example::Housing)->fit), 0);
    }

    void separatedClassesGetRidgeAndANote() {
        const RunPtr run = runOf(Example::Clouds, {{"data.noise", 0.1}});
        QVERIFY(ridgeOf(*run->fit) > 0 && run->fit->progress().converged() && hasAutomaticRidge(*run->fit));
        QVERIFY(methodsParagraph(*run, {}).contains("chosen by cross-validation"));
        const Warning& note = run->warnings.back();
        QCOMPARE(note.code.weight, WarningCode::Note);
        const RunPtr plain = runOf(Example::Clouds, {{"data.noise", 0.1}, {note.remedy->key, note.remedy->value}});
        QCOMPARE(plain->fit->progress().termination, Termination::Separated);
        QCOMPARE(runOf(Example::Clouds, {{"data.noise", 0.1}, {"model.l2", ridgeOf(*run->fit)}})->test->scores,
                 run->test->scores);
    }

    void theMethodsQuoteItsNoteAmongOthers() {
        const RunPtr run = runOf(Example::Clouds, {{"data.noise", 0.1}});
        Fit fit = *run->fit;
        fit.notes.insert(fit.notes.begin(), {WarningCode("chosen-model"), "It won."});
        QCOMPARE(fit.family->methods(fit, *run->data), fit.family->methods(*run->fit, *run->data));
    }

    void aSettingThatIsGivenTurnsItOff() {
        for (const auto& edit :
             Settings{{"model.l1", 0}, {"model.l2", 0}, {"model.firth", true}, {"solver.kind", "newton"}})
            QCOMPARE(ridgeOf(*runOf(Example::Clouds, {{"data.noise", 0.1}, edit})->fit), 0);
    }

    void fewRowsForEachTermGetRidgeOnlyWhereItClearlyHelps() {
        const RunPtr wide = runOn(noisyColumns(200, 30));
        QVERIFY(ridgeOf(*wide->fit) > 0.01 && wide->warnings.back().message.contains("for 30 terms"));
        QCOMPARE(ridgeOf(*runOn(noisyColumns(500, 21))->fit), 0);
    }

    void eachFoldChoosesFromItsOwnRows() {
        // Two rows of the rare level have one class each, so only a fold that holds out one of them sees it separate.
        QByteArray csv = "x,level,y\n3,rare,0\n3,rare,1\n";
        for (int row = 0; row < 200; ++row)
            csv += QByteArray::number(row * 0.37 - std::floor(row / 9.0)) + ",usual," + (row % 5 < 2 ? "1\n" : "0\n");
        const RunPtr run = runOn(csv, {{"validation.kind", "kfold"}});
        QCOMPARE(ridgeOf(*run->fit), 0);
        QCOMPARE(std::ranges::count_if(run->folds, [](const Fold& fold) { return ridgeOf(*fold.fit) > 0; }), 2);
    }

    void aRareLevelOfALargeTableIsNotMissed() {
        const RunPtr run = runOn(
            noisyColumns(20000, 1).replace("x0,", "x0,mark,").replace(",0\n", ",a,0\n").replace(",1\n", ",a,1\n") +
                "0,b,1\n",
            {{"validation.kind", "none"}});
        QVERIFY(hasAutomaticRidge(*run->fit) && run->fit->notes.front().message.contains("mark=b"));
    }

    void aClassTooSmallForFoldsGetsTheUsualStrength() {
        QCOMPARE(ridgeOf(*runOn("x,y\n1.5,0\n2,0\n3,0\n4,1\n", {{"validation.kind", "none"}})->fit), 0.25);
    }

    void threeClassesGetItToo() {
        QByteArray csv = "x,y\n";
        std::vector<std::uint8_t> ids;
        for (int row = 0; row < 60; ++row) {
            csv += QByteArray::number(row + 0.5) + (row % 2 == 0 ? ",0\n" : ",1\n");
            ids.push_back(row < 20 ? 2 : row % 2);
        }
        const RunPtr run = runOn(csv, {{"validation.kind", "none"}});
        LabelledRows rows = run->data->train;
        rows.classes = {ids, 3};
        const DesignMatrix x = run->fit->encoder.encode(*rows.table, rows.rows, Job());
        double second = 0;
        const Tuner preferSecond = [&](const Candidates& candidates) {
            Trials trials(candidates.recipes.size(), Trial{.test = {.loss = 1}});
            trials.at(1)->test.loss = 0.99;
            second = Penalty::of(candidates.recipes[1]).l2;
            return trials;
        };
        const Recipe chosen =
            run->fit->family->choose({rows, run->fit->encoder, x, inForce(run->recipe)}, preferSecond, Job()).value();
        QVERIFY(second > 0);
        QCOMPARE(Penalty::of(chosen).l2, second);
    }

    void withoutItSeparatedWeightsStayModerate() {
        const QByteArray csv = towns(20000);
        for (const int seed : {1, 2, 3}) {
            const RunPtr run = runOn(csv, {{"model.l2", 0}, {"seed", seed}});
            QCOMPARE(run->fit->progress().termination, Termination::Separated);
            const auto [least, most] = std::ranges::minmax(run->fit->model->linear()->weights);
            QVERIFY2(least > -25 && most < 25, qPrintable(QString("%1 to %2").arg(least).arg(most)));
        }
    }
};

CUTPOINT_SUITE(AutomaticPenaltyTest)

} // namespace cutpoint::test

#include "automatic_penalty_test.moc"
