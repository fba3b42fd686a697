#include "ui/window/key_router.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <array>

namespace cutpoint {
namespace {

/// Null unless the control is a text box or a spin box.
const QLineEdit* textOf(const QWidget& control) {
    return qobject_cast<const QAbstractSpinBox*>(&control) ? control.findChild<QLineEdit*>()
                                                           : qobject_cast<const QLineEdit*>(&control);
}

/// The focus goes to the box's parent, which has no use for keys, and from which Tab goes on nearby.
void leave(const QWidget& box) {
    box.parentWidget()->setFocus();
}

/// A text box always keeps the clipboard's keys, and its undo while there is typing to undo.
bool keepsShortcut(const QLineEdit& text, const QKeyEvent& event) {
    constexpr std::array clipboard{QKeySequence::Copy, QKeySequence::Cut, QKeySequence::Paste};
    return text.isModified() || std::ranges::any_of(clipboard, [&](auto keys) { return event.matches(keys); });
}

} // namespace

KeyRouter::KeyRouter(QWidget& window) : QObject(&window), window_(window) {
    QCoreApplication::instance()->installEventFilter(this);
}

bool KeyRouter::eventFilter(QObject* watched, QEvent* event) {
    auto* control = qobject_cast<QWidget*>(watched);
    if (!control || control != window_.focusWidget())
        return false;
    switch (event->type()) {
    case QEvent::FocusIn:
        if (const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
            reason != Qt::PopupFocusReason && reason != Qt::ActiveWindowFocusReason)
            focusByMouse_ = reason == Qt::MouseFocusReason;
        return false;
    case QEvent::MouseButtonRelease: // on a spin box's arrows, since its text is a widget of its own
        if (qobject_cast<QAbstractSpinBox*>(control))
            leave(*control);
        return false;
    case QEvent::ShortcutOverride:
        return textOf(*control) && !keepsShortcut(*textOf(*control), *static_cast<QKeyEvent*>(event));
    case QEvent::KeyPress:
        return routeKey(*control, *static_cast<QKeyEvent*>(event));
    default:
        return false;
    }
}

/// Returns whether the control is kept from seeing the key.
bool KeyRouter::routeKey(QWidget& control, QKeyEvent& event) const {
    const int key = event.key();
    if (textOf(control) && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        leave(control); // which commits what was typed
        return true;
    }
    if (!qobject_cast<QComboBox*>(&control) && !qobject_cast<QAbstractButton*>(&control))
        return false;
    // Whoever came by Tab needs Space to work the control.
    const bool printable = !event.text().isEmpty() && event.text().front().isPrint();
    const bool forWindow =
        key == Qt::Key_Space ? focusByMouse_ : printable || key == Qt::Key_Left || key == Qt::Key_Right;
    if (forWindow)
        event.ignore();
    return forWindow;
}

} // namespace cutpoint
