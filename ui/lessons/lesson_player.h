#pragma once

#include "core/project/lesson.h"
#include "ui/document/work.h"

#include <QTimer>

namespace cutpoint {

class Dashboard;
class Document;
class ViewState;

/// The way through a lesson's steps, and the student's work on them. The user stays free to change anything.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    LessonPlayer(Document& document, const Dashboard& dashboard, ViewState& viewState);
    ~LessonPlayer() override;

    /// With the work that was done on it before. Handed-in work starts at its first piece of homework.
    void start(Lesson lesson);
    /// Shows a step of a lesson that is being edited. No work on it is kept.
    void preview(Lesson lesson, std::size_t index);
    /// Takes the editor's changes, and leaves the settings on screen unless a question now opens with others.
    void revise(Lesson lesson);
    void leave();

    bool isOpen() const { return !lesson_.steps.empty(); }
    bool isPreview() const { return isOpen() && preview_; }
    const Lesson& lesson() const { return lesson_; }
    std::size_t index() const { return index_; }
    const LessonStep& step() const { return lesson_.steps.at(index_); }
    bool showsAnswer() const { return showsAnswer_; }
    bool isGuessing() const { return isOpen() && step().isQuestion() && !showsAnswer_; }
    bool withholdsNumbers() const { return isOpen() && opensWithoutNumbers(step()) && !showsAnswer_; }
    /// The step is homework whose answer can be asked for.
    bool offersAnswer() const;
    bool canGoBack() const { return isOpen() && index_ > 0; }
    bool canGoOn() const { return isGuessing() || index_ + 1 < lesson_.steps.size(); }
    /// What `returnToStep` restores: in handed-in work, the student's settings.
    Project scriptedScene() const;

    /// Shows the answer to an open question, and otherwise goes to the next step.
    void forward();
    void back();
    void goTo(std::size_t index);
    void returnToStep();
    /// Between the student's own work and the answer.
    void toggleAnswer();

    void write(const QString& text);
    void clearWork();

Q_SIGNALS:
    /// Whoever guards unsaved work calls `go`, or does not.
    void stepWanted(const std::function<void()>& go);
    void sceneWanted(const cutpoint::Project& scene, const QString& title);
    void started();
    /// The lesson, the step or whether its answer is shown.
    void changed();
    void failed(const QString& message);

private:
    /// A scene that was put into the document, which gave it a file of its own.
    struct Visit {
        DocumentFilePtr file;
        std::size_t index = 0;
        bool showsAnswer = false;
    };

    /// Restores the earlier work, and says what went wrong, if anything. A file that cannot be read is never replaced.
    QString resumeWork(Lesson& lesson);
    void begin(Lesson lesson, std::size_t index, bool preview);
    void enter(std::size_t index, bool showsAnswer);
    void standAt(std::size_t index, bool showsAnswer);
    void visit(Project scene);
    void followDocument();
    void recordScene();
    void keepWork();

    Document& document_;
    const Dashboard& dashboard_;
    ViewState& viewState_;
    Lesson lesson_;
    std::size_t index_ = 0;
    bool showsAnswer_ = false;
    bool preview_ = false;
    std::vector<Visit> visits_;
    DocumentFilePtr shown_; ///< of the visit that the document was last seen at
    QString workPath_;      ///< empty if no work is kept
    QTimer keeping_;        ///< runs while there is work to write
};

} // namespace cutpoint
