#pragma once

#include <QIcon>
#include <QWidget>

#include <initializer_list>

class QLabel;
class QScrollBar;
class QToolButton;

// Small pieces that keep the window's parts alike.

namespace cutpoint {

/// Paper with a rounded edge.
class Card : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent* event) override;
    virtual QColor edge() const { return palette().color(QPalette::Mid); }
};

/// A label of plain text, which wraps.
QLabel* wrappedLabel(const QString& text = {});
/// A message less the keys, such as "(data.encoding)", that it names for the command line.
QString withoutKeys(QString message);
/// For buttons and menus, which read "&" and tabs as keys: shows `text` as it is.
QString asButtonText(QString text);
/// Widgets side by side, without margins.
QWidget* row(std::initializer_list<QWidget*> widgets);
/// Two widgets side by side or, where `wide` would then have less than `spareEms` heights of text beyond its least
/// width, one above the other.
QWidget* foldingRow(QWidget* wide, QWidget* narrow, int spareEms);
/// The most that a window on this screen can take, inside its frame.
QSize roomOnScreen(const QWidget& window);
/// `size` suits the usual text. It grows with the text, as far as the screen allows.
void resizeForText(QWidget& dialog, QSize size);
/// Keeps a box just wide enough for `widest`, at any text size.
void fitToText(QWidget& box, const QString& widest);
/// One of `resources/icons`, in the colour of text.
QIcon themedIcon(const QString& name);
/// A flat button that shows only its icon.
QToolButton* iconButton(const QString& icon, const QString& name);

constexpr int slimBarWidth = 11;
/// Leaves only the handle, for a scroll bar inside a panel.
void makeSlim(QScrollBar& bar);

} // namespace cutpoint
