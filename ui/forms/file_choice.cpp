#include "ui/forms/file_choice.h"

#include "core/base/text.h"

#include <QFileDialog>
#include <QSettings>

namespace cutpoint {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                            const PathHandler& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    // On `accepted` the dialog has closed, so the handler may open another.
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [dialog, chosen] { chosen(dialog->selectedFiles().value(0)); });
    return dialog;
}

constexpr const char* openingFolder = "folders/open";
constexpr const char* exportFolder = "folders/export";

/// Starts in the folder that is kept under this key, and keeps the next.
void followFolder(QFileDialog* dialog, const char* key) {
    if (const QString kept = QSettings().value(key).toString(); QFileInfo(kept).isDir())
        dialog->setDirectory(kept);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [dialog, key](const QString& path) {
        QSettings().setValue(key, dialog->fileMode() == QFileDialog::Directory ? path : QFileInfo(path).path());
    });
}

QString filterOf(const QString& suffix) {
    return Text::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix);
}

QFileDialog* makeSaveDialog(QWidget* parent, const QString& title, const QString& suggestedName,
                            const PathHandler& chosen) {
    const QString suffix = QFileInfo(suggestedName).suffix();
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::AnyFile, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(filterOf(suffix));
    dialog->setDefaultSuffix(suffix);
    if (QFileInfo(suggestedName).isRelative())
        followFolder(dialog, exportFolder);
    dialog->selectFile(suggestedName);
    return dialog;
}

} // namespace

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen,
                      const QString& folder) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::ExistingFile, chosen);
    dialog->setNameFilter(filter);
    followFolder(dialog, openingFolder);
    if (!folder.isEmpty())
        dialog->setDirectory(folder);
    dialog->open();
}

void askForFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen) {
    makeSaveDialog(parent, title, suggestedName, chosen)->open();
}

void askForTableToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen) {
    QFileDialog* dialog = makeSaveDialog(parent, title, suggestedName, chosen);
    dialog->setNameFilters({filterOf("csv"), filterOf("xlsx")});
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter == filterOf("csv") ? "csv" : "xlsx");
    });
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::Directory, chosen);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    followFolder(dialog, exportFolder);
    dialog->open();
}

} // namespace cutpoint
