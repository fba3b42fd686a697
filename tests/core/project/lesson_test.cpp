#include "core/base/files.h"
#include "core/project/homework.h"
#include "core/project/lesson_data.h"
#include "core/project/live_text.h"
#include "core/settings/fields.h"
#include "tests/support/suite.h"

#include <QTest>

namespace cutpoint::test {
namespace {

/// A lesson whose first step is plain moons, and whose further steps are these.
Lesson moonsAnd(QByteArray steps, int format = 2) {
    return loadLesson(scratchFile("moons.cutlesson", "{\"format\": " + QByteArray::number(format) + R"(, "steps": [
        {"settings": {"data": {"example": "moons"}}, "panels": ["boundary"]}, )" +
                                                         steps.replace('\'', '"') + "]}"));
}

ExerciseVerdict verdictAt(Lesson lesson, const QString& key, const QJsonValue& value) {
    LessonStep& step = lesson.steps.back();
    step.work.scene = {edited(step.scene.experiment, key, value)};
    Pipeline pipeline;
    return workedStep(lesson, lesson.steps.size() - 1, pipeline, {}).verdict;
}

/// Steps on a table with a title, decimal commas and names.
Lesson onPrivateTable(const QByteArray& steps) {
    QByteArray table = "SECRET ward\n\nname;dose;age;site;note;weight;ill\n";
    for (int row = 0; row < 80; ++row)
        table += QString("SECRET %1;%2,5;%3;%4;SECRET;%5;%6\n")
                     .arg(row)
                     .arg(row % 13)
                     .arg(20 + row % 31)
                     .arg(row % 3 ? "north" : "south")
                     .arg(60 + row % 11)
                     .arg(row % 13 + row % 4 > 7 ? "yes" : "no")
                     .toUtf8();
    scratchFile("ward.csv", table);
    const QByteArray json = "{'format': 2, 'steps': [" + steps + "]}";
    return withEmbeddedData(loadLesson(scratchFile("ward.cutlesson", QByteArray(json).replace('\'', '"'))), {});
}

int degreeOf(const Project& scene) {
    return scene.experiment.recipe.features.degree;
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aQuestionOpensWithThePictureBeforeIt() {
        const Lesson lesson = moonsAnd(R"(
            {'answer': 'a', 'settings': {'features': {'degree': 3}}, 'panels': ['roc']},
            {'answer': 'a', 'before': {'settings': {'features': {'degree': 2}}}},
            {'answer': 'a', 'before': false},
            {'answer': 'a', 'settings': {'data': {'example': 'xor'}}})");
        QVERIFY(openingScene(lesson.steps[1]) == lesson.steps[0].scene);
        QCOMPARE(degreeOf(answerScene(lesson.steps[1])), 3);
        QCOMPARE(degreeOf(openingScene(lesson.steps[2])), 2);
        QCOMPARE(openingScene(lesson.steps[2]).panels.at(0).figure, "roc");
        QVERIFY(!opensWithRows(lesson.steps[2]) && opensWithRows(lesson.steps[3]) && opensWithRows(lesson.steps[4]));
    }

    void theNumbersInAFormatOneQuestionStayThoseOfItsOwnRun() {
        const Lesson lesson =
            moonsAnd("{'text': '{train.rows}?', 'answer': 'a', 'settings': {'data': {'rows': 50}}}", 1);
        QCOMPARE(openingScene(lesson.steps[1]).experiment.recipe.data.rows, 50);
    }

    void everyKeyComesBackFromAFile() {
        Lesson lesson = moonsAnd(R"(
            {'answer': 'a', 'before': {'settings': {'seed': 2}, 'show': 'train'}, 'slider': false,
             'controls': ['model.l2', {'setting': 'features.degree', 'values': [1, 3], 'label': 'Bend'}]},
            {'goals': [{'of': 'train.errors', 'below': 0.1}], 'solution': {'seed': 4}, 'may_change': ['seed'],
             'written': true, 'work': {'text': 'mine', 'settings': {'seed': 5}}},
            {'answer': 'a', 'before': false, 'slider': true, 'hide_results': true, 'continues': true})");
        QVERIFY(!lesson.steps[2].slider && lesson.steps[2].controls.empty() && lesson.steps[3].slider);
        lesson.student = "S";
        saveLesson(lesson, scratchPath("again.cutlesson"));
        const Lesson again = loadLesson(scratchPath("again.cutlesson"));
        QVERIFY(again.steps == lesson.steps && again.student == "S");
    }

    void faultyStepsAreRefusedByName() {
        VERIFY_REFUSED(moonsAnd("{'controls': ['features.degre']}"), "features.degree");
        VERIFY_REFUSED(moonsAnd("{'controls': ['seed', 'model.l1', 'model.l2', 'data.rows']}"), "at most 3");
        VERIFY_REFUSED(moonsAnd("{'controls': [{'setting': 'features.degree', 'values': [0]}]}"), "features.degree");
        VERIFY_REFUSED(moonsAnd("{'controls': ['features.columns']}"), "“values”");
        VERIFY_REFUSED(moonsAnd("{'controls': [{'setting': 'data.file', 'values': ['a']}]}"), "cannot be a control");
        VERIFY_REFUSED(moonsAnd("{'goals': [{'of': 'recall', 'at_least': 90}]}"), "from 0 to 1");
        VERIFY_REFUSED(moonsAnd("{'goals': [{'of': 'recall', 'over': 0.9}]}"), "“at_least”");
        VERIFY_REFUSED(moonsAnd("{'goals': [{'of': 'positive', 'above': 1}]}"), "not for a number");
        VERIFY_REFUSED(moonsAnd("{'goals': {}}"), "step 2: “goals” must be a list");
        VERIFY_REFUSED(moonsAnd("{'written': 'yes'}"), "true or false");
    }

    void aGoalIsJudgedExactlyAtItsBound() {
        using enum Goal::Relation;
        Pipeline pipeline;
        const View view = trainScene({{{.data = {.file = input("clean.csv")}}}}, pipeline, {}).view;
        // At 0 all twelve rows are called positive.
        const double negatives = view.run->test->countsAt(0).fp / 12.0;
        QVERIFY(isMet({"errors", AtLeast, negatives}, view, 0) && isMet({"errors", AtMost, negatives}, view, 0));
        QVERIFY(!isMet({"errors", Above, negatives}, view, 0) && !isMet({"errors", Below, negatives}, view, 0));
        QCOMPARE(goalProgress({"recall", AtLeast, 0.9}, view, 0), "✓ Recall at least 90% (now 100%)");
        QCOMPARE(goalProgress({"precision", AtMost, 1}, view, 2), "✗ Precision at most 100% (now undefined)");
        QCOMPARE(goalProgress({"threshold", AtLeast, 0.9}, view, 0.89996), "✗ Threshold at least 0.9 (now 0.89996)");
        QVERIFY(!isMet({"fn", AtMost, 100}, {}, 0));
        QCOMPARE(liveText("{features.degree} {mistakes}", view, 0), QString("1 %1").arg(negatives * 12));
    }

    void anExerciseCountsOnlyOnItsOwnProblem() {
        const QByteArray exercise = "{'goals': [{'of': 'accuracy', 'above': 0.93}]";
        QVERIFY(!verdictAt(moonsAnd(exercise + "}"), "features.degree", 1).done);
        QVERIFY(verdictAt(moonsAnd(exercise + "}"), "model.kind", "forest").done);
        const QByteArray easy = "{'goals': [{'of': 'accuracy', 'above': 0.5}]";
        const ExerciseVerdict quieter = verdictAt(moonsAnd(easy + "}"), "data.noise", 0.01);
        QVERIFY(!quieter.done && quieter.objection.contains("“Noise”"));
        QVERIFY(!verdictAt(moonsAnd(easy + "}"), "validation.kind", "none").done);
        QVERIFY(!verdictAt(moonsAnd(easy + "}"), "seed", 7).done);
        QVERIFY(verdictAt(moonsAnd(easy + ", 'controls': ['data.noise']}"), "data.noise", 0.01).done);
        QVERIFY(verdictAt(moonsAnd(easy + ", 'may_change': ['seed']}"), "seed", 7).done);
    }

    void aStudentsCopyHoldsNeitherAnswersNorSolutions() {
        const Lesson lesson = moonsAnd(R"(
            {'answer': 'SECRET', 'goals': [{'of': 'recall', 'above': 0.9}], 'solution': {'threshold': {'value': 0.1234}}},
            {'written': true, 'answer': 'SECRET', 'settings': {'threshold': {'value': 0.1234}}},
            {'answer': 'SECRET', 'settings': {'model': {'l2': 0.4321}}},
            {'answer': 'SECRET', 'before': false, 'settings': {'data': {'example': 'xor'}}})");
        const QString path = scratchPath("student.cutlesson");
        saveLesson(studentCopy(lesson), path);
        for (const char* secret : {"SECRET", "0.1234", "0.4321"})
            QVERIFY2(!readFile(path).contains(secret), secret);

        Lesson copy = loadLesson(path);
        QVERIFY(copy.steps[3].written && opensWithRows(copy.steps[4]));
        copy.steps[1].work.scene = {edited(copy.steps[1].scene.experiment, "threshold.value", 0.2)};
        QCOMPARE(startingScene(copy, 2).experiment.decision.value, 0.2);
    }

    void whatNoStepUsesCanBeLeftOutOfTheData() {
        Lesson lesson = onPrivateTable(R"(
            {'settings': {'data': {'file': 'ward.csv'}, 'features': {'columns': ['dose']}, 'subgroups': 'site'},
             'written': true, 'solution': {'features': {'columns': ['dose', 'age']}}})");
        DataSource& source = lesson.steps[0].scene.experiment.recipe.data;
        source.edits[3] = {.erased = true, .original = {{"name", "SECRET 3"}, {"age", "23"}}};
        source.columns["note"].levels = {{"SECRET", "other"}};
        const CarriedData data = carriedData(lesson, {});
        QCOMPARE(data.usedColumns, QStringList({"dose", "age", "site", "ill"}));
        QCOMPARE(data.unusedColumns, QStringList({"name", "note", "weight"}));

        const QString path = scratchPath("narrow.cutlesson");
        saveLesson(withoutData(studentCopy(lesson), {data.unusedColumns}, {}), path);
        const QByteArray bytes = loadLesson(path).steps.at(0).scene.experiment.recipe.data.embedded;
        QVERIFY2(bytes.startsWith("dose,age,site,ill\n0.5,20,south,no\n"), bytes);
        QVERIFY(!readFile(path).contains("SECRET") && !readFile(path).contains(source.embedded.id().toUtf8()));
    }

    void leavingOutDataNeverChangesTheResults() {
        const Lesson lesson = onPrivateTable("{'settings': {'data': {'file': 'ward.csv'}}}");
        QVERIFY_THROWS_EXCEPTION(InputError, withoutData(lesson, {{"age"}}, {}));
    }

    void aLaterStepThatHappensToMatchASolutionKeepsItsSettings() {
        const Lesson copy = studentCopy(moonsAnd(R"({'written': true, 'solution': {'features': {'degree': 3}}},
            {'settings': {'features': {'degree': 9}}}, {'settings': {'features': {'degree': 3}}})"));
        QCOMPARE(degreeOf(startingScene(copy, 3)), 3);
    }

    void everyBundledLessonMakesAStudentsCopyThatOpens() {
        for (const QString& path : bundledLessons()) {
            const Lesson copy = studentCopy(loadLesson(path));
            saveLesson(copy, scratchPath("bundled.cutlesson"));
            QVERIFY2(loadLesson(scratchPath("bundled.cutlesson")).steps == copy.steps, qPrintable(path));
        }
    }

    void usualValuesLieInRangeAndIncludeTheStepsOwn() {
        const Experiment experiment = edited(exampleExperiment(Example::Moons), "model.l2", 0.0123);
        QVERIFY(valuesOf({"model.l2"}, experiment).contains(0.0123));
        QCOMPARE(valuesOf({"features.degree"}, experiment).size(), 10);
        for (const Field& setting : fields())
            for (const QJsonValue value : hasUsualValues(setting) ? valuesOf({setting.key}, experiment) : QJsonArray())
                edited(experiment, setting.key, value); // would throw
    }

    void anUnknownNameCanBeKeptAsTyped() {
        QCOMPARE(liveText(withUnknownNamesEscaped("{acuracy} {recall} {{x}"), {}, 0), "{acuracy} … {x}");
    }

    void aDamagedStepIsRefusedOrCanBeUsed() {
        const QString path = scratchPath("damaged.cutlesson");
        int refused = 0;
        for (const QString key : {"settings", "pins", "panels", "show", "controls", "before", "goals", "solution",
                                  "may_change", "continues", "hide_numbers", "work", "answer"})
            for (const QJsonValue& wrong :
                 std::initializer_list<QJsonValue>{QJsonValue::Null, true, -1, "x", QJsonArray{1},
                                                   QJsonArray{QJsonObject()}, QJsonObject{{"x", 1}}}) {
                QJsonObject step{{"settings", QJsonObject{{"data", QJsonObject{{"example", "moons"}}}}}};
                step[key] = wrong;
                writeJsonFile(path, {{"format", 2}, {"steps", QJsonArray{step}}});
                std::optional<Lesson> lesson;
                try {
                    lesson = loadLesson(path);
                } catch (const InputError& error) {
                    QVERIFY2(error.message().contains("step 1"), qPrintable(error.message()));
                    ++refused;
                    continue;
                }
                saveLesson(handedIn(*lesson, "A", {}), path);
                QVERIFY(workedScene(loadLesson(path), 0) == workedScene(*lesson, 0));
            }
        QVERIFY(refused > 0);
    }

    void savedLessonsAndWorkAlwaysOpen() {
        const Lesson teachers = loadLesson(input("saved/format-2.cutlesson"));
        QVERIFY(teachers.steps.at(1).isQuestion() && teachers.steps.at(2).solution);
        QCOMPARE(teachers.steps.at(1).controls.at(0).key, "features.degree");
        QVERIFY(loadLesson(input("saved/format-2-student.cutlesson")).steps == studentCopy(teachers).steps);

        const Lesson work = loadLesson(input("saved/format-2-handed-in.cutlesson"));
        Pipeline pipeline;
        QVERIFY(work.isHandedIn() && !work.steps.at(2).work.text.isEmpty());
        QVERIFY(workedStep(work, 2, pipeline, {}).verdict.done);
        QVERIFY(!workedStep(teachers, 2, pipeline, {}).verdict.done);
    }
};

CUTPOINT_SUITE(LessonTest)

} // namespace cutpoint::test

#include "lesson_test.moc"
