#include "ui/window/status_line.h"

#include "core/base/text.h"
#include "core/model/solver_summary.h"
#include "core/pipeline/effort.h"
#include "ui/document/document.h"
#include "ui/document/scheduler.h"
#include "ui/document/trainer.h"
#include "ui/panels/view_state.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace cutpoint {
namespace {

QString stateOf(const Run& shown, const Run& whole) {
    const ModelFamily& family = *whole.fit->family;
    const Progress& progress = whole.fit->progress();
    const QString reached = formatCount(progress.steps);
    if (shown.rewoundTo)
        return StatusLine::tr("rewound to %1 %2 of %3")
            .arg(family.steps.one, formatCount(whole.history[*shown.rewoundTo]->epoch), reached);
    if (whole.state != Run::State::Finished)
        return progress.milestones.empty()
                   ? StatusLine::tr("stopped")
                   : StatusLine::tr("stopped at %1 %2: a partial model").arg(family.steps.one, reached);
    if (!progress.solver)
        return progress.milestones.empty()
                   ? family.label
                   : reached + ' ' + (progress.steps == 1 ? family.steps.one : family.steps.many);
    const auto others = std::ranges::count_if(
        whole.folds, [&](const Fold& fold) { return fold.fit->progress().termination != progress.termination; });
    return others == 0 ? solverOutcome(progress)
                       : StatusLine::tr("%1 on all rows, but not in %2 of %3 folds")
                             .arg(solverOutcome(progress), formatCount(others), formatCount(whole.folds.size()));
}

QString activityOf(const Document& document) {
    if (document.activity() == Document::Activity::Reading)
        return StatusLine::tr("reading…");
    if (document.activity() == Document::Activity::Paused)
        return StatusLine::tr("paused: a partial model");
    if (document.trainer().isStopping())
        return StatusLine::tr("stopped; scoring the partial model…");
    if (document.trainer().task() == Trainer::Task::Tuning)
        return StatusLine::tr("finding the threshold on out-of-fold scores…");
    if (document.trainer().task() == Trainer::Task::Pin)
        return StatusLine::tr("training the pinned runs…");
    return document.trainer().stage() == Observer::Stage::Validating ? StatusLine::tr("training the folds…")
                                                                     : StatusLine::tr("training…");
}

} // namespace

StatusLine::StatusLine(Document& document, const ViewState& viewState, QWidget* parent)
    : QWidget(parent), document_(document), viewState_(viewState), subset_(new QComboBox), text_(wrappedLabel()),
      selection_(iconButton("close", tr("Clear the selection (Esc)"))), progress_(new QProgressBar) {
    subset_->setObjectName("subset");
    subset_->setAccessibleName(tr("Rows shown"));
    subset_->setToolTip(tr("The rows that the matrix, the curves and the metrics are of (V)."));
    subset_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    subset_->setFocusPolicy(Qt::TabFocus);
    text_->setObjectName("status");
    selection_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedSize(100, 8);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 0, 12, 0);
    layout->addWidget(new QLabel(tr("Showing")));
    layout->addWidget(subset_);
    layout->addWidget(text_, 1);
    layout->addWidget(selection_);
    layout->addWidget(progress_);

    connect(subset_, &QComboBox::activated, this,
            [this](int index) { document_.showSubset(static_cast<Subset>(index)); });
    connect(selection_, &QToolButton::clicked, this, [this] { document_.apply(Selection()); });
    connect(&document, &Document::viewChanged, this, &StatusLine::followView);
    connect(&document, &Document::statusChanged, this, &StatusLine::followStatus);
    connect(&document, &Document::cursorChanged, this, &StatusLine::followSelection);
    connect(&viewState, &ViewState::presentingChanged, this, &StatusLine::followStatus);
    followView();
    followSelection();
}

void StatusLine::followView() {
    const RunPtr& run = document_.view().run;
    QStringList names;
    if (run) {
        const auto name = [&](const QString& kind, const ScoredRows& rows, std::size_t all) {
            const QString count = formatCount(rows.rows.size());
            names << (rows.rows.size() < all ? tr("%1, a sample of %2 rows") : tr("%1, %2 rows")).arg(kind, count);
        };
        name(run->fit->family->outOfBag ? tr("training (out of bag)") : tr("training"), *run->train,
             run->data->train.rows.size());
        if (run->test)
            name(run->data->test ? tr("held-out") : tr("out-of-fold"), *run->test,
                 (run->data->test ? *run->data->test : run->data->train).rows.size());
    }
    while (subset_->count() > names.size())
        subset_->removeItem(subset_->count() - 1);
    for (int index = 0; index < names.size(); ++index)
        if (index == subset_->count())
            subset_->addItem(names[index]);
        else if (subset_->itemText(index) != names[index])
            subset_->setItemText(index, names[index]);
    subset_->setCurrentIndex(std::min(static_cast<int>(document_.view().subset), subset_->count() - 1));
    subset_->setEnabled(!names.isEmpty());
    followStatus();
}

void StatusLine::followStatus() {
    const RunPtr& run = document_.view().run;
    const bool idle = document_.activity() == Document::Activity::Idle;
    QStringList parts;
    if (run && run->train->many)
        parts << tr("label: %2, with %1 classes")
                     .arg(formatCount(run->data->label.classCount()), isolated(run->data->label.column));
    else if (run)
        parts << tr("positive: %1")
                     .arg(
                         isolated(viewState_.presenting() ? run->data->label.positiveName : run->data->label.positive));
    if (!idle)
        parts << activityOf(document_);
    if (const double seconds = document_.trainer().estimate(); seconds >= 2)
        parts << tr("about %1 in all").arg(durationText(seconds));
    if (run && (idle || run->rewoundTo))
        parts << stateOf(*run, *document_.wholeRun());
    if (document_.outOfDate())
        parts << tr("out of date");
    text_->setText(parts.join("  ·  "));
    if (idle)
        busy_.reset();
    else if (!busy_)
        busy_.emplace();
    // A bar for work that is over in a moment, such as the fit after a stroke of the brush, would only flicker.
    progress_->setVisible(busy_ && busy_->seconds() > briefSeconds &&
                          document_.activity() != Document::Activity::Paused);
    progress_->setValue(qRound(100 * document_.trainer().progress()));
}

void StatusLine::followSelection() {
    const auto& selection = document_.cursor().selection;
    selection_->setVisible(selection != nullptr);
    if (selection)
        selection_->setText(tr("%1 selected").arg(asButtonText(selection->description)));
}

} // namespace cutpoint
