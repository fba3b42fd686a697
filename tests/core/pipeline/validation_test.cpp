#include "core/data/times.h"
#include "core/output/predictions.h"
#include "core/output/report_rows.h"
#include "core/pipeline/out_of_fold.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QFile>
#include <QTest>

namespace cutpoint::test {

class ValidationTest : public QObject {
    Q_OBJECT

    static Experiment on(const QString& file, const Settings& settings) {
        return with({{.data = {.file = file}}}, settings);
    }
    static RunPtr run(const QString& file, const Settings& settings) {
        return Pipeline().run(on(file, settings).recipe, Job());
    }

    /// Three visits each of 40 patients, over six years.
    static QString visits(const QByteArray& more = {}) {
        QByteArray text = "patient,year,x,ill\n";
        for (int row = 0; row < 120; ++row)
            text += QString("%1,%2,%3,%4\n")
                        .arg(100 + row / 3)
                        .arg(2015 + row / 20)
                        .arg(row * 7 % 11)
                        .arg(row * 7 % 11 + row % 5 > 7 ? 1 : 0)
                        .toUtf8();
        return scratchFile("visits.csv", text + more);
    }

    static bool trainsOnEarlierRows(const LabelledRows& rows, const Split& split) {
        const auto time = [&](Row position) { return rows.times->of[rows.rows[position]]; };
        return time(std::ranges::max(split.train, {}, time)) < time(std::ranges::min(split.test, {}, time));
    }

private Q_SLOTS:
    void readsDatesInTheUsualForms() {
        constexpr double day = 19787; // 5 March 2024
        for (const char* text :
             {"2024-03-05", "2024/3/5", "05/03/2024", "5.3.24", "5 March 2024", "Tue, 5 Mar 2024", "05-Mar-24",
              "March 5th, 2024", "5. März 2024", "2024年3月5日", "2024-03-05T02:00:00+02:00", "5/3/2024 12:00 AM"})
            QVERIFY2(parseDate(text, DateOrder::DayFirst) == day, text);
        QCOMPARE(parseDate("03/05/2024 6:00 pm", DateOrder::MonthFirst), day + 0.75);
        for (const char* text : {"2024-03", "Mar-24", "March 2024", "2024m3"})
            QVERIFY2(parseDate(text, DateOrder::Auto) == day - 4, text);
        for (const char* month : {"2024-3", "2024.03", "2024年3月"})
            QVERIFY2(parseDate(month, DateOrder::Auto) == day - 4, month);
        QCOMPARE(parseDate("2024Q2", DateOrder::Auto), day + 27);
        QCOMPARE(parseDate("1850Q2", DateOrder::Auto), parseDate("1850-04-01", DateOrder::Auto).value_or(0));
        QCOMPARE(parseDate("06:00", DateOrder::Auto), 0.25);
        for (const char* text : {"05/03/2024", "2024-02-30", "2024-13-01", "soon", "", "2024-03-05 25:00", "abc 2024",
                                 "2024-03-05 14:30 CET"})
            QVERIFY2(!parseDate(text, DateOrder::Auto), text);
    }

    // The expected values are scikit-learn's, with TimeSeriesSplit and LeaveOneOut.
    void holdsOutTheLatestRows() {
        const Experiment dated = on(input("dated.csv"), {{"model.l2", 0}, {"validation.time", "day"}});
        const QJsonObject held = reportOf(dated);
        QCOMPARE(valueAt(held, "rows/test").toInt(), 120);
        COMPARE_NEAR(valueAt(held, "test/roc_auc").toDouble(), 0.559322034, 3e-4);
        const QJsonObject folds = reportOf(with(dated, {{"validation.kind", "kfold"}}));
        COMPARE_NEAR(valueAt(folds, "folds/0/roc_auc").toDouble(), 0.805555556, 1e-3);
        COMPARE_NEAR(valueAt(folds, "folds/4/roc_auc").toDouble(), 0.556763285, 1e-3);
    }

    void asksWhetherTheDayComesFirst() {
        const Settings byDay{{"validation.time", "day"}};
        VERIFY_REFUSED(run(input("ambiguous_dates.csv"), byDay), "day or the month");
        const auto heldOut = [&](const char* order) {
            return run(input("ambiguous_dates.csv"), {byDay.front(), {"data.dates", order}})->test->rows;
        };
        QVERIFY(heldOut("day-first") != heldOut("month-first"));
    }

    void aBadDateIsNamed() {
        const auto withDate = [](const QByteArray& date) {
            run(scratchFile("dates.csv", "day,x,y\n25/01/2024,1,0\n26/01/2024,2,1\n" + date +
                                             ",3,0\n27/01/2024,4,1\n28/01/2024,4,1\n"),
                {{"validation.time", "day"}});
        };
        VERIFY_REFUSED(withDate("31/02/2024"), "row 3: the column “day” reads “31/02/2024”");
        VERIFY_REFUSED(withDate("01/29/2024"), "“01/29/2024”, which is no date with the day first");
        VERIFY_REFUSED(withDate("spring"), "“spring”");
        VERIFY_REFUSED(run(visits(), {{"validation.time", "yaer"}}), "Did you mean “year”");
    }

    void rowsOfOneTimeStayTogetherInInnerFoldsToo() {
        const RunPtr forest =
            run(visits("200,,3,1\n"), {{"validation.time", "year"}, {"model.kind", "forest"}, {"model.trees", 5}});
        const LabelledRows& train = forest->data->train;
        QCOMPARE(forest->test->rows.size(), 20U);
        QCOMPARE(forest->data->features, QStringList{"x"});
        QVERIFY(hasWarning(forest->warnings, "missing-time"));
        QCOMPARE(forest->data->leftOut, 1U);
        QVERIFY(tuningSource(*forest->fit, train) == TuningSource::InnerFolds);
        const Splits inner = Splitter(forest->fit->recipe).innerFolds(train);
        QCOMPARE(inner.size(), 4U);
        for (const Split& split : inner)
            QVERIFY(trainsOnEarlierRows(train, split));
        QVERIFY(validationSentences(*forest).front().contains("the earlier 100 (2015 to 2019)"));
    }

    void aChosenGroupIsNotTestedOnceItIsTrainedOn() {
        const RunPtr later = run(visits(), {{"validation.time", "year"}, {"validation.group", "patient"}});
        QCOMPARE(later->data->train.rows.size(), 100U);
        QCOMPARE(later->test->rows.size(), 18U); // the 34th patient came in 2019
    }

    void theEarliestRowsHaveNoFoldAndNoScore() {
        const RunPtr folds = run(visits(), {{"validation.time", "year"}, {"validation.kind", "kfold"}});
        QCOMPARE(folds->test->rows.size(), 100U);
        writePredictions(*folds, 0.5, scratchPath("later.csv"), Job());
        QFile file(scratchPath("later.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly | QIODevice::Text));
        const QList<QByteArray> lines = file.readAll().split('\n');
        QCOMPARE(lines[1], "100,2015,0,0,,,0,,");
        QVERIFY(!lines[21].contains(",,"));
    }

    void leavesOneOut() {
        const Experiment small = on(input("loo.csv"), {{"model.l2", 0.05}, {"validation.kind", "kfold"}});
        const QJsonObject byCount = reportOf(with(small, {{"validation.folds", 30}}));
        COMPARE_NEAR(valueAt(byCount, "test/log_loss").toDouble(), 0.59215747, 1e-4);
        QCOMPARE(reportOf(with(small, {{"validation.leave_one_out", true}}))["test"], byCount["test"]);
        VERIFY_REFUSED(reportOf(with(small, {{"validation.folds", 29}})), "fewer folds");

        const Settings oneOut{{"validation.kind", "kfold"}, {"validation.leave_one_out", true}};
        const RunPtr patients = run(visits(), oneOut);
        QCOMPARE(patients->folds.size(), 40U);
        QVERIFY(validationSentences(*patients).front().contains("leave-one-group-out"));
        VERIFY_REFUSED(runOf(Example::Clouds, {oneOut[0], oneOut[1], {"data.rows", 10001}}),
                       "too many rows to leave one out");
    }
};

CUTPOINT_SUITE(ValidationTest)

} // namespace cutpoint::test

#include "validation_test.moc"
