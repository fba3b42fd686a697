#include "ui/panels/dashboard.h"

#include "core/base/index_range.h"
#include "core/figures/linked_panels.h"
#include "core/project/scene_view.h"
#include "ui/charts/geometry.h"
#include "ui/document/document.h"
#include "ui/panels/panel.h"
#include "ui/panels/view_state.h"

#include <QMenu>

namespace cutpoint {
namespace {

QStringList figuresOf(const std::vector<PanelState>& states) {
    QStringList figures;
    for (const PanelState& state : states)
        figures << state.figure;
    return figures;
}

bool isWide(const Panel& panel) {
    const FigureKind* kind = findFigureKind(panel.state().figure);
    return kind && kind->wide;
}

/// Among two to four panels, a wide first one takes the left of the room, or a wide last one lies under the others.
std::vector<QRect> cellsFor(int count, bool firstIsWide, bool lastIsWide, const QRect& room) {
    constexpr int gap = 8;
    if (count < 2 || count > 4 || (!firstIsWide && !lastIsWide))
        return gridCells(count, room, gap);
    if (firstIsWide) {
        const int left = room.width() * 63 / 100;
        std::vector<QRect> cells = gridCells(count - 1, room.adjusted(left + gap, 0, 0, 0), gap);
        cells.insert(cells.begin(), {room.topLeft(), QSize(left, room.height())});
        return cells;
    }
    const int above = room.height() * 58 / 100;
    std::vector<QRect> cells = gridCells(count - 1, {room.topLeft(), QSize(room.width(), above - gap)}, gap);
    cells.push_back(room.adjusted(0, above, 0, 0));
    return cells;
}

} // namespace

std::vector<PanelState> usualPanels() {
    return panelsFor({});
}

std::vector<PanelState> dataPanels() {
    return {{"data"}, {"columns"}};
}

Dashboard::Dashboard(Document& document, const ViewState& viewState, QWidget* parent)
    : QWidget(parent), document_(document), viewState_(viewState), usual_{figuresOf(usualPanels())} {
    // Before the panels, so that none starts on a figure that is about to go.
    connect(&document, &Document::viewChanged, this, &Dashboard::followModel);
    setAccessibleName(tr("Panels"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(240, 300);
    for (int index = 0; index < mostPanels; ++index)
        adopt(new Panel(document, viewState, this));
    connect(&viewState, &ViewState::presentingChanged, this, &Dashboard::followPresenting);
    connect(&viewState, &ViewState::resultsHiddenChanged, this, &Dashboard::arrange);
    connect(&document, &Document::viewChanged, this, &Dashboard::arrange);
    arrange();
}

void Dashboard::adopt(Panel* panel) {
    panels_.push_back(panel);
    const auto index = [this, panel] { return static_cast<int>(std::ranges::find(panels_, panel) - panels_.begin()); };
    const auto touch = [this, index] {
        if (std::exchange(current_, index()) != current_)
            arrange();
    };
    const auto toggle = [this, index] {
        current_ = index();
        enlarged_ = enlarged_ ? std::nullopt : std::optional(current_);
        arrange();
    };
    connect(panel, &Panel::stateChanged, this, [this, index] {
        const std::vector<PanelState> linked = withLinkedOptions(states(), index());
        for (int each = 0; each < count_; ++each)
            panels_[each]->setState(linked[each]);
        following_ = following_ && usual_.back() == figuresOf(states());
        arrange();
        Q_EMIT statesChanged();
    });
    connect(panel, &Panel::touched, this, touch);
    connect(panel, &Panel::enlargeRequested, this, toggle);
    connect(panel, &Panel::saveRequested, this, [this, touch] {
        touch();
        Q_EMIT saveRequested(current_);
    });
    connect(panel, &Panel::caughtUp, this, [this] {
        if (isUpToDate())
            Q_EMIT caughtUp();
    });
    connect(panel, &Panel::menuOpening, this, [this, index, toggle](QMenu& menu) {
        menu.addAction(enlarged_ ? tr("Show all panels") : tr("Enlarge"), this, toggle)
            ->setEnabled(panelsInGrid().size() > 1);
        if (viewState_.presenting())
            return;
        menu.addAction(tr("Add a panel"), this, &Dashboard::addPanel)->setEnabled(count_ < mostPanels);
        menu.addAction(tr("Close this panel"), this, [this, index] { closePanel(index()); })->setEnabled(count_ > 1);
    });
}

std::vector<PanelState> Dashboard::states() const {
    std::vector<PanelState> states(count_);
    std::ranges::transform(std::span(panels_).first(count_), states.begin(), &Panel::state);
    return states;
}

void Dashboard::setStates(const std::vector<PanelState>& states) {
    if (states != this->states())
        chosen_.clear();
    count_ = std::min(mostPanels, static_cast<int>(states.size()));
    for (int index = 0; index < count_; ++index)
        panels_[index]->setState(states[index]);
    if (current_ >= count_)
        current_ = 0;
    enlarged_.reset();
    following_ = usual_.contains(figuresOf(this->states()));
    followModel();
    followPresenting();
}

void Dashboard::followModel() {
    if (!document_.view().run)
        return;
    const QStringList figures = figuresOf(panelsFor(document_.view()));
    usual_.removeAll(figures);
    usual_.append(figures);
    following_ = following_ || figures == figuresOf(states());
    for (int index = 0; following_ && index < count_; ++index)
        if (panel(index).state().figure != figures[index])
            panel(index).setState({figures[index]});
}

Panel& Dashboard::panel(int index) const {
    return *panels_.at(index);
}

void Dashboard::enlarge(int place) {
    const std::vector<int> grid = panelsInGrid();
    if (place < 0 || place >= std::ssize(grid))
        return;
    enlarged_ = current_ = grid[place];
    arrange();
}

void Dashboard::showAll() {
    enlarged_.reset();
    arrange();
}

FigurePtr Dashboard::currentFigure() const {
    return panel(current_).figure();
}

std::vector<FigurePtr> Dashboard::visibleFigures() const {
    std::vector<FigurePtr> figures;
    for (const Panel* panel : panels_)
        if (!panel->isHidden() && panel->figure())
            figures.push_back(panel->figure());
    return figures;
}

void Dashboard::copyCurrent() const {
    panel(current_).copy();
}

std::vector<int> Dashboard::panelsToPresent() const {
    if (enlarged_)
        return {*enlarged_};
    if (!chosen_.empty())
        return chosen_;
    if (following_)
        return {0, 1, 3, 4}; // the boundary, the model's own figure, the matrix and the ROC
    return indexRange<int>(std::min<std::size_t>(count_, mostPresented));
}

void Dashboard::chooseToPresent(int index, bool chosen) {
    chosen_ = panelsToPresent();
    std::erase(chosen_, index);
    if (chosen)
        chosen_.insert(std::ranges::lower_bound(chosen_, index), index);
}

bool Dashboard::isUpToDate() const {
    return std::ranges::all_of(panels_, [](const Panel* panel) { return !panel->isVisible() || panel->isUpToDate(); });
}

void Dashboard::resizeEvent(QResizeEvent*) {
    arrange();
}

/// The new panel shows the first quick figure that is not on show yet.
void Dashboard::addPanel() {
    std::vector<PanelState> all = states();
    const auto fresh = std::ranges::find_if(figureKinds(), [&](const FigureKind& kind) {
        return !kind.slow && kind.applies(document_.view()) &&
               std::ranges::count(all, kind.id, &PanelState::figure) == 0;
    });
    all.push_back({(fresh != figureKinds().end() ? *fresh : figureKinds().front()).id});
    current_ = count_;
    setStates(all);
    Q_EMIT statesChanged();
}

void Dashboard::closePanel(int index) {
    std::rotate(panels_.begin() + index, panels_.begin() + index + 1, panels_.end());
    --count_;
    following_ = false;
    chosen_.clear();
    current_ = std::min(current_, count_ - 1);
    showAll();
    Q_EMIT statesChanged();
}

std::vector<int> Dashboard::panelsInGrid() const {
    const std::vector<int> grid = presented_.empty() ? indexRange<int>(count_) : presented_;
    std::vector<int> uncovered = grid;
    if (viewState_.hidden() == ViewState::Hidden::ResultsAndTheirPanels)
        std::erase_if(uncovered, [this](int index) { return !withoutResults(panel(index).state(), document_.view()); });
    return uncovered.empty() ? grid : uncovered;
}

void Dashboard::followPresenting() {
    presented_ = viewState_.presenting() ? panelsToPresent() : std::vector<int>();
    if (!presented_.empty() && std::ranges::count(presented_, current_) == 0)
        current_ = presented_.front();
    showAll();
}

void Dashboard::arrange() {
    const std::vector<int> shown = enlarged_ ? std::vector{*enlarged_} : panelsInGrid();
    const std::vector<QRect> cells =
        cellsFor(static_cast<int>(shown.size()), isWide(panel(shown.empty() ? 0 : shown.front())),
                 isWide(panel(shown.empty() ? 0 : shown.back())), rect());
    for (int index = 0; index < mostPanels; ++index) {
        Panel& each = panel(index);
        const auto place = std::ranges::find(shown, index);
        if (place != shown.end())
            each.setGeometry(cells[place - shown.begin()]);
        each.setCurrent(index == current_ && shown.size() > 1);
        each.setVisible(place != shown.end());
    }
}

} // namespace cutpoint
