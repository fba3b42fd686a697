#pragma once

#include "core/project/lesson.h"

namespace cutpoint {

/// A PDF of every step's text and pictures. A lesson is printed as its student's copy, with lines to write on, and
/// `withAnswers` puts each answer after its step. Handed-in work has the student's settings, answers and verdicts.
/// Throws an InputError or Cancelled.
void writeHandout(Lesson lesson, bool withAnswers, const QString& path, const Job& job);

} // namespace cutpoint
