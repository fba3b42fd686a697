#pragma once

#include "ui/lessons/lesson_draft.h"
#include "ui/style/widgets.h"

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace cutpoint {

class Dashboard;
class Document;
class LessonPlayer;
class StepForm;
class ViewState;

/// A pane beside the panels, so that a step's view is set up in the window itself. It makes way while presenting.
class LessonEditor : public Card {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    LessonEditor(LessonPlayer& player, const Document& document, const Dashboard& dashboard,
                 const ViewState& viewState);

    const LessonDraft& draft() const { return draft_; }
    /// Its first step is what is on screen.
    void startLesson();
    /// The one that the player has open. A bundled lesson is edited as a copy.
    void editOpenLesson();
    /// To the lesson being edited, or else as the start of a new one.
    void addView();

    bool save() { return draft_.save(); }
    /// Calls `then` once the lesson is saved, or the user has given up what cannot be.
    void afterSaving(const Then& then);

Q_SIGNALS:
    /// Whoever guards unsaved work calls `start` or `go`, or does not.
    void lessonWanted(const QString& path, const std::function<void()>& start);
    void stepWanted(const std::function<void()>& go);
    void failed(const QString& message);
    void shownOrHidden();

private:
    QWidget* makeHeading();
    QLayout* makeStepButtons();
    QWidget* makeFileRow();
    std::optional<Project> takeView();
    void replaceView();
    void preview();
    void finish();
    void remove();
    void showLesson(bool inForm);
    void showFile();
    void showOrHide();
    void followPlayer();

    LessonPlayer& player_;
    const Document& document_;
    const Dashboard& dashboard_;
    const ViewState& viewState_;
    LessonDraft draft_;
    bool following_ = false; ///< the selection is being moved to the player's step
    QLineEdit* title_;
    QListWidget* steps_;
    StepForm* form_;
    QPushButton* preview_;
    QPushButton* up_;
    QPushButton* down_;
    QPushButton* delete_;
    QLabel* file_;
};

} // namespace cutpoint
