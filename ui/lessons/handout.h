#pragma once

#include "core/project/lesson.h"

namespace cutpoint {

/// A PDF of every step, with its text and pictures. A lesson is printed as its student's copy, with lines to write on.
/// Handed-in work is printed with the student's settings, answers and verdicts. Throws an InputError or Cancelled.
void writeHandout(const Lesson& lesson, const QString& path, const Job& job);

} // namespace cutpoint
