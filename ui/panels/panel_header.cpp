#include "ui/panels/panel_header.h"

#include "core/base/text.h"
#include "ui/panels/flat_button.h"
#include "ui/panels/option_menu.h"
#include "ui/panels/view_state.h"
#include "ui/style/widgets.h"

#include <QButtonGroup>
#include <QEvent>
#include <QMenu>

namespace cutpoint {

PanelHeader::PanelHeader(const ViewState& viewState, const std::function<void(QMenu&)>& fillTitleMenu, QWidget* parent)
    : QWidget(parent), viewState_(viewState), title_(new FlatButton(FlatButton::Look::Title, {}, this)),
      overflow_(new FlatButton(FlatButton::Look::Options, tr("Options"), this)),
      paint_(new FlatButton(FlatButton::Look::Paint, tr("Paint rows"), this)),
      copy_(new FlatButton(FlatButton::Look::Copy, tr("Copy"), this)),
      save_(new FlatButton(FlatButton::Look::Save, tr("Save…"), this)), tools_(new QButtonGroup(this)) {
    title_->setToolTip(tr("Choose what this panel shows."));
    title_->setMenuFiller(fillTitleMenu);
    overflow_->setMenuFiller([this](QMenu& menu) { fillOverflow(menu); });
    connect(copy_, &FlatButton::clicked, this, &PanelHeader::copyRequested);
    connect(save_, &FlatButton::clicked, this, &PanelHeader::saveRequested);
    connect(&viewState, &ViewState::presentingChanged, this, &PanelHeader::arrange);
    addTools();
}

void PanelHeader::addTools() {
    const std::array<std::pair<QString, QString>, 5> tools{
        {{tr("Add ▲"), tr("Click or drag to add positive rows.")},
         {tr("Add ●"), tr("Click or drag to add negative rows.")},
         {tr("Move"), tr("Drag a row to another place.")},
         {tr("Relabel"), tr("Click a row to give it the next class.")},
         {tr("Erase"), tr("Click or drag to remove rows. The data file itself is never changed.")}}};
    // In the order of Brush::Tool.
    for (const auto& [label, help] : tools) {
        auto* const button = new FlatButton(FlatButton::Look::Words, label, this);
        button->setToolTip(help);
        button->setCheckable(true);
        tools_->addButton(button, static_cast<int>(tools_->buttons().size()));
    }
    addClass_ = new FlatButton(FlatButton::Look::Words, tr("Add…"), this);
    addClass_->setObjectName("addClass");
    addClass_->setToolTip(tr("Choose a class, then click or drag to add rows of it."));
    addClass_->setCheckable(true);
    addClass_->setMenuFiller([this](QMenu& menu) { fillBrushes(menu); });
    tools_->addButton(addClass_, static_cast<int>(Brush::Tool::AddClass));
    tools_->button(0)->setAccessibleName(tr("Add positive rows"));
    tools_->button(1)->setAccessibleName(tr("Add negative rows"));
    tools_->button(0)->setChecked(true);
    paint_->setCheckable(true);
    connect(tools_, &QButtonGroup::idToggled, this, &PanelHeader::announceTool);
    connect(paint_, &FlatButton::toggled, this, &PanelHeader::announceTool);
}

void PanelHeader::announceTool() {
    Q_EMIT toolChosen(paint_->isChecked() ? std::optional(static_cast<Brush::Tool>(tools_->checkedId())) : std::nullopt,
                      brush_);
    arrange();
}

void PanelHeader::fillBrushes(QMenu& menu) {
    for (qsizetype id = 0; id < brushes_.names.size(); ++id) {
        const QString cell = brushes_.cells[id];
        menu.addAction(asButtonText(brushes_.names[id]), this, [this, cell] { chooseBrush(cell); });
    }
    if (!brushes_.newCell.isEmpty())
        menu.addAction(tr("A new class"), this, [this] { chooseBrush(brushes_.newCell); });
}

void PanelHeader::chooseBrush(const QString& cell) {
    brush_ = cell;
    addClass_->setLabel(tr("Add %1").arg(isolated(cell)));
    addClass_->setChecked(true);
    announceTool();
}

bool PanelHeader::offersTool(Brush::Tool tool) const {
    if (tool == Brush::Tool::AddClass)
        return brushes_ != Brushes();
    return !Brush::adds(tool) || brushes_.names.isEmpty();
}

void PanelHeader::setTitle(const QString& title) {
    title_->setLabel(title);
    arrange();
}

void PanelHeader::setOptions(std::vector<OptionSpec> options) {
    bool changed = options.size() != options_.size();
    options_ = std::move(options);
    for (std::size_t index = 0; index < options_.size(); ++index) {
        if (index == optionButtons_.size()) {
            auto* const button = new FlatButton(FlatButton::Look::Words, {}, this);
            button->setMenuFiller([this, index](QMenu& menu) { fillOption(menu, index); });
            setTabOrder(index == 0 ? title_ : optionButtons_.back(), button);
            optionButtons_.push_back(button);
        }
        if (const QString label = describeOption(options_[index]); label != optionButtons_[index]->accessibleName()) {
            optionButtons_[index]->setLabel(label);
            changed = true;
        }
    }
    if (changed)
        arrange();
}

void PanelHeader::setPaintable(bool paintable, const Brushes& brushes) {
    if (paintable == paintable_ && brushes == brushes_)
        return;
    paintable_ = paintable;
    brushes_ = brushes;

    // The brush must not go on adding a class of another table.
    const bool known = !brush_.isEmpty() && (brushes.cells.contains(brush_) || brush_ == brushes.newCell);
    if (!known)
        addClass_->setLabel(tr("Add…"));
    const auto tool = static_cast<Brush::Tool>(tools_->checkedId());
    if (Brush::adds(tool) && (!known || tool != Brush::Tool::AddClass)) {
        if (!brushes.cells.isEmpty())
            chooseBrush(brushes.cells.front());
        else if (tool == Brush::Tool::AddClass)
            tools_->button(0)->setChecked(true);
    }
    arrange();
}

void PanelHeader::setPainting(bool painting) {
    paint_->setChecked(painting);
}

void PanelHeader::setRoomy(bool roomy) {
    if (std::exchange(roomy_, roomy) != roomy)
        arrange();
}

QMenu& PanelHeader::titleMenu() const {
    return *title_->menu();
}

QMenu* PanelHeader::axisMenu(Qt::Orientation axis) const {
    const auto found = std::ranges::find(options_, QString(axis == Qt::Horizontal ? "x" : "y"), &OptionSpec::key);
    return found == options_.end() ? nullptr : optionButtons_[found - options_.begin()]->menu();
}

void PanelHeader::resizeEvent(QResizeEvent*) {
    arrange();
}

void PanelHeader::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        arrange();
}

void PanelHeader::fillOption(QMenu& menu, std::size_t index) {
    fillOptionMenu(menu, options_[index],
                   [this](const QString& key, const QString& value) { Q_EMIT optionChosen(key, value); });
}

void PanelHeader::fillOverflow(QMenu& menu) {
    std::vector<std::size_t> hidden;
    for (std::size_t index = 0; index < options_.size(); ++index)
        if (optionButtons_[index]->isHidden())
            hidden.push_back(index);
    for (const std::size_t index : hidden)
        fillOption(hidden.size() == 1 ? menu : *menu.addMenu(optionButtons_[index]->text()), index);
}

void PanelHeader::arrange() {
    const QSize icon = copy_->sizeHint();
    const int icons = viewState_.presenting() ? 0 : (paintable_ + !options_.empty()) * icon.width();
    title_->setGeometry({{0, 0}, title_->sizeHint().boundedTo({std::max(0, width() - icons), icon.height()})});
    // Copy and Save are in the title's menu too, so they are the first to give way.
    const int others = title_->width() + icons;
    const bool withFiles = !viewState_.presenting() && others + 2 * icon.width() <= width();
    int right = width();
    for (FlatButton* button : {save_, copy_, paint_}) {
        button->setVisible(button == paint_ ? paintable_ && !viewState_.presenting() : withFiles);
        if (!button->isHidden())
            button->setGeometry({{right -= icon.width(), 0}, icon});
    }
    const int bottom = arrangeOptions(title_->width(), right, icon.height());
    setFixedHeight(arrangeTools(bottom, icon.height()));
}

/// Returns the height of the rows so far.
int PanelHeader::arrangeOptions(int left, int right, int rowHeight) {
    const std::size_t count = viewState_.presenting() ? 0 : options_.size();
    int wanted = 0;
    for (std::size_t index = 0; index < count; ++index)
        wanted += optionButtons_[index]->sizeHint().width();
    const bool painting = paintable_ && paint_->isChecked();
    const bool ownRow =
        wanted > right - left && roomy_ && !painting && optionButtons_[0]->sizeHint().width() <= width();
    const bool overflows = count > 0 && wanted > (ownRow ? width() : right - left);
    overflow_->setVisible(overflows);
    if (overflows)
        overflow_->setGeometry(right -= rowHeight, 0, rowHeight, rowHeight);

    QPoint at = ownRow ? QPoint(0, rowHeight) : QPoint(overflows ? right : right - wanted, 0);
    const int end = ownRow ? width() : right;
    for (std::size_t index = 0; index < optionButtons_.size(); ++index) {
        FlatButton* const button = optionButtons_[index];
        button->setGeometry({at, button->sizeHint()});
        at.rx() += button->width();
        button->setVisible(index < count && at.x() <= end);
    }
    return at.y() + rowHeight;
}

int PanelHeader::arrangeTools(int top, int rowHeight) {
    const bool painting = paintable_ && paint_->isChecked();
    QPoint at(0, top);
    using enum Brush::Tool;
    for (const Brush::Tool tool : {AddPositive, AddNegative, AddClass, Move, Relabel, Erase}) {
        QAbstractButton* const button = tools_->button(static_cast<int>(tool));
        button->setVisible(painting && offersTool(tool));
        if (!offersTool(tool))
            continue;
        const QSize size = button->sizeHint();
        if (at.x() > 0 && at.x() + size.width() > width())
            at = {0, at.y() + rowHeight};
        button->setGeometry({at, size});
        at.rx() += size.width() + 2;
    }
    return painting ? at.y() + rowHeight : top;
}

} // namespace cutpoint
