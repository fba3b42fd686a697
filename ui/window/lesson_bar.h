#pragma once

#include "core/project/lesson.h"
#include "ui/style/widgets.h"

class QLabel;
class QPushButton;

namespace cutpoint {

class Document;
class ViewState;

/// The text of a lesson's step, and the way through its steps. The user stays free to change anything.
class LessonBar : public Card {
    Q_OBJECT

public:
    /// While presenting it has no buttons: a clicker's Page Down and Page Up do their work.
    LessonBar(Document& document, ViewState& viewState, QWidget* parent = nullptr);

    void start(Lesson lesson);
    void leave();
    /// Shows the answer if one is hidden, and otherwise goes to the next step.
    void forward();
    void back();

Q_SIGNALS:
    /// Whoever guards unsaved work calls `go`, or does not.
    void stepWanted(const std::function<void()>& go);
    void sceneWanted(const cutpoint::Project& scene, const QString& title);

private:
    void goTo(std::size_t index);
    void refresh();

    Document& document_;
    ViewState& viewState_;
    Lesson lesson_;
    std::size_t index_ = 0;
    bool guessing_ = false;
    QLabel* title_;
    QLabel* text_;
    QPushButton* return_;
    QPushButton* back_;
    QPushButton* forward_;
};

} // namespace cutpoint
