#include "ui/panels/panel.h"

#include "core/base/text.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "ui/charts/figure_edits.h"
#include "ui/charts/render.h"
#include "ui/document/document.h"
#include "ui/panels/flat_button.h"
#include "ui/panels/listing_view.h"
#include "ui/panels/panel_footer.h"
#include "ui/panels/panel_header.h"
#include "ui/panels/plot_view.h"
#include "ui/panels/view_state.h"
#include "ui/style/widgets.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenu>

namespace cutpoint {
namespace {

/// Dims a figure that belongs to other settings.
class Veil : public QWidget {
public:
    explicit Veil(QWidget* parent) : QWidget(parent) { setAttribute(Qt::WA_TransparentForMouseEvents); }

protected:
    void paintEvent(QPaintEvent*) override {
        QColor colour = screenTheme().paper();
        colour.setAlphaF(0.6F);
        QPainter(this).fillRect(rect(), colour);
    }
};

} // namespace

Panel::Panel(Document& document, const ViewState& viewState, QWidget* parent)
    : Card(parent), document_(document), viewState_(viewState), feed_(document, viewState),
      header_(new PanelHeader(
          viewState, [this](QMenu& menu) { fillMenu(menu); }, this)),
      plot_(new PlotView(document, viewState, this)), listing_(new ListingView(this)),
      footer_(new PanelFooter(document, feed_, this)), veil_(new Veil(this)) {
    auto* const layout = new QGridLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(1);
    layout->addWidget(header_, 0, 0);
    for (QWidget* body : std::initializer_list<QWidget*>{plot_, listing_, veil_})
        layout->addWidget(body, 1, 0);
    layout->addWidget(footer_, 2, 0);
    layout->setRowStretch(1, 1);
    listing_->hide();
    veil_->hide();
    veil_->setObjectName("veil");

    installEventFilter(this);
    for (QWidget* part : findChildren<QWidget*>())
        part->installEventFilter(this);
    connectParts();
}

void Panel::connectParts() {
    connect(&feed_, &FigureFeed::figureChanged, this, &Panel::showFigure);
    connect(&feed_, &FigureFeed::optionsOffered, this, [this](std::vector<OptionSpec> options) {
        settingOptions_.clear();
        for (const OptionSpec& option : options)
            if (option.isSetting)
                settingOptions_ << option.key;
        std::erase_if(options, [](const OptionSpec& option) { return option.hidden; });
        header_->setOptions(options);
        Qt::Orientations axes;
        for (const Qt::Orientation axis : {Qt::Horizontal, Qt::Vertical})
            axes.setFlag(axis, header_->axisMenu(axis) != nullptr);
        plot_->setMenuAxes(axes);
    });
    connect(plot_, &PlotView::axisMenuRequested, this,
            [this](Qt::Orientation axis, QPoint at) { header_->axisMenu(axis)->popup(at); });
    connect(&feed_, &FigureFeed::statusChanged, this, [this] {
        showStatus();
        if (isUpToDate())
            Q_EMIT caughtUp();
    });
    connect(&document_, &Document::statusChanged, this, &Panel::showStatus);
    // A new run often leaves the cursor as it was. Painting the old figure again would only hold up the new one.
    connect(&document_, &Document::cursorChanged, this, [this] {
        if (isVisible() && document_.cursor() != cursor_)
            showCursor();
    });
    connect(header_, &PanelHeader::optionChosen, this, [this](const QString& key, const QString& value) {
        if (settingOptions_.contains(key))
            document_.set(key, value);
        else
            carryOut(SetOption{key, value});
    });
    connect(&viewState_, &ViewState::resultsHiddenChanged, this, [this] {
        if (feed_.figure())
            showFigure();
    });
    connect(&viewState_, &ViewState::presentingChanged, this, &Panel::showTitle);
    connect(plot_, &PlotView::actionRequested, this, &Panel::carryOut);
    connect(plot_, &PlotView::pointerMoved, this, &Panel::showCursor);
    connect(header_, &PanelHeader::toolChosen, plot_, &PlotView::setTool);
    connect(header_, &PanelHeader::copyRequested, this, &Panel::copy);
    connect(header_, &PanelHeader::saveRequested, this, &Panel::saveRequested);
    connect(plot_, &PlotView::enlargeRequested, this, &Panel::enlargeRequested);
    connect(listing_, &ListingView::rowChosen, this, &Panel::chooseRow);
    connect(listing_, &ListingView::sheetRowChosen, this, [this](int row) {
        if (const FigurePtr figure = figure_; figure && figure->respond)
            carryOut(figure->respond(SheetRow{row}, document_.cursor()));
        document_.endGesture();
    });
    connect(&document_, &Document::opened, this, [this] {
        plot_->resetZoom();
        header_->setPainting(false);
    });
}

void Panel::setState(const PanelState& state) {
    if (state == feed_.state())
        return;
    feed_.setState(state);
    showTitle();
    plot_->resetZoom();
    chosen_.reset();
}

void Panel::showTitle() {
    const QString title = feed_.kind() ? feed_.kind()->title : tr("Choose a figure");
    // Presenting hides the options, so the figure's own title must say which tree or marker it shows.
    const bool own = viewState_.presenting() && figure_ && !figure_->title.isEmpty();
    header_->setTitle(own ? figure_->title : title);
    for (QWidget* named : std::initializer_list<QWidget*>{this, plot_, listing_})
        named->setAccessibleName(title);
}

void Panel::choose(const PanelState& state) {
    if (state == feed_.state())
        return;
    setState(state);
    Q_EMIT stateChanged();
}

void Panel::carryOut(const Action& action) {
    if (const auto* option = std::get_if<SetOption>(&action)) {
        PanelState changed = state();
        changed.options[option->key] = option->value;
        choose(changed);
    } else {
        document_.apply(action);
    }
}

/// Choosing the same row again goes back to what was selected before.
void Panel::chooseRow(const TablePtr& table, Row row) {
    const auto listed = chosen_ ? chosen_->listed : document_.cursor().selection;
    if (chosen_ && chosen_->row == row) {
        chosen_.reset();
        document_.apply(listed ? *listed : Selection());
    } else {
        chosen_ = {row, listed};
        document_.apply(Selection{table, {row}, tr("Row %1").arg(formatCount(row + 1))});
    }
    document_.endGesture();
}

void Panel::copy() const {
    if (figure_ && listing_->showsTable())
        listing_->copy(withoutMouseHints(joined({overlayOf(*figure_, document_.cursor()).caption, figure_->note})));
    else if (figure_)
        QGuiApplication::clipboard()->setImage(
            renderImage({figure_}, document_.cursor(), {.theme = {.look = screenTheme().look}}));
}

void Panel::setCurrent(bool current) {
    if (std::exchange(current_, current) != current)
        update();
}

void Panel::showFigure() {
    figure_ = viewState_.hidden() == ViewState::Hidden::Numbers ? withoutCaptions(*feed_.figure()) : feed_.figure();
    const DataSource& data = document_.experiment().recipe.data;
    header_->setPaintable(figure_->paintable, figure_->brushes);
    if (figure_->paintable && data.example == Example::Canvas && data.edits.empty())
        header_->setPainting(true);
    footer_->setRemedy(figure_->remedy);
    if (viewState_.presenting())
        showTitle();
    showCursor();
}

void Panel::showCursor() {
    if (!figure_)
        return;
    const Cursor& cursor = cursor_ = document_.cursor();
    if (chosen_ && (!cursor.selection || cursor.selection->rows != Rows{chosen_->row}))
        chosen_.reset();
    const View& view = document_.view();
    if (chosen_ && chosen_->listed && chosen_->listed->refresh && view.run) {
        Selection fresh = chosen_->listed->refresh(*view.run->rows(view.subset), cursor.threshold);
        // A new list would lose its current row.
        if (fresh.rows != chosen_->listed->rows)
            chosen_->listed = std::make_shared<const Selection>(std::move(fresh));
    }
    Cursor own = cursor;
    own.pointer = plot_->pointer();
    if (chosen_)
        own.selection = chosen_->listed;
    Overlay overlay = overlayOf(*figure_, own);
    auto listing = Listing::of(overlay, own);
    plot_->setVisible(!listing);
    listing_->setVisible(listing.has_value());
    footer_->setWords(listing ? (overlay.caption + '\n' + figure_->note).trimmed() : QString());
    if (listing)
        listing_->showListing(std::move(*listing), cursor.selection);
    else
        plot_->showFigure(figure_, std::move(overlay), cursor);
}

void Panel::showStatus() {
    const bool worded = !figure_ || !figure_->message.isEmpty();
    veil_->setVisible(!worded && (feed_.isPlaceholder() || document_.outOfDate()));
}

void Panel::fillMenu(QMenu& menu) {
    QHash<QString, QMenu*> groups;
    for (const FigureKind& kind : figureKinds()) {
        QMenu*& group = groups[kind.group];
        if (!group) {
            group = menu.addMenu(asButtonText(kind.group));
            group->setToolTipsVisible(true);
        }
        QAction* const action = group->addAction(asButtonText(kind.title), this, [this, &kind] {
            if (kind.id != state().figure)
                choose({kind.id});
        });
        action->setCheckable(kind.id == state().figure);
        action->setChecked(true);
        action->setEnabled(kind.applies(document_.view()));
        if (!action->isEnabled())
            action->setToolTip(kind.needs);
    }
    menu.addSeparator();
    menu.addAction(tr("Copy"), this, &Panel::copy);
    menu.addAction(tr("Save…"), this, &Panel::saveRequested);
    menu.addSeparator();
    Q_EMIT menuOpening(menu);
}

QColor Panel::edge() const {
    return current_ ? tint(screenTheme(), screenTheme().colour(Ink::Accent), 0.5) : Card::edge();
}

void Panel::resizeEvent(QResizeEvent*) {
    header_->setRoomy(height() >= 26 * screenTheme().textSize);
    footer_->setPanelSize(size());
}

void Panel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::LanguageChange) {
        showTitle();
        feed_.retry();
    }
    if (event->type() != QEvent::FontChange)
        return;
    resizeEvent(nullptr);
    showCursor();
}

void Panel::showEvent(QShowEvent*) {
    feed_.setActive(true);
    showCursor();
}

void Panel::hideEvent(QHideEvent* event) {
    // A slow figure goes on while the window is minimised.
    if (!event->spontaneous())
        feed_.setActive(false);
}

void Panel::mouseDoubleClickEvent(QMouseEvent*) {
    Q_EMIT enlargeRequested();
}

void Panel::contextMenuEvent(QContextMenuEvent* event) {
    header_->titleMenu().popup(event->globalPos());
}

bool Panel::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::FocusIn)
        Q_EMIT touched();
    if (type != QEvent::MouseButtonDblClick || watched != listing_->viewport())
        return false;
    Q_EMIT enlargeRequested();
    return true;
}

} // namespace cutpoint
