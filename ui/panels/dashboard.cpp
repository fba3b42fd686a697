#include "ui/panels/dashboard.h"

#include "ui/charts/geometry.h"
#include "ui/document/document.h"
#include "ui/panels/panel.h"

#include <QMenu>

namespace cutpoint {

Dashboard::Dashboard(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    setAccessibleName(tr("Panels"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(480, 300);
    for (int index = 0; index < mostPanels; ++index)
        adopt(new Panel(document, this));
    arrange();
}

void Dashboard::adopt(Panel* panel) {
    panels_.push_back(panel);
    const auto index = [this, panel] { return static_cast<int>(std::ranges::find(panels_, panel) - panels_.begin()); };
    const auto touch = [this, index] {
        if (std::exchange(current_, index()) != current_)
            arrange();
    };
    const auto toggle = [this, index] { enlarged_ ? showAll() : enlarge(index()); };
    connect(panel, &Panel::stateChanged, this, &Dashboard::statesChanged);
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
        menu.addAction(enlarged_ ? tr("Show all panels") : tr("Enlarge"), this, toggle)->setEnabled(count_ > 1);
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
    count_ = std::min(mostPanels, static_cast<int>(states.size()));
    for (int index = 0; index < count_; ++index)
        panels_[index]->setState(states[index]);
    if (current_ >= count_)
        current_ = 0;
    showAll();
}

Panel& Dashboard::panel(int index) const {
    return *panels_.at(index);
}

void Dashboard::enlarge(int index) {
    if (index < 0 || index >= count_)
        return;
    enlarged_ = current_ = index;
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

void Dashboard::setResultsHidden(bool hidden) {
    for (Panel* panel : panels_)
        panel->setResultsHidden(hidden);
}

void Dashboard::setPresenting(bool presenting) {
    for (Panel* panel : panels_)
        panel->setPresenting(presenting);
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
    current_ = std::min(current_, count_ - 1);
    showAll();
    Q_EMIT statesChanged();
}

void Dashboard::arrange() {
    constexpr int gap = 8;
    const std::vector<QRect> cells = gridCells(count_, rect(), gap);
    for (int index = 0; index < mostPanels; ++index) {
        Panel& each = panel(index);
        const bool shown = enlarged_ ? index == enlarged_ : index < count_;
        if (shown)
            each.setGeometry(enlarged_ ? rect() : cells[index]);
        each.setCurrent(index == current_ && !enlarged_ && count_ > 1);
        each.setVisible(shown);
    }
}

} // namespace cutpoint
