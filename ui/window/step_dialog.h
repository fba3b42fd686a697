#pragma once

#include "core/project/lesson.h"

#include <QDialog>

namespace cutpoint {

/// Asks for the words that go with the current view, and adds both to a lesson file as its last step.
class StepDialog : public QDialog {
    Q_OBJECT

public:
    StepDialog(Project scene, const QString& path, QWidget* parent);

Q_SIGNALS:
    void added(const QString& path);
};

} // namespace cutpoint
