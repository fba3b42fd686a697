#include "core/project/lesson.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

namespace cutpoint::test {
namespace {

struct StepResult {
    View view;
    double threshold = 0;

    const ScoredRows& rows() const { return *view.run->rows(Subset::Test); }
    double operator[](Metric metric) const { return valueOf(metric, rows().thresholds.at(threshold)).value_or(-1); }
    double objective() const { return view.run->fit->progress().objective.value(); }
    StepResult pin(std::size_t index) const { return {{.run = view.pins.at(index).run}, threshold}; }
};

/// Goes through a lesson with a clicker, and checks that every step has its figures and its words.
void walk(const QString& name, std::vector<StepResult>& results) {
    WindowDriver user;
    user.trigger("lesson." + name);
    for (const LessonStep& step : loadLesson(":/lessons/" + name + ".cutlesson").steps) {
        QVERIFY(user.settle());
        QVERIFY(user.text("lessonTitle").endsWith(step.title));
        QCOMPARE(user.window.viewState().resultsHidden(), !step.answer.isEmpty());
        if (user.window.viewState().resultsHidden())
            user.press(Qt::Key_PageDown);
        QVERIFY(user.settle());
        QVERIFY2(!user.document.problem(), qPrintable(user.messages()));
        QVERIFY2(!user.text("lessonText").contains("…"), qPrintable(user.text("lessonText")));
        QCOMPARE(user.document.view().pins.size(), step.scene.pins.size());
        for (const FigurePtr& figure : user.window.dashboard().visibleFigures())
            QCOMPARE(figure->message, QString());
        results.push_back({user.document.view(), user.document.cursor().threshold});
        user.press(Qt::Key_PageDown);
    }
}

} // namespace

/// What each lesson says in words must be true of its results.
class LessonsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void houses() {
        using enum Metric;
        std::vector<StepResult> steps;
        walk("1-houses", steps);
        QCOMPARE(steps.size(), 5U);
        COMPARE_NEAR(steps[0][Accuracy], 0.75, 0.005);
        COMPARE_NEAR(steps[1][Accuracy], 0.81, 0.015);
        COMPARE_NEAR(steps[3][Accuracy], 0.83, 0.01);
        COMPARE_NEAR(steps[3].threshold, 0.52, 0.08);
        QVERIFY(StepResult({steps[3].view, 0.3})[Accuracy] < steps[3][Accuracy]);
        QVERIFY(steps[4][Accuracy] < steps[4][BaselineAccuracy] + 0.05);
    }

    void descentAndDiabetes() {
        using enum Metric;
        std::vector<StepResult> steps;
        walk("2-descent", steps);
        QCOMPARE(steps.size(), 7U);
        QVERIFY(steps[1].pin(0).objective() < steps[1].pin(1).objective());
        QVERIFY(steps[1].pin(1).objective() < steps[1].objective());
        QVERIFY(steps[2].objective() > steps[2].pin(0).objective());
        QVERIFY(steps[4][Fnr] > steps[4][Fpr]);
        QVERIFY(steps[5][Fnr] < 0.2);
        QVERIFY(std::ranges::count(steps[6].view.run->fit->model->linear()->weights, 0.0) > 1);
    }

    void isItAFive() {
        using enum Metric;
        std::vector<StepResult> steps;
        walk("3-five", steps);
        QCOMPARE(steps.size(), 7U);
        QCOMPARE(steps[0][Accuracy], 0.9);
        QVERIFY(steps[1][Accuracy] > 0.94);
        QCOMPARE(steps[1].view.run->folds.size(), 3U);
        QVERIFY(steps[5][Precision] >= 0.9);
        QVERIFY(steps[6][Recall] > steps[5][Recall]);
        QVERIFY(steps[6].rows().ranking.rocAuc > steps[5].rows().ranking.rocAuc);
    }

    void students() {
        using enum Metric;
        std::vector<StepResult> steps;
        walk("4-students", steps);
        QCOMPARE(steps.size(), 5U);
        QCOMPARE(steps[0].rows().rows.front(), 800U);
        COMPARE_NEAR(steps[2][F1], 0.92, 0.04);
        QVERIFY(steps[3][Precision] > steps[2][Precision]);
        QVERIFY(steps[3][Recall] > steps[2][Recall]);
    }
};

CUTPOINT_SUITE(LessonsTest)

} // namespace cutpoint::test

#include "lessons_test.moc"
