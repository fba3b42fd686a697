#pragma once

#include "core/figures/figure.h"

#include <QWidget>

namespace cutpoint {

class Document;
class Panel;
class ViewState;

/// One to six panels in a grid that suits their number and its shape. Each follows the document by itself.
class Dashboard : public QWidget {
    Q_OBJECT

public:
    static constexpr int mostPanels = 6;
    static constexpr std::size_t mostPresented = 4;

    /// Starts with no panels: call `setStates`.
    Dashboard(Document& document, const ViewState& viewState, QWidget* parent = nullptr);

    /// Of all panels, even while only some are presented.
    std::vector<PanelState> states() const;
    /// Takes the first six, and shows them all. A panel whose state stays the same keeps its figure.
    /// The usual panels of any model stand for those of the model on show, and follow it until the user picks a figure.
    void setStates(const std::vector<PanelState>& states);
    int count() const { return count_; }
    Panel& panel(int index) const;

    /// The panel at this place of the grid fills the dashboard. A place that has no panel does nothing.
    void enlarge(int place);
    void showAll();
    std::optional<int> enlarged() const { return enlarged_; }

    /// The enlarged panel, or else the one last clicked or focused.
    int current() const { return current_; }
    /// Null until it has been built.
    FigurePtr currentFigure() const;
    std::vector<FigurePtr> visibleFigures() const;
    /// Puts the current figure on the clipboard.
    void copyCurrent() const;

    /// The indices of the panels that presenting would show: the enlarged one, those chosen, or the chief four.
    std::vector<int> panelsToPresent() const;
    void chooseToPresent(int index, bool chosen);

    /// Every visible panel holds the figure of the document's view, and shows it at its next paint.
    bool isUpToDate() const;

Q_SIGNALS:
    /// The user chose another figure or option, or added or closed a panel. `setStates` does not emit it.
    void statesChanged();
    /// The user asked to save this panel, which is now the current one.
    void saveRequested(int index);
    /// `isUpToDate` has become true.
    void caughtUp();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void adopt(Panel* panel);
    void addPanel();
    void closePanel(int index);
    std::vector<int> panelsInGrid() const;
    void followModel();
    void followPresenting();
    void arrange();

    Document& document_;
    const ViewState& viewState_;
    std::vector<Panel*> panels_; ///< all six; those past `count_` are hidden
    int count_ = 0;
    int current_ = 0;
    std::optional<int> enlarged_;
    std::vector<int> chosen_;    ///< for presenting, if the user has chosen among these panels
    std::vector<int> presented_; ///< while presenting
    QList<QStringList> usual_;   ///< the figures of each set of usual panels so far
    bool following_ = false;     ///< the panels are the usual ones, and change with the model
};

/// Boundary, loss, accuracy, matrix, ROC and precision-recall. A dashboard fits them to its model.
std::vector<PanelState> usualPanels();
std::vector<PanelState> dataPanels();

} // namespace cutpoint
