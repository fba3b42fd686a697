#include "ui/window/menu_buttons.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QShortcut>
#include <QStyleOptionToolButton>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>

namespace cutpoint {
namespace {

/// Has no menu indicator. A style sheet could hide it too, but would keep the button from following the theme.
class PlainMenuButton : public QToolButton {
protected:
    void initStyleOption(QStyleOptionToolButton* option) const override {
        QToolButton::initStyleOption(option);
        option->features.setFlag(QStyleOptionToolButton::HasMenu, false);
    }
};

} // namespace

MenuButtons::MenuButtons(QToolBar& bar, QWidget& window) : QObject(&bar), bar_(bar), window_(window) {
    connect(new QShortcut(Qt::Key_F10, &window), &QShortcut::activated, this, [this] { open(0); });
    QCoreApplication::instance()->installEventFilter(this);
}

void MenuButtons::add(const QString& text, QMenu* menu, QAction* action) {
    QToolButton* button = action ? new QToolButton : new PlainMenuButton;
    button->setDefaultAction(action);
    button->setText(text);
    button->setShortcut({}); // the window's shortcut below takes its place
    button->setAccessibleName(QString(text).remove('&'));
    button->setMenu(menu);
    button->setPopupMode(action ? QToolButton::MenuButtonPopup : QToolButton::InstantPopup);
    bar_.addWidget(button);
    connect(new QShortcut(QKeySequence::mnemonic(text), &window_), &QShortcut::activated, this,
            [this, index = buttons_.size()] { open(index); });
    buttons_.push_back(button);
}

void MenuButtons::open(std::size_t index) {
    const QToolButton* button = buttons_.at(index);
    QMenu* menu = button->menu();
    menu->popup(button->isVisible() ? button->mapToGlobal(QPoint(0, button->height())) : window_.mapToGlobal(QPoint()));
    // Making an entry current would open its submenu.
    const QList<QAction*> entries = menu->actions();
    const auto first = std::ranges::find_if(
        entries, [](const QAction* entry) { return entry->isEnabled() && !entry->isSeparator() && !entry->menu(); });
    if (first != entries.end())
        menu->setActiveAction(*first);
}

bool MenuButtons::eventFilter(QObject* watched, QEvent* event) {
    followAlt(*event);
    return event->type() == QEvent::KeyPress && stepAside(*watched, static_cast<QKeyEvent*>(event)->key());
}

void MenuButtons::followAlt(const QEvent& event) {
    const auto isAlt = [&] { return static_cast<const QKeyEvent&>(event).key() == Qt::Key_Alt; };
    switch (event.type()) {
    case QEvent::ShortcutOverride: // comes before every key press, even that of a shortcut
        altAlone_ = isAlt() && !(static_cast<const QKeyEvent&>(event).modifiers() & ~Qt::AltModifier) &&
                    QApplication::activeWindow() == &window_ && !QApplication::activePopupWidget();
        break;
    case QEvent::KeyRelease:
        if (std::exchange(altAlone_, false) && isAlt())
            QMetaObject::invokeMethod(this, [this] { open(0); }, Qt::QueuedConnection);
        break;
    case QEvent::MouseButtonPress:
    case QEvent::Wheel:
    case QEvent::FocusOut:
    case QEvent::WindowDeactivate:
    case QEvent::Move:
        altAlone_ = false;
        break;
    default:
        break;
    }
}

bool MenuButtons::stepAside(const QObject& watched, int key) {
    if (key != Qt::Key_Left && key != Qt::Key_Right)
        return false;
    const auto owner =
        std::ranges::find_if(buttons_, [&](const QToolButton* each) { return each->menu() == &watched; });
    if (owner == buttons_.end())
        return false;
    QMenu* menu = (*owner)->menu();
    if (key == Qt::Key_Right && menu->activeAction() && menu->activeAction()->menu())
        return false;
    menu->close();
    open((owner - buttons_.begin() + (key == Qt::Key_Right ? 1 : buttons_.size() - 1)) % buttons_.size());
    return true;
}

} // namespace cutpoint
