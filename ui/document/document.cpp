// The document's edits. When and what to train is in document_training.cpp.

#include "ui/document/document.h"

#include "core/base/text.h"
#include "core/project/comparisons.h"
#include "core/settings/fields.h"
#include "ui/document/results.h"
#include "ui/document/trainer.h"

#include <QTimer>
#include <QUndoStack>

namespace cutpoint {

Document::Document(QObject* parent)
    : QObject(parent), undoStack_(new QUndoStack(this)), results_(std::make_unique<Results>()),
      trainer_(std::make_unique<Trainer>()) {
    connect(results_.get(), &Results::tableChanged, this, &Document::tableChanged);
    connect(results_.get(), &Results::viewChanged, this, &Document::viewChanged);
    connect(results_.get(), &Results::cursorChanged, this, &Document::cursorChanged);
    connect(trainer_.get(), &Trainer::tableRead, this, &Document::onTableRead);
    connect(trainer_.get(), &Trainer::advanced, results_.get(), &Results::showRun);

    auto* progress = new QTimer(this);
    progress->setInterval(100);
    connect(progress, &QTimer::timeout, this, &Document::statusChanged);
    connect(this, &Document::statusChanged, progress, [this, progress] {
        if (activity() == Activity::Idle)
            progress->stop();
        else if (!progress->isActive())
            progress->start();
    });
}

Document::~Document() {
    undoStack_->disconnect();
}

Project Document::project() const {
    Project project{.experiment = experiment(), .subset = view().subset};
    for (const KeptRun& kept : work_.pins)
        project.pins.push_back(kept.pin);
    return project;
}

void Document::edit(const Experiment& experiment, const QString& description, const QString& mergeKey) {
    push({experiment, work_.pins}, description, mergeKey);
}

void Document::adopt(const Project& project, const QString& description) {
    lastSeconds_ = 0;
    push(workFor(project), description);
    showSubset(project.subset);
    if (!hasCurrentRun() && !trainer_->isTraining(experiment().recipe))
        train();
}

void Document::set(const QString& key, const QJsonValue& value, bool dragging) {
    try {
        edit(edited(experiment(), key, value), field(key).label, dragging ? key : QString());
    } catch (const InputError& error) {
        refuse(error);
    }
}

void Document::apply(const Action& action) {
    if (const auto* threshold = std::get_if<SetThreshold>(&action)) {
        set("threshold.value", threshold->threshold, true);
    } else if (const auto* setting = std::get_if<SetField>(&action)) {
        set(setting->key, setting->value, true);
    } else if (const auto* selection = std::get_if<Selection>(&action)) {
        results_->select(*selection);
    } else if (const auto* rewind = std::get_if<Rewind>(&action)) {
        if (trainer_->task() == Trainer::Task::Training)
            trainer_->pacer().setPaused(true);
        results_->rewind(rewind->entry);
    } else if (const auto* paint = std::get_if<Paint>(&action)) {
        Experiment painted = experiment();
        paint->applyTo(painted.recipe.data);
        edit(painted, tr("Paint"), "paint");
    }
}

void Document::applyRemedy(const Remedy& remedy) {
    if (remedy.value.isUndefined()) {
        Q_EMIT fieldRequested(remedy.key);
    } else if (unopened_ && refusal_ && refusal_->remedy() && refusal_->remedy()->key == remedy.key) {
        Project mended = *unopened_;
        mended.experiment = edited(mended.experiment, remedy.key, remedy.value);
        open(mended);
    } else {
        // The user asked for this very result, so it does not wait for Train.
        lastSeconds_ = 0;
        set(remedy.key, remedy.value);
    }
}

void Document::push(Work work, const QString& description, const QString& mergeKey) {
    if (work == work_)
        return;
    undoStack_->push(new Change(
        work_, std::move(work), [this](const Work& adopted) { setWork(adopted); }, description,
        mergeKey.isEmpty() ? mergeKey : mergeKey + QString::number(gesture_)));
}

void Document::setWork(const Work& work) {
    if (work.experiment.recipe != experiment().recipe) {
        failure_.reset();
        opening_ = halted_ = false;
    } else if (hasCurrentRun()) {
        failure_.reset();
        halted_ = false;
    }
    work_ = work;
    refusal_.reset();
    if (!opening_)
        unopened_.reset();
    results_->setDecision(experiment().decision);
    Q_EMIT experimentChanged();
    proceed();
}

Work Document::workFor(const Project& project) const {
    Work work{project.experiment};
    for (const PinnedRecipe& pin : project.pins) {
        const auto kept = std::ranges::find(work_.pins, pin.recipe, [](const KeptRun& k) { return k.pin.recipe; });
        work.pins.push_back(kept == work_.pins.end() ? KeptRun{pin} : KeptRun{pin, kept->slot});
    }
    return work;
}

void Document::refuse(const InputError& error) {
    refusal_ = error;
    Q_EMIT statusChanged();
}

void Document::dismissRefusal() {
    refusal_.reset();
    Q_EMIT statusChanged();
}

const View& Document::view() const {
    return results_->view();
}

const Cursor& Document::cursor() const {
    return results_->cursor();
}

const Verdict& Document::verdict() const {
    return results_->verdict();
}

const RunPtr& Document::wholeRun() const {
    return results_->wholeRun();
}

std::size_t Document::entry() const {
    return results_->entry();
}

void Document::showSubset(Subset subset) {
    results_->showSubset(subset);
}

void Document::explain(std::optional<Metric> metric) {
    results_->explain(metric);
}

bool Document::canPin() const {
    return wholeRun() && wholeRun()->state != Run::State::Training;
}

void Document::pin() {
    if (!canPin())
        return;
    if (work_.pins.size() >= mostPins) {
        refuse(InputError(tr("At most %1 runs can be pinned. Remove one first.").arg(mostPins)));
        return;
    }
    Work work = work_;
    work.pins.push_back({pinnedRecipe(*wholeRun(), project().pins), std::make_shared<KeptRun::Slot>(wholeRun())});
    push(std::move(work), tr("Pin"));
}

void Document::renamePin(std::size_t index, const QString& name) {
    Work work = work_;
    work.pins.at(keptIndex(index)).pin.name = name;
    push(std::move(work), tr("Rename pin"));
}

void Document::removePin(std::size_t index) {
    Work work = work_;
    work.pins.erase(work.pins.begin() + static_cast<std::ptrdiff_t>(keptIndex(index)));
    push(std::move(work), tr("Remove pin"));
}

/// The view leaves out pins that have no run.
std::size_t Document::keptIndex(std::size_t shownIndex) const {
    const Pin& shown = view().pins.at(shownIndex);
    return std::ranges::find_if(work_.pins,
                                [&](const KeptRun& k) { return *k.slot == shown.run && k.pin.name == shown.name; }) -
           work_.pins.begin();
}

} // namespace cutpoint
