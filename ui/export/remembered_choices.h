#pragma once

#include <QList>

class QWidget;

// Tick boxes, lists and number boxes that keep their state from one start to the next, under their object names.

namespace cutpoint {

void restoreChoices(const QString& group, const QList<QWidget*>& controls);
void rememberChoices(const QString& group, const QList<QWidget*>& controls);

} // namespace cutpoint
