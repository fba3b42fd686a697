// The document's opening and training. It describes its situation to the scheduler, and does what that says.

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/document/results.h"
#include "ui/document/scheduler.h"
#include "ui/document/trainer.h"

#include <QTimer>
#include <QUndoStack>

namespace cutpoint {
namespace {

/// Results are dimmed only once they have been out of date for this long, so that quick training does not flicker.
constexpr double secondsBeforeDimming = 3 * briefSeconds;

/// Under cross-validation the held-out scores come last. Until then figures fall back on the training rows.
bool awaitsHeldOutScores(const Run& run, Subset subset) {
    return run.state == Run::State::Training && subset == Subset::Test && !run.test &&
           run.fit->recipe.validation.kind != ValidationKind::None;
}

} // namespace

void Document::open(const Project& project, const DocumentFile& file) {
    startOpening({project, std::make_shared<DocumentFile>(file)});
}

void Document::reread() {
    startOpening({.project = project(), .file = file(), .rereads = true});
}

void Document::retryOpening(const Experiment& experiment) {
    if (!opening_)
        return;
    Opening mended = *opening_;
    mended.project.experiment = experiment;
    startOpening(std::move(mended));
}

std::optional<Project> Document::unopened() const {
    return opening_ ? std::optional(opening_->project) : std::nullopt;
}

void Document::startOpening(Opening opening) {
    opening_ = std::move(opening);
    opening_->underWay = true;
    refusal_.reset();
    trainer_->pacer().setPaused(false);
    startTraining(opening_->project.experiment, true);
    Q_EMIT statusChanged();
}

/// An opening succeeds once its table is read. Training goes on in the same task.
void Document::onTableRead(const TablePtr& table, const Recipe& recipe) {
    // After an edit the table is shown together with its first result, so that painting does not flicker.
    if (!isOpening())
        return;
    Opening opening = *std::exchange(opening_, std::nullopt);
    if (opening.rereads && opening.project.experiment.recipe == experiment().recipe)
        opening.project = project(); // with any threshold or pin that came during the reading
    const bool first = !view().table;
    resume();
    trainNextEditAtOnce();
    allowedLargeFeatures_.reset();
    Work work{opening.project.experiment, {}, opening.file};
    for (const PinnedRecipe& pin : opening.project.pins)
        work.pins.push_back({pin});
    push(std::move(work), tr("Open %1").arg(table->name));
    if (first)
        undoStack_->clear();
    results_->showTable(table, recipe);
    showSubset(opening.project.subset);
    Q_EMIT opened(opening.project);
}

void Document::train() {
    if (isOpening())
        return;
    resume();
    refusal_.reset();
    startTraining(experiment(), false);
    Q_EMIT statusChanged();
}

void Document::stop() {
    if (activity() == Activity::Idle)
        return;
    if (!trainer_->stop())
        trainer_->cancel();
    trainer_->pacer().setPaused(false);
    opening_.reset();
    halted_ = true;
    Q_EMIT statusChanged();
}

void Document::resume() {
    halted_ = false;
    failure_.reset();
}

Document::Activity Document::activity() const {
    if (trainer_->task() != Trainer::Task::Training)
        return trainer_->task() == Trainer::Task::None ? Activity::Idle : Activity::Training;
    if (trainer_->stage() == Observer::Stage::Reading)
        return isOpening() || experiment().recipe.data != view().recipe.data ? Activity::Reading : Activity::Training;
    return trainer_->pacer().paused() ? Activity::Paused : Activity::Training;
}

bool Document::outOfDate() const {
    if (!wholeRun())
        return false;
    if (awaitsHeldOutScores(*wholeRun(), view().subset))
        return true;
    if (trainer_->task() == Trainer::Task::Training && !isOpening())
        return wholeRun()->recipe != experiment().recipe && trainer_->seconds() > secondsBeforeDimming;
    return !hasCurrentRun() || (lacksTuning() && trainer_->task() != Trainer::Task::Tuning);
}

bool Document::waitsForTrain() const {
    return trainingSeconds_ > longestUnaskedSeconds_ && wholeRun() && experiment().recipe.data == view().recipe.data;
}

bool Document::hasCurrentRun() const {
    return canPin() && wholeRun()->recipe == experiment().recipe;
}

bool Document::lacksTuning() const {
    return experiment().decision.rule != Rule::None && wholeRun() && !wholeRun()->tuning;
}

/// The first pin that lacks its run or, under a threshold rule, its tuning scores.
const KeptRun* Document::unfinishedPin() const {
    const auto found = std::ranges::find_if(work_.pins, [this](const KeptRun& kept) {
        const auto& [run, triedTraining, triedTuning] = *kept.slot;
        return !triedTraining || (experiment().decision.rule != Rule::None && run && !run->tuning && !triedTuning);
    });
    return found == work_.pins.end() ? nullptr : &*found;
}

Situation Document::situation() const {
    using Busy = Situation::Busy;
    const auto busy = [this] {
        switch (trainer_->task()) {
        case Trainer::Task::None:
            return Busy::No;
        case Trainer::Task::Tuning:
            return Busy::Tuning;
        case Trainer::Task::Pin:
            return Busy::TrainingPin;
        case Trainer::Task::Training:
            break;
        }
        if (isOpening())
            return Busy::Opening;
        return trainer_->isTraining(experiment().recipe) ? Busy::TrainingCurrentRecipe : Busy::TrainingOldRecipe;
    };
    return {.busy = busy(),
            .endsSoon = trainer_->isAtFullSpeed() && trainingSeconds_ < briefSeconds,
            .halted = halted_,
            .waitsForTrain = waitsForTrain(),
            .lacksRun = !hasCurrentRun(),
            .lacksTuning = lacksTuning(),
            .lacksPins = unfinishedPin() != nullptr};
}

/// Called after every edit and whenever a task ends.
void Document::schedule() {
    showTrainedPins();
    // Training that an edit cuts short would have taken at least as long as it has.
    if (trainer_->isAtFullSpeed() && !trainer_->isTraining(experiment().recipe))
        trainingSeconds_ = std::max(trainingSeconds_, trainer_->seconds());
    switch (nextStep(situation())) {
    case NextStep::CarryOn:
        break;
    case NextStep::AskAgainSoon:
        QTimer::singleShot(static_cast<int>(1000 * briefSeconds), this, &Document::schedule);
        break;
    case NextStep::Rest:
        trainer_->cancel();
        break;
    case NextStep::Train:
        startTraining(experiment(), false);
        break;
    case NextStep::Tune:
        startTuning();
        break;
    case NextStep::TrainPin:
        startPin(*unfinishedPin());
        break;
    }
    Q_EMIT statusChanged();
}

void Document::startTraining(const Experiment& experiment, bool reread) {
    // A large table is the user's own choice, but one click on the degree can ask for gigabytes.
    const FeatureSettings& features = experiment.recipe.features;
    const bool askAboutMemory = features.degree > 1 && features != allowedLargeFeatures_;
    trainer_->train(
        {experiment.recipe, experiment.decision, reread, askAboutMemory, trainingSeconds_ > briefSeconds},
        [this](const RunPtr& run) {
            trainingSeconds_ = run->seconds.prepare + run->seconds.fit + run->seconds.evaluate;
            trainer_->pacer().setPaused(false);
            results_->showRun(run);
            schedule();
        },
        [this, recipe = experiment.recipe](const InputError& error) { onFailure(error, recipe); });
}

void Document::startTuning() {
    trainer_->tune(
        wholeRun(),
        [this](const RunPtr& run) {
            results_->showRun(run);
            halted_ = lacksTuning(); // asking again would give no more
            schedule();
        },
        [this](const InputError& error) { onFailure(error, experiment().recipe); });
}

/// A pin is first trained. If it comes here again, that is to be tuned.
void Document::startPin(const KeptRun& kept) {
    const auto finish = [this, slot = kept.slot, tuning = kept.slot->triedTraining](const RunPtr& run) {
        *slot = {.run = run, .triedTraining = true, .triedTuning = tuning};
        schedule();
    };
    const auto failed = [this, finish, name = kept.pin.name, run = kept.slot->run](const InputError& error) {
        refusal_ = InputError((run ? tr("The goal cannot be applied to the pinned run %1. %2")
                                   : tr("The pinned run %1 cannot be trained. %2"))
                                  .arg(quoted(name), error.message()));
        finish(run);
    };
    if (kept.slot->triedTraining)
        trainer_->tunePin(kept.slot->run, finish, failed);
    else
        trainer_->trainPin(kept.pin.recipe, finish, failed);
}

void Document::onSnapshot(const RunPtr& run) {
    // Such a snapshot is dimmed, which would flicker if the held-out scores came a moment later.
    const bool early = trainer_->isAtFullSpeed() && trainer_->seconds() < secondsBeforeDimming;
    if (early && awaitsHeldOutScores(*run, view().subset))
        return;
    results_->showRun(run);
}

void Document::onFailure(const InputError& error, const Recipe& recipe) {
    if (isOpening()) {
        opening_->underWay = false;
        refusal_ = error;
        Q_EMIT openingFailed();
    } else if (recipe == experiment().recipe) {
        failure_ = error;
        halted_ = true;
        if (const TablePtr table = trainer_->table(); table && table != view().table)
            results_->showTable(table, recipe);
    }
    schedule();
}

} // namespace cutpoint
