#pragma once

#include "core/figures/catalogue.h"

#include <QWidget>

class QButtonGroup;
class QMenu;

namespace cutpoint {

class FlatButton;
class ViewState;

/// The top of a panel: its title, which is a menu, the figure's options, the paint tools, Copy and Save. Options that
/// do not fit move into a menu, so nothing is ever cut short.
class PanelHeader : public QWidget {
    Q_OBJECT

public:
    /// While presenting, it shows only the title.
    PanelHeader(const ViewState& viewState, const std::function<void(QMenu&)>& fillTitleMenu, QWidget* parent);

    void setTitle(const QString& title);
    void setOptions(std::vector<OptionSpec> options);
    void setPaintable(bool paintable, const Brushes& brushes);
    void setPainting(bool painting);
    /// Lets options that do not fit beside the title take a row of their own.
    void setRoomy(bool roomy);
    QMenu& titleMenu() const;
    /// Of the option that chooses what an axis shows; null if there is none.
    QMenu* axisMenu(Qt::Orientation axis) const;

Q_SIGNALS:
    void optionChosen(const QString& key, const QString& value);
    /// Empty when the user stops painting.
    void toolChosen(std::optional<Brush::Tool> tool, const QString& cell);
    void copyRequested();
    void saveRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void addTools();
    void announceTool();
    void fillBrushes(QMenu& menu);
    void chooseBrush(const QString& cell);
    bool offersTool(Brush::Tool tool) const;
    void fillOption(QMenu& menu, std::size_t index);
    void fillOverflow(QMenu& menu);
    void arrange();
    int arrangeOptions(int left, int right, int rowHeight);
    int arrangeTools(int top, int rowHeight);

    const ViewState& viewState_;
    std::vector<OptionSpec> options_;
    bool paintable_ = false;
    Brushes brushes_;
    QString brush_; ///< the label of the class that is added
    bool roomy_ = false;
    FlatButton* title_;
    std::vector<FlatButton*> optionButtons_; ///< there may be more than options
    FlatButton* overflow_;
    FlatButton* paint_;
    FlatButton* copy_;
    FlatButton* save_;
    FlatButton* addClass_ = nullptr;
    QButtonGroup* tools_;
};

} // namespace cutpoint
