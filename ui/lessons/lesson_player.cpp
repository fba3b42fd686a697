#include "ui/lessons/lesson_player.h"

#include "core/project/homework.h"
#include "ui/document/document.h"
#include "ui/lessons/lesson_store.h"
#include "ui/panels/dashboard.h"
#include "ui/panels/view_state.h"

namespace cutpoint {
namespace {

/// The boundary that the class has drawn stays, to be seen beside the answer.
void carryGuess(const std::vector<PanelState>& from, std::vector<PanelState>& to) {
    const auto drawn = std::ranges::find(from, "guess", &PanelState::figure);
    for (PanelState& panel : to)
        if (panel.figure == "guess" && !panel.options.contains("lines") && drawn != from.end() &&
            drawn->options.contains("lines"))
            panel.options["lines"] = drawn->options["lines"];
}

} // namespace

LessonPlayer::LessonPlayer(Document& document, const Dashboard& dashboard, ViewState& viewState)
    : document_(document), dashboard_(dashboard), viewState_(viewState) {
    keeping_.setSingleShot(true);
    keeping_.setInterval(500);
    connect(&keeping_, &QTimer::timeout, this, &LessonPlayer::keepWork);
    connect(&document, &Document::experimentChanged, this, &LessonPlayer::followDocument);
    connect(&dashboard, &Dashboard::statesChanged, this, &LessonPlayer::recordScene);
}

LessonPlayer::~LessonPlayer() {
    if (keeping_.isActive())
        keepWork();
}

void LessonPlayer::start(Lesson lesson) {
    leave();
    rememberLesson(lesson);
    std::size_t first = 0;
    if (lesson.isHandedIn() && lesson.hasHomework())
        first = std::ranges::find_if(lesson.steps, &LessonStep::isHomework) - lesson.steps.begin();
    const QString problem = !lesson.isHandedIn() && lesson.hasHomework() ? resumeWork(lesson) : QString();
    begin(std::move(lesson), first, false);
    Q_EMIT started();
    if (!problem.isEmpty())
        Q_EMIT failed(problem);
}

QString LessonPlayer::resumeWork(Lesson& lesson) {
    try {
        workPath_ = workPathFor(lesson.path);
        restoreWork(lesson, workPath_);
        return {};
    } catch (const InputError& error) {
        const QString problem = tr("Your earlier work on this lesson cannot all be read. %1").arg(error.message());
        const QString aside = workPath_.isEmpty() ? QString() : setWorkAside(workPath_);
        if (aside.isEmpty()) {
            workPath_.clear();
            return problem + ' ' + tr("New work will not be kept: hand it in before you close the lesson.");
        }
        keeping_.start(); // what could be read
        return problem + ' ' + tr("That file is kept as %1.").arg(aside);
    }
}

void LessonPlayer::preview(Lesson lesson, std::size_t index) {
    if (!isPreview())
        leave();
    begin(std::move(lesson), index, true);
}

void LessonPlayer::begin(Lesson lesson, std::size_t index, bool preview) {
    lesson_ = std::move(lesson);
    preview_ = preview;
    visits_.clear();
    enter(index, false);
}

void LessonPlayer::revise(Lesson lesson) {
    const LessonStep was = step();
    lesson_ = std::move(lesson);
    // The settings on screen are the step's own, which go with the answer.
    if (step().isQuestion() && !was.isQuestion())
        showsAnswer_ = true;
    if (was.isQuestion() && (!step().isQuestion() || step().before != was.before))
        enter(index_, false);
    else
        Q_EMIT changed();
}

void LessonPlayer::leave() {
    if (keeping_.isActive())
        keepWork();
    lesson_ = {};
    index_ = 0;
    visits_.clear();
    shown_.reset();
    workPath_.clear();
    viewState_.setResultsHidden(false);
    Q_EMIT changed();
}

bool LessonPlayer::offersAnswer() const {
    return isOpen() && step().isHomework() && step().hasAnswer();
}

Project LessonPlayer::scriptedScene() const {
    if (lesson_.isHandedIn())
        return workedScene(lesson_, index_);
    return showsAnswer_ ? answerScene(step()) : startingScene(lesson_, index_);
}

void LessonPlayer::forward() {
    if (isGuessing())
        toggleAnswer();
    else if (canGoOn())
        goTo(index_ + 1);
}

void LessonPlayer::back() {
    if (canGoBack())
        goTo(index_ - 1);
}

void LessonPlayer::goTo(std::size_t index) {
    Q_EMIT stepWanted([this, index] { enter(index, false); });
}

void LessonPlayer::returnToStep() {
    Q_EMIT stepWanted([this] {
        if (!isOpen())
            return;
        visit(scriptedScene());
        recordScene();
        Q_EMIT changed();
    });
}

void LessonPlayer::toggleAnswer() {
    if (step().isQuestion() ? step().before.has_value() : step().solution.has_value()) {
        Q_EMIT stepWanted([this, index = index_, shown = !showsAnswer_] { enter(index, shown); });
        return;
    }
    standAt(index_, !showsAnswer_);
    Q_EMIT changed();
}

void LessonPlayer::enter(std::size_t index, bool showsAnswer) {
    if (index >= lesson_.steps.size())
        return; // the lesson was left while a question about unsaved work was open
    standAt(index, showsAnswer);
    visit(showsAnswer ? answerScene(step()) : workedScene(lesson_, index));
    Q_EMIT changed();
}

void LessonPlayer::standAt(std::size_t index, bool showsAnswer) {
    using enum ViewState::Hidden;
    index_ = index;
    showsAnswer_ = showsAnswer;
    viewState_.setHidden(!showsAnswer && opensWithRows(step()) ? ResultsAndTheirPanels
                         : withholdsNumbers()                  ? Numbers
                                                               : Nothing);
}

void LessonPlayer::visit(Project scene) {
    if (scene.experiment.recipe.data == document_.experiment().recipe.data)
        carryGuess(dashboard_.states(), scene.panels);
    shown_.reset();
    Q_EMIT sceneWanted(scene, step().title);
    shown_ = document_.file();
    visits_.push_back({shown_, index_, showsAnswer_});
}

/// Undo can go back to another step's settings. The lesson goes with it, so that they are not taken for work on this
/// one.
void LessonPlayer::followDocument() {
    const auto visit = std::ranges::find(visits_, document_.file(), &Visit::file);
    if (visit == visits_.end())
        return;
    if (std::exchange(shown_, visit->file) != visit->file) {
        standAt(visit->index, visit->showsAnswer);
        Q_EMIT changed();
    }
    recordScene();
}

void LessonPlayer::recordScene() {
    if (shown_ != document_.file() || !step().isHomework() || lesson_.isHandedIn() || (showsAnswer_ && step().solution))
        return;
    Project scene = document_.project();
    scene.panels = dashboard_.states();
    const bool untouched = scene == startingScene(lesson_, index_);
    lesson_.steps[index_].work.scene = untouched ? std::nullopt : std::optional(scene);
    if (!workPath_.isEmpty()) {
        markAsKept(document_);
        keeping_.start();
    }
}

void LessonPlayer::write(const QString& text) {
    lesson_.steps.at(index_).work.text = text;
    if (!workPath_.isEmpty())
        keeping_.start();
}

void LessonPlayer::clearWork() {
    for (LessonStep& each : lesson_.steps)
        each.work = {};
    if (!workPath_.isEmpty())
        keepWork();
    goTo(0);
}

void LessonPlayer::keepWork() {
    keeping_.stop();
    try {
        saveWork(lesson_, workPath_);
    } catch (const InputError& error) {
        Q_EMIT failed(tr("Your work cannot be kept: hand it in before you close the lesson. %1").arg(error.message()));
    }
}

} // namespace cutpoint
