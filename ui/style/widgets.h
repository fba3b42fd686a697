#pragma once

#include <QIcon>

#include <initializer_list>

class QFrame;
class QLabel;
class QToolButton;
class QWidget;

// Small pieces that keep the window's parts alike.

namespace cutpoint {

/// A label of plain text, which wraps.
QLabel* wrappedLabel(const QString& text = {});
/// Widgets side by side, without margins.
QWidget* row(std::initializer_list<QWidget*> widgets);
/// Paper behind it, as behind a panel.
void makeCard(QFrame& frame);
/// Keeps a box just wide enough for `widest`, at any text size.
void fitToText(QWidget& box, const QString& widest);
/// One of `resources/icons`, in the colour of text.
QIcon themedIcon(const QString& name);
/// A flat button that shows only its icon.
QToolButton* iconButton(const QString& icon, const QString& name);

} // namespace cutpoint
