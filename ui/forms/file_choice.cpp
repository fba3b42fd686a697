#include "ui/forms/file_choice.h"

#include "core/base/text.h"

#include <QFileDialog>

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

QFileDialog* makeSaveDialog(QWidget* parent, const QString& title, const QString& suggestedName,
                            const PathHandler& chosen) {
    const QString suffix = QFileInfo(suggestedName).suffix();
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::AnyFile, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter(Text::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggestedName);
    return dialog;
}

} // namespace

void askForFileToOpen(QWidget* parent, const QString& title, const QString& filter, const PathHandler& chosen,
                      const QString& folder) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::ExistingFile, chosen);
    dialog->setNameFilter(filter);
    if (!folder.isEmpty())
        dialog->setDirectory(folder);
    dialog->open();
}

void askForFileToSave(QWidget* parent, const QString& title, const QString& suggestedName, const PathHandler& chosen) {
    makeSaveDialog(parent, title, suggestedName, chosen)->open();
}

void askForFileToExtend(QWidget* parent, const QString& title, const QString& suggestedName,
                        const PathHandler& chosen) {
    QFileDialog* dialog = makeSaveDialog(parent, title, suggestedName, chosen);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen) {
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::Directory, chosen);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

} // namespace cutpoint
