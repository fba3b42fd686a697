#pragma once

#include "core/project/lesson.h"

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;

namespace cutpoint {

class GoalRows;

/// The words, question, homework and controls of one step.
class StepForm : public QWidget {
    Q_OBJECT

public:
    /// `takeView` gives what is on screen, or nothing if that cannot go into a lesson.
    explicit StepForm(std::function<std::optional<Project>()> takeView);

    /// Always one that can be saved and opened again.
    const LessonStep& step() const { return step_; }
    void setStep(const LessonStep& step);
    void focusTitle();

Q_SIGNALS:
    /// By the user.
    void edited(bool typing);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fitToFont();
    void addWords(QVBoxLayout& layout);
    void addQuestion(QVBoxLayout& layout);
    void addHomework(QVBoxLayout& layout);
    void addControls(QVBoxLayout& layout);
    void showControls();
    void readWords();
    void readControls();
    void takeBefore();
    void takeSolution();
    void finishEdit(bool typing = false);
    void showWhatApplies();

    std::function<std::optional<Project>()> takeView_;
    LessonStep step_;
    QLineEdit* title_;
    QPlainTextEdit* text_;
    QPlainTextEdit* answer_;
    QLabel* slip_;
    QComboBox* before_;
    QWidget* beforeRow_;
    GoalRows* goals_;
    QCheckBox* written_;
    QPushButton* solution_;
    QLabel* solutionNote_;
    std::array<QComboBox*, maxControls> controls_{};
    QCheckBox* slider_;
};

} // namespace cutpoint
