#pragma once

#include <QString>

#include <functional>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QWidget;

// Small pieces that the lesson's widgets share.

namespace cutpoint {

class LessonPlayer;

/// Bold plain text, which wraps.
QLabel* headingLabel(const QString& text = {});
/// A click leaves the focus where it is, so that Space and the arrows go on working the window.
QPushButton* lessonButton(const QString& name, const QString& text, const std::function<void()>& onClick);
void fitToLines(QPlainTextEdit& box, int lines);
/// Asks without blocking, and calls `then` if the answer is `action` rather than Cancel.
void confirm(QWidget* parent, const QString& title, const QString& text, const QString& action,
             const std::function<void()>& then);

/// Sets the text and state of the buttons that move through a lesson.
void updateStepButtons(const LessonPlayer& player, QPushButton& back, QPushButton& forward, QPushButton& answer);

} // namespace cutpoint
