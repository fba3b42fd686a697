#include "core/figures/pins.h"
#include "core/metrics/class_intervals.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/decide.h"
#include "core/pipeline/pipeline.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

namespace cutpoint::test {

class ClassFiguresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// On many samples from one model, about 95% of the intervals hold the value of a very large sample.
    void intervalsOfAveragesCoverTheTruth() {
        Random random(5);
        const auto sample = [&](std::size_t rows) {
            std::vector<std::uint8_t> ids(rows);
            ScoreMatrix scores(rows, 4);
            for (std::size_t row = 0; row < rows; ++row) {
                ids[row] = std::array<std::uint8_t, 8>{0, 0, 0, 0, 1, 1, 2, 3}[row % 8];
                for (int id = 0; id < 4; ++id)
                    scores.columns[id][row] = random.normal(id == ids[row] ? 1.8 : 0);
                const double mean = (scores.columns[0][row] + scores.columns[1][row] + scores.columns[2][row] +
                                     scores.columns[3][row]) /
                                    4;
                for (Scores& column : scores.columns)
                    column[row] -= mean;
            }
            return scoredRows({.rows = Rows(rows), .classes = {ids, 4}}, scores, ScoreScale::Margin);
        };
        using Estimate = std::pair<double, Interval>;
        const auto estimatesOf = [](const ScoredRows& rows) {
            const ClassConfusion counts = rows.matrixAt(0);
            const ClassScores& many = *rows.many;
            std::vector<Estimate> all{
                {*valueOf(Metric::F1, counts.againstRest(2)), *classInterval(Metric::F1, counts.againstRest(2), {})}};
            for (const bool byRows : {false, true}) {
                for (const Metric metric : {Metric::Precision, Metric::Recall, Metric::F1})
                    all.emplace_back(*macroAverage(metric, counts, byRows),
                                     *averageInterval(metric, counts, {}, byRows));
                const MeanAuc auc = *meanAuc(many.scores, many.classes, many.tables, many.rankings, {}, byRows);
                all.emplace_back(auc.value, *auc.interval);
            }
            return all;
        };
        constexpr int trials = 1000;
        const std::vector<Estimate> truths = estimatesOf(*sample(200'000));
        std::vector<double> covered(truths.size());
        for (int trial = 0; trial < trials; ++trial)
            for (std::size_t index = 0; const auto& [value, interval] : estimatesOf(*sample(240))) {
                covered[index] += interval.low <= truths[index].first && truths[index].first <= interval.high;
                ++index;
            }
        for (const double count : covered)
            COMPARE_NEAR(count / trials, 0.955, 0.03);
    }

    void noIntervalByClassIsEmptyOrAPoint() {
        const View view =
            viewOf(Example::Clouds, {{"data.classes", 3}, {"data.noise", 0.1}, {"data.rows", 150}, {"model.l2", 0.01}});
        const Sheet sheet = numbersOf(*figureOf("classes", view), {});
        for (const char* row : {"1", "Mean", "Weighted"})
            for (const QString metric : {"Precision", "Recall", "F1", "AUC"}) {
                QCOMPARE(cellOf(sheet, row, metric).number, 1.0);
                const QStringList ends = cellOf(sheet, row, metric + ", 95%").text.split(" to ");
                QVERIFY(ends.size() == 2 && ends[0] != ends[1]);
            }
    }

    void aGoalSeesTheClassInFocusAgainstTheRest() {
        const Decision decision{.rule = Rule::MaxAccuracy, .focus = "2"};
        const View view =
            viewOf(Example::Clouds, {{"data.classes", 6}, {"data.noise", 3}, {"validation.kind", "kfold"}});
        const RunPtr run = withRuleOf(view.run, decision);
        const ScoredRows& rows = *run->tuning;
        const auto right = [](const Confusion& counts) { return counts.tp + counts.tn; };
        std::size_t most = rows.thresholds.negatives().size();
        for (const double raw : rows.scores)
            most = std::max(most, right(rows.calls->atRaw(raw).againstRest(run->rule().focus)));
        const Verdict verdict = decide(*run, decision);
        QCOMPARE(right(rows.countsAt(verdict.threshold)), most);
        QCOMPARE(thresholdFor(*run, decision).shown, verdict.threshold.shown);
        QCOMPARE(verdict.expected.value().total(), rows.rows.size());
    }

    void aPinOnAnotherScaleKeepsItsRule() {
        const QJsonObject three{{"data.classes", 3}};
        QJsonObject margins = three;
        margins["model.kind"] = "svm";
        const View view = viewOf({recipeOf(Example::Clouds, three), recipeOf(Example::Clouds, margins)});
        const RunPtr pinned = view.pins[0].run;
        const Decision own{.value = 0.1, .focus = "2"};
        const Decision now{.focus = "1"};
        const RunPtr kept = withRule(pinned, ruleOfPin(*pinned, own, *view.run, now));
        const ClassConfusion asPinned = withRuleOf(pinned, own)->test->matrixAt(0.1);
        QVERIFY(kept->test->matrixAt(0.1) == asPinned);
        QVERIFY(kept->test->countsAt(0.1) == asPinned.againstRest(1));
        QVERIFY(ruleOfPin(*pinned, own, *pinned, now) == classRule(*pinned, now));
    }

    void theRegionsOfAProjectionHoldTheirRows() {
        View view = viewOf(Example::Penguins, {{"validation.kind", "none"}});
        view.run = withRule(view.run, {ClassRule::Kind::Threshold, 1});
        const FigurePtr figure = figureOf("boundary", view, {{"view", "projection"}});
        const Shading regions = layersOf<Shading>(*figure).back();
        const Cloud cloud = layersOf<Cloud>(*figure).back();
        std::size_t agreeing = 0;
        for (std::size_t row = 0; row < cloud.points->size(); ++row) {
            const QPointF at = (*cloud.points)[row] - regions.extent.topLeft();
            const int side = regions.size.width();
            const auto cell = static_cast<int>(at.y() / regions.extent.height() * side) * side +
                              static_cast<int>(at.x() / regions.extent.width() * side);
            agreeing += regions.inks.at(cell) == classInk(cloud.rows->calls->calls()[row].at(0), 3);
        }
        QVERIFY(agreeing > 0.95 * cloud.points->size());
        QVERIFY(std::ranges::count(regions.values, 0) > 0); // far from every row
        const auto area = [&](double threshold) {
            return std::ranges::count(layersOf<Shading>(*figure, {threshold}).back().inks, classInk(1, 3));
        };
        QVERIFY(area(0.05) > area(0.95));
    }

    void manyClassesKeepTheirWeightsAndRoomForNames() {
        const View view = viewOf(Example::Clouds, {{"data.classes", 100}, {"model.l2", 0.01}});
        const FigurePtr weights = figureOf("weights", view);
        QCOMPARE(numbersOf(*weights, {}).rows.at(7).back().number, view.run->fit->model->linearByClass()[7].weights[0]);
        QVERIFY(weights->overlay({.pointer = QPointF(7.2, 0.9)}).caption.startsWith("x, for 7"));
        const std::vector<Dots> names = layersOf<Dots>(*figureOf("boundary", view));
        QVERIFY(names.size() > 20 && names.size() < 100);
        QCOMPARE(names.front().label, "0");
    }
};

CUTPOINT_SUITE(ClassFiguresTest)

} // namespace cutpoint::test

#include "class_figures_test.moc"
