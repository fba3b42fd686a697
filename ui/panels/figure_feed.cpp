#include "ui/panels/figure_feed.h"

#include "core/project/scene_view.h"
#include "ui/document/document.h"
#include "ui/panels/view_state.h"

namespace cutpoint {
namespace {

bool isTraining(const View& view) {
    return view.run && view.run->state == Run::State::Training;
}

FigurePtr messageFigure(const QString& title, const QString& message) {
    return std::make_shared<const Figure>(Figure{.title = title, .message = message});
}

} // namespace

FigureFeed::FigureFeed(Document& document, const ViewState& viewState) : document_(document), viewState_(viewState) {
    patience_.setSingleShot(true);
    patience_.setInterval(80);
    connect(&patience_, &QTimer::timeout, this, &FigureFeed::catchUp);
    overdue_.setSingleShot(true);
    overdue_.setInterval(500);
    connect(&overdue_, &QTimer::timeout, this, [this] {
        placeholder_ = placeholder_ || worker_.busy();
        Q_EMIT statusChanged();
    });
    connect(&document, &Document::viewChanged, this, &FigureFeed::followView);
    connect(&document, &Document::cursorChanged, this, [this] {
        if (kind() && kind()->followsRow && std::exchange(row_, document_.view().row) != document_.view().row)
            followView();
    });
    connect(&viewState, &ViewState::resultsHiddenChanged, this, [this, was = false]() mutable {
        if (std::exchange(was, viewState_.modelHidden()) != viewState_.modelHidden())
            retry();
    });
}

void FigureFeed::setState(const PanelState& state) {
    if (state == state_)
        return;
    const bool otherKind = state.figure != state_.figure;
    state_ = state;
    worker_.cancel();
    if (otherKind)
        Q_EMIT optionsOffered({});
    // The old figure usually stays until the new one is ready, but with many rows it is slow to draw at a new size.
    constexpr std::size_t manyRows = 200'000;
    const TablePtr& table = document_.view().table;
    if (otherKind && (isSlow() || (table && table->rowCount() > manyRows)))
        announce(tr("Working…"));
    retry();
}

void FigureFeed::setActive(bool active) {
    active_ = active;
    if (!active && worker_.busy()) {
        worker_.cancel();
        basis_.reset();
        behind_ = true;
    }
    catchUp();
}

std::optional<double> FigureFeed::progress() const {
    return isSlow() && worker_.busy() ? std::optional(worker_.job()->progress()) : std::nullopt;
}

void FigureFeed::cancel() {
    worker_.cancel();
    cancelled_ = true;
    // A figure that fills in keeps what it has so far.
    if (!figure_ || !figure_->next || placeholder_)
        announce(tr("Cancelled."));
    Q_EMIT statusChanged();
}

void FigureFeed::retry() {
    basis_.reset();
    behind_ = true;
    catchUp();
}

void FigureFeed::followView() {
    behind_ = true;
    if (!worker_.busy() || isSlow())
        catchUp();
    else if (isTraining(document_.view()))
        patience_.stop();
    else
        patience_.start();
}

void FigureFeed::catchUp() {
    patience_.stop();
    if (!active_ || !behind_)
        return;
    behind_ = false;
    const PanelView whole{state_, document_.view()};
    const std::optional<PanelView> shown = viewState_.modelHidden() ? withoutResults(whole.state, whole.view) : whole;
    if (!shown) {
        worker_.cancel();
        cancelled_ = false;
        announce(tr("Hidden for now. What do you expect?"));
    } else if (!isSlow() || needsSlowBuild(shown->view)) {
        build(shown->state, shown->view);
    }
    Q_EMIT statusChanged();
}

void FigureFeed::build(const PanelState& state, const View& view) {
    cancelled_ = false;
    row_ = view.row;
    placeholder_ = placeholder_ || isSlow();
    // The frames of training and of a replay would flicker.
    if (!isTraining(view) && !(view.run && view.run->rewoundTo) && !overdue_.isActive())
        overdue_.start();
    worker_.start(
        [this, kind = kind(), state, view](const Job& job) {
            // The options come first, so that those of a slow figure can be changed while it is being built.
            const bool offers = kind && kind->options && kind->applies(view);
            worker_.post(job,
                         [this, options = offers ? kind->options(view, state.options) : std::vector<OptionSpec>()]() {
                             Q_EMIT optionsOffered(options);
                         });
            return buildFigure(state, view, job,
                               [&](const FigurePtr& stage) { worker_.post(job, [this, stage] { deliver(stage); }); });
        },
        [this](const FigurePtr& figure) { deliver(figure); },
        [this](const InputError& error) { deliver(messageFigure({}, error.message())); });
}

bool FigureFeed::needsSlowBuild(const View& view) {
    if (isTraining(view)) {
        worker_.cancel();
        basis_.reset();
        if (!figure_ || !figure_->message.isEmpty())
            announce(tr("This is worked out when training has finished."));
        cancelled_ = false;
        placeholder_ = true;
        return false;
    }
    Basis basis{.table = view.table, .subset = view.subset};
    if (view.run) {
        basis.recipe = view.run->recipe;
        basis.state = view.run->state;
    }
    const bool rewound = view.run && view.run->rewoundTo;
    if (basis == basis_ && (rewound || !builtRewound_))
        return false;
    basis_ = std::move(basis);
    builtRewound_ = rewound;
    if (!figure_ || !figure_->message.isEmpty())
        announce(tr("Working…"));
    return true;
}

void FigureFeed::deliver(FigurePtr figure) {
    figure_ = std::move(figure);
    overdue_.stop();
    placeholder_ = false;
    catchUp();
    Q_EMIT figureChanged();
    Q_EMIT statusChanged();
}

void FigureFeed::announce(const QString& message) {
    figure_ = messageFigure(kind() ? kind()->title : QString(), message);
    placeholder_ = false;
    Q_EMIT figureChanged();
}

} // namespace cutpoint
