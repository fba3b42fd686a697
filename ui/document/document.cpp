// The document's edits and pins. Opening and training are in document_training.cpp.

#include "ui/document/document.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/experiment/keys.h"
#include "core/features/matrix_limits.h"
#include "core/project/comparisons.h"
#include "core/project/tasks.h"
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
    connect(results_.get(), &Results::failed, this, &Document::refuse);
    connect(trainer_.get(), &Trainer::tableRead, this, &Document::onTableRead);
    connect(trainer_.get(), &Trainer::advanced, this, &Document::onSnapshot);

    // Progress has no signal of its own, so the status is announced at intervals while there is any.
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

bool Document::isModified() const {
    if (experiment().recipe.data == DataSource())
        return false; // nothing has been opened yet
    const std::optional<Project>& saved = file()->saved;
    return !saved || experiment() != saved->experiment || project().pins != saved->pins;
}

QStringList Document::inputFiles() const {
    return cutpoint::inputFiles(project()) + cutpoint::inputFiles({{view().recipe}}) << file()->path;
}

void Document::edit(const Experiment& experiment, const QString& description, const QString& mergeKey) {
    push({experiment, work_.pins, work_.file}, description, mergeKey);
}

void Document::adopt(const Project& project, const QString& description, const std::optional<DocumentFile>& file) {
    Work work{project.experiment, {}, file ? std::make_shared<DocumentFile>(*file) : work_.file};
    for (const PinnedRecipe& pin : project.pins) {
        const auto kept = std::ranges::find(work_.pins, pin.recipe, [](const KeptRun& k) { return k.pin.recipe; });
        work.pins.push_back(kept == work_.pins.end() ? KeptRun{pin} : KeptRun{pin, kept->slot});
    }
    trainNextEditAtOnce();
    push(std::move(work), description);
    showSubset(project.subset);
    if (!hasCurrentRun() && !trainer_->isTraining(experiment().recipe))
        train();
}

void Document::set(const QString& key, const QJsonValue& value, bool dragging) {
    try {
        edit(edited(withWinnerFor(key, experiment(), wholeRun().get()), key, value), field(key).label,
             dragging ? key : QString());
    } catch (const InputError& error) {
        refuse(error);
    }
}

void Document::apply(const Action& action) {
    if (const auto* threshold = std::get_if<SetThreshold>(&action)) {
        set(keys::thresholdValue, threshold->threshold, true);
    } else if (const auto* setting = std::get_if<SetField>(&action)) {
        set(setting->key, setting->value, true);
    } else if (const auto* selection = std::get_if<Selection>(&action)) {
        results_->select(*selection);
    } else if (const auto* rewind = std::get_if<Rewind>(&action)) {
        if (trainer_->task() == Trainer::Task::Training)
            trainer_->pacer().setPaused(true);
        results_->rewind(rewind->entry);
    } else if (const auto* stroke = std::get_if<Paint>(&action)) {
        paint(*stroke);
    } else if (const auto* highlight = std::get_if<Highlight>(&action)) {
        results_->highlight(*highlight);
    } else if (const auto* other = std::get_if<SetModel>(&action)) {
        Project changed = project();
        changed.experiment = withModel(experiment(), other->model, other->solver);
        adopt(changed, other->description);
    }
}

/// A stroke names rows of the table on screen, so it counts only if that table is of the experiment's source.
void Document::paint(const Paint& stroke) {
    Experiment painted = experiment();
    DataSource& source = painted.recipe.data;
    DataSource shown = view().recipe.data;
    shown.edits = source.edits;
    if (!view().table || shown != source)
        return;
    try {
        // Placed before, so that old and new edits number the rows alike, and after, to mark the new ones.
        source = withPlacedEdits(source, *view().table);
        stroke.applyTo(source);
        source = withPlacedEdits(source, *view().table);
        edit(painted, tr("Paint"), "paint");
    } catch (const InputError& error) {
        refuse(error);
    }
}

void Document::applyRemedy(const Remedy& remedy) {
    if (remedy.value.isUndefined()) {
        Q_EMIT fieldRequested(remedy.key);
    } else if (remedy.key == AskAboutLargeMatrices::consentKey) {
        allowedLargeFeatures_ = experiment().recipe.features;
        train();
    } else if (opening_ && refusal_ && refusal_->remedy() && refusal_->remedy()->key == remedy.key) {
        retryOpening(edited(opening_->project.experiment, remedy.key, remedy.value));
    } else {
        // The user asked for this very result, so it does not wait for Train.
        trainNextEditAtOnce();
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

/// Every change of the work comes through here: an edit, an opening, undo and redo.
void Document::setWork(const Work& work) {
    const bool otherRecipe = work.experiment.recipe != experiment().recipe;
    if (otherRecipe || hasCurrentRun())
        resume();
    // Moving the threshold does not give up an opening that is under way.
    if (otherRecipe || !isOpening())
        opening_.reset();
    work_ = work;
    refusal_.reset();
    results_->setDecision(experiment().decision);
    Q_EMIT experimentChanged();
    schedule();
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

void Document::reword() {
    results_->reword();
}

bool Document::canPin() const {
    return wholeRun() && wholeRun()->state != Run::State::Training;
}

void Document::pin() {
    if (!canPin())
        return;
    if (work_.pins.size() >= maxPins) {
        refuse(InputError(tr("At most %1 runs can be pinned. Remove one first.").arg(maxPins)));
        return;
    }
    Work work = work_;
    KeptRun& kept = work.pins.emplace_back(KeptRun{pinnedRecipe(*wholeRun(), project().pins)});
    const ScoredRows& rows = *wholeRun()->train;
    if (rows.confidences)
        kept.pin.confidence = cursor().threshold;
    else if (rows.followsThreshold())
        kept.pin.threshold = cursor().threshold;
    if (rows.many && rows.followsThreshold())
        kept.pin.focus = wholeRun()->data->label.classNames()[wholeRun()->rule().focus];
    *kept.slot = {.run = wholeRun(), .triedTraining = true};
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

void Document::restorePin(std::size_t index) {
    const PinnedRecipe& pin = work_.pins.at(keptIndex(index)).pin;
    Project restored = project();
    restored.experiment.recipe = pin.recipe;
    if (Decision& decision = restored.experiment.decision; decision.rule == Rule::None) {
        decision.value = pin.threshold;
        decision.confidence = pin.confidence;
        decision.focus = pin.focus;
    }
    adopt(restored, tr("Use pinned settings"));
}

void Document::showTrainedPins() {
    std::vector<Results::GivenPin> pins;
    for (const auto& [pin, slot] : work_.pins)
        if (slot->run)
            pins.push_back({pin.name, slot->run, pin.decision()});
    results_->showPins(std::move(pins));
}

/// The view leaves out pins that have no run.
std::size_t Document::keptIndex(std::size_t shownIndex) const {
    std::vector<std::size_t> trained;
    for (std::size_t index = 0; index < work_.pins.size(); ++index)
        if (work_.pins[index].slot->run)
            trained.push_back(index);
    return trained.at(shownIndex);
}

} // namespace cutpoint
