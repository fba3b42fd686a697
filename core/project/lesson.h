#pragma once

#include "core/project/project.h"

namespace cutpoint {

struct LessonStep {
    QString title;
    QString text;   ///< plain text, with live figures such as {accuracy}
    QString answer; ///< if there is one, it and the results stay hidden until the class has guessed
    Project scene;  ///< whole, so that steps can be visited in any order
};

struct Lesson {
    QString title;
    std::vector<LessonStep> steps;
};

/// Throws an InputError that names the file and the step at fault.
Lesson loadLesson(const QString& path);
/// The paths of the lessons that ship with the program, in order.
QStringList bundledLessons();
QString lessonTitle(const QString& path);

/// Adds a step to the end of a lesson file, or makes the file. The steps that are there keep their settings.
void appendStep(const QString& path, const LessonStep& step);

} // namespace cutpoint
