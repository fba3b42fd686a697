#pragma once

#include <QString>

#include <functional>

class QWidget;

// File dialogs that do not block. Each calls back only if a path is chosen. Unless it is given a folder or a whole
// path, it starts where the last one of its kind, opening or saving, ended: in an earlier session too.

namespace cutpoint {

using PathHandler = std::function<void(const QString& path)>;

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen,
                      const QString& folder = {});
/// A name typed without a suffix gets that of `suggestedName`.
void askForFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen);
/// As for saving, with a choice of CSV or an Excel workbook.
void askForTableToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen);
void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen);

} // namespace cutpoint
