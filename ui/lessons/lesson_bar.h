#pragma once

#include "ui/style/widgets.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace cutpoint {

class Document;
class LessonPlayer;
class StepControls;
class ViewState;

/// The text of a lesson's step, with its controls, its exercise and the box for a written answer.
class LessonBar : public Card {
    Q_OBJECT

public:
    /// While presenting, it leaves its buttons to the PresentBar.
    LessonBar(LessonPlayer& player, Document& document, const ViewState& viewState);

Q_SIGNALS:
    /// To see all answers and verdicts, and to hand them in.
    void workWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeButtons();
    void showStep();
    void showResults();

    LessonPlayer& player_;
    Document& document_;
    const ViewState& viewState_;
    QLabel* title_;
    QLabel* text_;
    StepControls* controls_;
    QLabel* exercise_;
    QPlainTextEdit* written_;
    QPushButton* return_;
    QPushButton* answer_;
    QPushButton* work_;
    QPushButton* back_;
    QPushButton* forward_;
    QWidget* buttons_;
};

} // namespace cutpoint
