#include "ui/forms/controls.h"

#include "core/settings/fields.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QPainter>
#include <QPushButton>
#include <QStyle>

namespace cutpoint {
namespace {

/// Passes the wheel on to whatever scrolls behind the control.
class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* control, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(control)->hasFocus())
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

Identity identityOf(const Field& field) {
    return {field.key, field.label, field.help};
}

void identify(QWidget* control, const Identity& identity) {
    control->setObjectName(identity.key);
    control->setAccessibleName(identity.label);
    control->setAccessibleDescription(identity.help);
    control->setToolTip(identity.help);
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

QComboBox* makeComboBox(const Identity& identity) {
    auto* box = new QComboBox;
    identify(box, identity);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

QPushButton* makeButton(const Identity& identity, const std::function<void()>& onClick) {
    auto* button = new QPushButton(identity.label);
    identify(button, identity);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

QCheckBox* makeTickBox(const Identity& identity, bool ticked) {
    auto* box = new QCheckBox(identity.label);
    identify(box, identity);
    box->setChecked(ticked);
    return box;
}

QLabel* makeNote(const QString& key) {
    QLabel* note = wrappedLabel();
    note->setObjectName(key);
    note->setForegroundRole(QPalette::PlaceholderText);
    return note;
}

ElidedLabel::ElidedLabel(const QString& key) {
    setObjectName(key);
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    const QString shown = fontMetrics().elidedText(text(), Qt::ElideMiddle, width());
    setToolTip(shown == text() ? QString() : asPlainText(text()));
    QPainter painter(this);
    style()->drawItemText(&painter, rect(), static_cast<int>(alignment()), palette(), true, shown, foregroundRole());
}

} // namespace cutpoint
