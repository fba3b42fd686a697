#pragma once

#include "core/project/lesson.h"
#include "core/project/scene_view.h"

namespace cutpoint {

/// The lesson without answers, solutions or work. A question asks for a written answer, at the picture that it opens
/// with. A step that would start at the solution of the exercise before it goes on from the student's work instead.
Lesson studentCopy(Lesson lesson);

/// The file that a student hands in: the student's copy with the work, and with its data inside.
Lesson handedIn(const Lesson& lesson, const QString& student, const Job& job);

/// Where the step at this index starts for this student, before any work on it.
Project startingScene(const Lesson& lesson, std::size_t index);
/// Where the student left it.
Project workedScene(const Lesson& lesson, std::size_t index);

/// How an exercise stands.
struct ExerciseVerdict {
    bool done = false;
    QStringList goals; ///< each with its mark and value
    QString objection; ///< why the goals do not count, if they do not

    /// "Done" or "Not done", and then the goals and any objection.
    QStringList lines() const;
};

/// The keys of those settings in which `experiment` has other rows, another label or another split than the step.
QStringList changesToProblem(const LessonStep& step, const Experiment& experiment);

/// Goals count only while the rows, label and split are the step's own, apart from what it offers as a control or lets
/// the student change. `view` is of `experiment`, or has no run.
ExerciseVerdict judgeExercise(const LessonStep& step, const Experiment& experiment, const View& view,
                              const Threshold& threshold);

/// A step as the student left it. No file holds a verdict: it comes from training again.
struct WorkedStep {
    TrainedScene results; ///< has no run if the settings cannot be trained; the verdict then says why
    QString text;         ///< with its live numbers filled in
    ExerciseVerdict verdict;
};
WorkedStep workedStep(const Lesson& lesson, std::size_t index, Pipeline& pipeline, const Job& job);

} // namespace cutpoint
