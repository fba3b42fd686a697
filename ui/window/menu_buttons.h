#pragma once

#include <QObject>

#include <vector>

class QAction;
class QMenu;
class QToolBar;
class QToolButton;

namespace cutpoint {

/// The tool bar's menus, with the keys of a menu bar: Alt and a letter opens one, F10 or Alt alone opens the first, and
/// the left and right arrows go to its neighbours. The keys work while the tool bar is hidden too.
class MenuButtons : public QObject {
public:
    MenuButtons(QToolBar& bar, QWidget& window);

    /// `text` marks its letter with "&". With an action of its own, the button has an arrow that opens the menu.
    void add(const QString& text, QMenu* menu, QAction* action = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void open(std::size_t index);
    void followAlt(const QEvent& event);
    bool stepAside(const QObject& watched, int key);

    QToolBar& bar_;
    QWidget& window_;
    std::vector<QToolButton*> buttons_;
    bool altAlone_ = false; ///< Alt is down, and nothing else has happened since
};

} // namespace cutpoint
