#pragma once

#include <QMessageBox>

#include <functional>

namespace cutpoint {

/// Shows a question in plain text, without blocking, and adds Cancel to its buttons. Closing it answers Cancel.
QMessageBox* ask(QWidget* parent, const QString& title, const QString& text, QMessageBox::StandardButtons buttons,
                 const std::function<void(int answer)>& answered);

} // namespace cutpoint
