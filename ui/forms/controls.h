#pragma once

#include <QLabel>

#include <functional>

class QCheckBox;
class QComboBox;
class QPushButton;

// The plain controls that forms are made of. All follow the text size, and show users' text as it is.

namespace cutpoint {

struct Field;

/// How tests, screen readers and the mouse come to know a control.
struct Identity {
    QString key; ///< the object name
    QString label;
    QString help;
};
Identity identityOf(const Field& field);

/// Also keeps the wheel from changing the control while it lacks the focus.
void identify(QWidget* control, const Identity& identity);

/// A box that is as wide as its room, however long its items.
QComboBox* makeComboBox(const Identity& identity);
/// A click takes the focus, so that whatever was being typed counts.
QPushButton* makeButton(const Identity& identity, const std::function<void()>& onClick);
QCheckBox* makeTickBox(const Identity& identity, bool ticked);
/// Quiet text that wraps.
QLabel* makeNote(const QString& key = {});

/// One line that gives up its middle when there is no room, and then has the whole as its tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& key);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace cutpoint
