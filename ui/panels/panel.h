#pragma once

#include "ui/panels/figure_feed.h"
#include "ui/style/widgets.h"

class QMenu;

namespace cutpoint {

class ListingView;
class PanelFooter;
class PanelHeader;
class PlotView;

/// One card of the dashboard. It shows any figure of the catalogue, and follows the document while it is visible.
class Panel : public Card {
    Q_OBJECT

public:
    Panel(Document& document, const ViewState& viewState, QWidget* parent);

    const PanelState& state() const { return feed_.state(); }
    void setState(const PanelState& state);
    /// As shown; null until it has been built.
    const FigurePtr& figure() const { return figure_; }
    bool isUpToDate() const { return feed_.isUpToDate(); }
    void copy() const;

    void setCurrent(bool current);

    PlotView& plot() const { return *plot_; }
    ListingView& listing() const { return *listing_; }

Q_SIGNALS:
    /// By the user.
    void stateChanged();
    /// It was clicked, or got the focus.
    void touched();
    void enlargeRequested();
    void saveRequested();
    void caughtUp();
    /// Its menu is about to open, for the dashboard to add to.
    void menuOpening(QMenu& menu);

protected:
    QColor edge() const override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// A row that was chosen from this panel's own list, which goes on showing what it listed before.
    struct ChosenRow {
        Row row = 0;
        std::shared_ptr<const Selection> listed;
    };

    void connectParts();
    void fillMenu(QMenu& menu);
    void choose(const PanelState& state);
    void carryOut(const Action& action);
    void chooseRow(const TablePtr& table, Row row);
    void showTitle();
    void showFigure();
    void showCursor();
    void showStatus();

    Document& document_;
    const ViewState& viewState_;
    FigureFeed feed_;
    QStringList settingOptions_; ///< the keys of those options on offer that edit the experiment
    FigurePtr figure_;
    Cursor cursor_; ///< that the figure is shown at
    bool current_ = false;
    std::optional<ChosenRow> chosen_;
    PanelHeader* header_;
    PlotView* plot_;
    ListingView* listing_;
    PanelFooter* footer_;
    QWidget* veil_;
};

} // namespace cutpoint
