#include "ui/lessons/lesson_draft.h"

#include "core/base/text.h"
#include "ui/lessons/lesson_store.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace cutpoint {

class LessonDraft::Edit : public QUndoCommand {
public:
    Edit(LessonDraft& draft, State after, bool inForm, int mergeId)
        : draft_(draft), before_(draft.state_), after_(std::move(after)), inForm_(inForm), mergeId_(mergeId) {}

    void undo() override { draft_.adopt(before_, false); }
    void redo() override { draft_.adopt(after_, std::exchange(inForm_, false)); }
    int id() const override { return mergeId_; }
    bool mergeWith(const QUndoCommand* next) override {
        after_ = static_cast<const Edit*>(next)->after_;
        return true;
    }

private:
    LessonDraft& draft_;
    State before_;
    State after_;
    bool inForm_;
    int mergeId_;
};

LessonDraft::LessonDraft() {
    saving_.setSingleShot(true);
    saving_.setInterval(1000);
    connect(&saving_, &QTimer::timeout, this, &LessonDraft::autosave);
}

LessonDraft::~LessonDraft() {
    disconnect();
    history_.disconnect();
    save();
}

void LessonDraft::open(Lesson lesson, std::size_t index) {
    close();
    path_ = lesson.path;
    stamp_ = stampOf(path_);
    state_ = {std::move(lesson), index};
    Q_EMIT changed(false);
    Q_EMIT fileChanged();
}

void LessonDraft::close() {
    finishWriting();
    state_ = {};
    unsaved_ = false;
    problem_.clear();
    history_.clear();
}

Lesson LessonDraft::lesson() const {
    Lesson lesson = state_.lesson;
    lesson.path = path_;
    return lesson;
}

void LessonDraft::select(std::size_t index) {
    if (index < state_.lesson.steps.size() && std::exchange(state_.index, index) != index)
        Q_EMIT changed(false);
}

void LessonDraft::setTitle(const QString& title) {
    State state = state_;
    state.lesson.title = title;
    push(std::move(state), true, 0);
}

void LessonDraft::setStep(const LessonStep& step, bool typing) {
    State state = state_;
    state.lesson.steps.at(state.index) = step;
    push(std::move(state), true, typing ? static_cast<int>(index()) + 1 : -1);
}

void LessonDraft::addStep(const Project& scene) {
    State state = state_;
    std::vector<LessonStep>& steps = state.lesson.steps;
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(++state.index), {.scene = scene, .slider = step().slider});
    push(std::move(state), false);
}

void LessonDraft::replaceStep(const LessonStep& step) {
    State state = state_;
    state.lesson.steps.at(state.index) = step;
    push(std::move(state), false);
}

void LessonDraft::moveStep(int by) {
    State state = state_;
    state.index += by;
    std::swap(state.lesson.steps.at(index()), state.lesson.steps.at(state.index));
    push(std::move(state), false);
}

void LessonDraft::removeStep() {
    State state = state_;
    std::vector<LessonStep>& steps = state.lesson.steps;
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(state.index));
    state.index = std::min(state.index, steps.size() - 1);
    push(std::move(state), false);
}

void LessonDraft::push(State state, bool inForm, int mergeId) {
    settleQuestions(state.lesson);
    history_.push(new Edit(*this, std::move(state), inForm, mergeId));
}

void LessonDraft::adopt(const State& state, bool inForm) {
    state_ = state;
    unsaved_ = true;
    saving_.start();
    Q_EMIT changed(inForm);
}

bool LessonDraft::save() {
    finishWriting();
    return !unsaved_ || (mayWrite() && write(path_));
}

void LessonDraft::autosave() {
    if (writing_.valid())
        saving_.start();
    else if (unsaved_ && mayWrite())
        startWriting(path_, std::launch::async);
}

void LessonDraft::saveAs(const QString& path) {
    finishWriting();
    const QString earlier = path_;
    const bool own = stampOf(earlier) == stamp_;
    if (write(path) && own && isDraft(earlier) && !isSameFile(earlier, path))
        forgetLesson(earlier);
}

bool LessonDraft::mayWrite() {
    if (!QFileInfo::exists(path_) || stampOf(path_) == stamp_)
        return true;
    problem_ = tr("%1 has been changed by another window or program. Save your lesson under another name.")
                   .arg(quoted(QFileInfo(path_).fileName()));
    Q_EMIT fileChanged();
    return false;
}

/// On this thread, where the caller's `ProtectedFiles` hold.
bool LessonDraft::write(const QString& path) {
    startWriting(path, std::launch::deferred);
    finishWriting();
    return problem_.isEmpty();
}

void LessonDraft::startWriting(const QString& path, std::launch policy) {
    unsaved_ = false;
    writing_ = std::async(policy, [this, lesson = state_.lesson, path] {
        const QScopeGuard notify(
            [this] { QMetaObject::invokeMethod(this, &LessonDraft::finishWriting, Qt::QueuedConnection); });
        saveLesson(lesson, path);
        return path;
    });
}

void LessonDraft::finishWriting() {
    if (!writing_.valid())
        return;
    try {
        path_ = writing_.get();
        stamp_ = stampOf(path_);
        problem_.clear();
        rememberLesson(lesson());
    } catch (const InputError& error) {
        unsaved_ = true;
        problem_ = error.message();
    }
    Q_EMIT fileChanged();
}

} // namespace cutpoint
