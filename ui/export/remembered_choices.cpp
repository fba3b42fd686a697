#include "ui/export/remembered_choices.h"

#include <QMetaProperty>
#include <QSettings>
#include <QWidget>

namespace cutpoint {

// A control's user property is the one that it edits. That of a list is the item's text, so an item that has gone or
// been reworded leaves the list as it is.

void restoreChoices(const QString& group, const QList<QWidget*>& controls) {
    const QSettings settings;
    for (QWidget* control : controls)
        if (const QVariant kept = settings.value(group + '/' + control->objectName()); kept.isValid())
            control->metaObject()->userProperty().write(control, kept);
}

void rememberChoices(const QString& group, const QList<QWidget*>& controls) {
    QSettings settings;
    for (const QWidget* control : controls)
        settings.setValue(group + '/' + control->objectName(), control->metaObject()->userProperty().read(control));
}

} // namespace cutpoint
