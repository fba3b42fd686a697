#pragma once

#include "core/project/goals.h"
#include "core/project/project.h"
#include "core/project/step_control.h"

namespace cutpoint {

/// What a student has made of one step.
struct StepWork {
    std::optional<Project> scene; ///< empty if it is as the step set it
    QString text;
    bool operator==(const StepWork&) const = default;
};

struct LessonStep {
    /// What the class sees while a question is open. Rows are the step's own panels, without the model.
    enum class Before { PreviousStep, Own, Rows };

    QString title;
    QString text;   ///< plain text, with live numbers such as {accuracy}
    QString answer; ///< likewise; it stays hidden until it is asked for
    Project scene;  ///< whole, so that steps can be visited in any order
    std::vector<StepControl> controls;
    bool slider = true; ///< the threshold bar is shown

    Before beforeKind = Before::PreviousStep;
    std::optional<Project> before; ///< empty where only rows are shown; see `settleQuestions`

    std::vector<Goal> goals;
    QStringList mayChange; ///< settings of the data, label or split that the exercise leaves to the student
    bool written = false;  ///< asks for a written answer
    std::optional<Experiment> solution;
    bool hidesResults = false; ///< a question about the rows alone, in a copy that has no answers
    bool hidesNumbers = false; ///< any other question, in such a copy
    bool continues = false;    ///< opens at the student's settings of the step before
    StepWork work;

    bool isHomework() const { return written || !goals.empty(); }
    bool hasAnswer() const { return !answer.isEmpty() || solution; }
    /// The class guesses, and then sees the answer.
    bool isQuestion() const { return !answer.isEmpty() && !isHomework(); }
    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    QString title;
    std::vector<LessonStep> steps;
    QString part;    ///< its heading in the menu, if it is bundled
    QString student; ///< who handed it in, if it is handed-in work
    QString path;    ///< of the file that it was read from

    bool isHandedIn() const { return !student.isEmpty(); }
    bool hasHomework() const { return std::ranges::any_of(steps, &LessonStep::isHomework); }
};

/// Gives each question that shows the previous step that step's scene, if it is of the same table. Call it whenever the
/// steps have changed.
void settleQuestions(Lesson& lesson);

/// What the step starts with, before any guess or work.
const Project& openingScene(const LessonStep& step);
/// What goes with its answer.
Project answerScene(const LessonStep& step);
/// Whether it opens with rows alone, and no results.
bool opensWithRows(const LessonStep& step);
/// Whether it opens without metrics and captions, which could give its answer away.
bool opensWithoutNumbers(const LessonStep& step);

/// Every scene that the lesson holds.
std::vector<Project*> scenesOf(Lesson& lesson);
/// The lesson with the bytes of its data files inside it.
Lesson withEmbeddedData(Lesson lesson, const Job& job);

// The file, in lesson_json.cpp.

/// Throws an InputError that names the file and the step at fault.
Lesson loadLesson(const QString& path);
/// Embedded data is written once, however many steps use it.
void saveLesson(const Lesson& lesson, const QString& path);
/// Without the bytes of embedded files. Paths are relative to `folder`, if one is given.
QJsonObject toJson(const Lesson& lesson, const QString& folder);
QJsonObject workToJson(const LessonStep& step, const QString& folder);
StepWork workFromJson(const QJsonObject& json, const LessonStep& step, const QString& folder);

struct ListedLesson {
    QString path;
    QString title;
    QString part;
};
ListedLesson listLesson(const QString& path);
/// The paths of the lessons that ship with the program, in order.
QStringList bundledLessons();

} // namespace cutpoint
