#pragma once

#include "tests/core/course/picture.h"
#include "tests/support/suite.h"

#include <QTest>

#include <functional>
#include <map>

namespace cutpoint::test {

/// Checks what a step says. It is given the picture that the step opens with, and the one that goes with its answer.
using Claim = std::function<void(const Picture& first, const Picture& then)>;
/// By the step's title.
using LessonClaims = std::map<QString, Claim>;
/// By the lesson's title.
using CourseClaims = std::map<QString, LessonClaims>;

// One for each part of the course.
CourseClaims claimsOfFirstSteps();
CourseClaims claimsOfLearning();
CourseClaims claimsOfModels();
CourseClaims claimsOfPractice();

/// For a step that has only one picture.
inline Claim shows(const std::function<void(const Picture&)>& check) {
    return [check](const Picture& picture, const Picture&) { check(picture); };
}

} // namespace cutpoint::test
