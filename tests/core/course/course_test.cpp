#include "tests/core/course/claims.h"

#include <algorithm>

namespace cutpoint::test {
namespace {

CourseClaims allClaims() {
    CourseClaims claims;
    for (CourseClaims part : {claimsOfFirstSteps(), claimsOfLearning(), claimsOfModels(), claimsOfPractice()})
        claims.merge(part);
    return claims;
}

/// The same scene with other generated rows, another split and other random weights.
Project redrawn(Project scene, int draw) {
    for (Recipe* recipe : recipesOf(scene)) {
        recipe->seed += draw;
        recipe->data.seed += draw;
    }
    return scene;
}

} // namespace

/// What each step of the bundled lessons says must be true of its results.
class CourseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLessonIsWhole() {
        CourseClaims claims = allClaims();
        QCOMPARE(bundledLessons().size(), std::ssize(claims));
        for (const QString& path : bundledLessons()) {
            const Lesson lesson = loadLesson(path);
            const auto isToTry = [](const LessonStep& step) { return !step.controls.empty() || !step.goals.empty(); };
            const auto saysToDrag = [](const LessonStep& step) { return step.text.contains("Drag"); };
            QVERIFY2(lesson.steps.size() >= 5 && lesson.steps.size() <= 8, qPrintable(path));
            QVERIFY2(std::ranges::any_of(lesson.steps, &LessonStep::isQuestion), qPrintable(path));
            QVERIFY2(std::ranges::any_of(lesson.steps, isToTry) || std::ranges::any_of(lesson.steps, saysToDrag),
                     qPrintable(path));
            QCOMPARE(lesson.steps.back().title, "Summary");
            QCOMPARE(claims[lesson.title].size(), lesson.steps.size());
        }
    }

    /// Draw 0 is the lesson as it ships. The others show that its effects are no accident of one seed.
    void everyStepIsTrue_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<int>("index");
        QTest::addColumn<int>("draw");
        for (const QString& path : bundledLessons()) {
            const Lesson lesson = loadLesson(path);
            for (int draw = 0; draw < 3; ++draw)
                for (int index = 0; index < std::ssize(lesson.steps); ++index)
                    QTest::addRow("%s, step %d, draw %d", qPrintable(lesson.title), index + 1, draw)
                        << path << index << draw;
        }
    }

    void everyStepIsTrue() {
        QFETCH(QString, path);
        QFETCH(int, index);
        QFETCH(int, draw);
        const Lesson lesson = loadLesson(path);
        const LessonStep& step = lesson.steps.at(index);
        const Claim claim = allClaims()[lesson.title][step.title];
        QVERIFY2(claim, "This step has no check");
        try {
            const Picture first(redrawn(openingScene(step), draw), step.controls);
            const Project answer = answerScene(step);
            const Picture then = answer == openingScene(step) ? first : Picture(redrawn(answer, draw), step.controls);
            if (!step.goals.empty()) {
                QVERIFY(!first.meets(step.goals));
                QVERIFY(then.meets(step.goals));
            }
            claim(first, then);
        } catch (const InputError& error) {
            QFAIL(qPrintable(error.message()));
        }
    }
};

CUTPOINT_SUITE(CourseTest)

} // namespace cutpoint::test

#include "course_test.moc"
