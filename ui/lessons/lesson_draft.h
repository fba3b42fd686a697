#pragma once

#include "core/base/files.h"
#include "core/project/lesson.h"

#include <QTimer>
#include <QUndoStack>

#include <future>

namespace cutpoint {

/// The lesson that is being edited. Every change can be undone, and is written to its file a moment later, off the UI
/// thread, since the data inside may be large.
class LessonDraft : public QObject {
    Q_OBJECT

public:
    LessonDraft();
    ~LessonDraft() override;

    /// Its file is not written until something changes.
    void open(Lesson lesson, std::size_t index);
    /// Gives up whatever could not be saved.
    void close();
    bool isOpen() const { return !state_.lesson.steps.empty(); }
    Lesson lesson() const;
    std::size_t index() const { return state_.index; }
    const LessonStep& step() const { return state_.lesson.steps.at(state_.index); }
    QUndoStack& history() { return history_; }

    void select(std::size_t index);
    void setTitle(const QString& title);
    /// Typing in one step is one step of undo.
    void setStep(const LessonStep& step, bool typing);
    /// After the selected step.
    void addStep(const Project& scene);
    void replaceStep(const LessonStep& step);
    void moveStep(int by);
    void removeStep();

    /// False if changes are left unwritten; `problem` says why.
    bool save();
    /// The lesson goes on in this file. A draft is deleted once it is safe there.
    void saveAs(const QString& path);
    const QString& problem() const { return problem_; }

Q_SIGNALS:
    /// `inForm` if the change was made to the words or options on show, which then need not be shown again.
    void changed(bool inForm);
    /// The path or the problem.
    void fileChanged();

private:
    struct State {
        Lesson lesson;
        std::size_t index = 0;
    };
    class Edit;

    void push(State state, bool inForm, int mergeId = -1);
    void adopt(const State& state, bool inForm);
    bool mayWrite();
    void autosave();
    void startWriting(const QString& path, std::launch policy);
    /// Waits for the write under way, if there is one.
    void finishWriting();
    bool write(const QString& path);

    State state_;
    QString path_;
    FileStamp stamp_; ///< of the file as it was last read or written
    bool unsaved_ = false;
    QString problem_;
    std::future<QString> writing_; ///< gives the path
    QTimer saving_;
    QUndoStack history_;
};

} // namespace cutpoint
