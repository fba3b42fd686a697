// When and what the document trains: its own recipe first, then the scores that a rule needs, then the pins.

#include "core/base/text.h"
#include "ui/document/document.h"
#include "ui/document/results.h"
#include "ui/document/trainer.h"

#include <QTimer>
#include <QUndoStack>

namespace cutpoint {
namespace {

constexpr double longestUnaskedSeconds = 1;
/// Shorter training is neither interrupted nor announced, so that a drag gets steady frames.
constexpr double blinkSeconds = 0.1;

} // namespace

void Document::open(const Project& project) {
    unopened_ = project;
    opening_ = true;
    refusal_.reset();
    trainer_->pacer().setPaused(false);
    startTraining(unopened_->experiment, true);
    Q_EMIT statusChanged();
}

void Document::train() {
    if (opening_)
        return;
    halted_ = false;
    failure_.reset();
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
    opening_ = false;
    halted_ = true;
    Q_EMIT statusChanged();
}

Document::Activity Document::activity() const {
    if (trainer_->task() != Trainer::Task::Training)
        return trainer_->task() == Trainer::Task::None ? Activity::Idle : Activity::Training;
    if (trainer_->stage() == Observer::Stage::Reading)
        return opening_ || experiment().recipe.data != view().recipe.data ? Activity::Reading : Activity::Training;
    return trainer_->pacer().paused() ? Activity::Paused : Activity::Training;
}

bool Document::outOfDate() const {
    if (!wholeRun())
        return false;
    if (trainer_->task() == Trainer::Task::Training && !opening_)
        return wholeRun()->recipe != experiment().recipe && trainer_->seconds() > 3 * blinkSeconds;
    return !hasCurrentRun() || (lacksTuning() && trainer_->task() != Trainer::Task::Tuning);
}

bool Document::waitsForTrain() const {
    return lastSeconds_ > longestUnaskedSeconds && wholeRun() && experiment().recipe.data == view().recipe.data;
}

bool Document::hasCurrentRun() const {
    return canPin() && wholeRun()->recipe == experiment().recipe;
}

bool Document::lacksTuning() const {
    return experiment().decision.rule != Rule::None && !wholeRun()->tuning;
}

void Document::proceed() {
    std::vector<Pin> pins;
    for (const auto& [pin, slot] : work_.pins)
        if (slot->value_or(nullptr))
            pins.push_back({pin.name, **slot});
    results_->showPins(std::move(pins));
    if (!opening_ && !trainer_->isTraining(experiment().recipe))
        catchUp();
    Q_EMIT statusChanged();
}

void Document::catchUp() {
    if (trainer_->task() == Trainer::Task::Training) {
        const bool heldBack = trainer_->pacer().holdsBack();
        if (!heldBack && trainer_->seconds() < blinkSeconds && lastSeconds_ < blinkSeconds &&
            trainer_->stage() != Observer::Stage::Reading) {
            QTimer::singleShot(static_cast<int>(1000 * blinkSeconds), this, &Document::proceed);
            return;
        }
        if (!heldBack)
            lastSeconds_ = std::max(lastSeconds_, trainer_->seconds());
        trainer_->cancel();
    }
    if (halted_)
        return;
    if (!hasCurrentRun()) {
        trainer_->cancel();
        if (!waitsForTrain())
            startTraining(experiment(), false);
    } else if (lacksTuning() && trainer_->task() != Trainer::Task::Tuning) {
        trainer_->tune(
            wholeRun(),
            [this](const RunPtr& run) {
                results_->showRun(run);
                halted_ = lacksTuning();
                proceed();
            },
            [this](const InputError& error) { onFailure(error, experiment().recipe); });
    } else if (trainer_->task() == Trainer::Task::None) {
        trainNextPin();
    }
}

void Document::trainNextPin() {
    const auto next = std::ranges::find_if(work_.pins, [](const KeptRun& kept) { return !kept.slot->has_value(); });
    if (next == work_.pins.end())
        return;
    const auto finish = [this, slot = next->slot](const RunPtr& run) {
        *slot = run;
        proceed();
    };
    trainer_->trainPin(next->pin.recipe, finish, [this, finish, name = next->pin.name](const InputError& error) {
        refusal_ = InputError(tr("The pinned run %1 cannot be trained. %2").arg(quoted(name), error.message()));
        finish(nullptr);
    });
}

void Document::startTraining(const Experiment& experiment, bool reread) {
    tableRead_.reset();
    trainer_->train(
        {experiment.recipe, experiment.decision.rule != Rule::None, reread},
        [this](const RunPtr& run) {
            lastSeconds_ = run->seconds.prepare + run->seconds.fit + run->seconds.evaluate;
            trainer_->pacer().setPaused(false);
            results_->showRun(run);
            proceed();
        },
        [this, recipe = experiment.recipe](const InputError& error) { onFailure(error, recipe); });
}

void Document::onTableRead(const TablePtr& table, const Recipe& recipe) {
    // Otherwise the table is shown together with its first result, so that painting does not flicker.
    tableRead_ = table;
    if (!std::exchange(opening_, false))
        return;
    const Project project = *std::exchange(unopened_, std::nullopt);
    const bool first = !view().table;
    halted_ = false;
    failure_.reset();
    lastSeconds_ = 0;
    Work work{project.experiment};
    for (const PinnedRecipe& pin : project.pins)
        work.pins.push_back({pin});
    push(std::move(work), tr("Open %1").arg(table->name));
    if (first)
        undoStack_->clear();
    results_->showTable(table, recipe);
    showSubset(project.subset);
    Q_EMIT opened(project);
}

void Document::onFailure(const InputError& error, const Recipe& recipe) {
    if (std::exchange(opening_, false)) {
        refusal_ = error;
        Q_EMIT openingFailed();
    } else if (recipe == experiment().recipe) {
        failure_ = error;
        halted_ = true;
        if (tableRead_ && tableRead_ != view().table)
            results_->showTable(tableRead_, recipe);
    }
    proceed();
}

} // namespace cutpoint
