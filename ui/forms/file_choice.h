#pragma once

#include <QString>

#include <functional>

class QWidget;

// File dialogs that do not block. Each starts where the last one ended, and calls back only if a path is chosen.

namespace cutpoint {

using PathHandler = std::function<void(const QString& path)>;

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen);
/// A name typed without a suffix gets that of `suggestedName`.
void askForFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen);
void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen);

} // namespace cutpoint
