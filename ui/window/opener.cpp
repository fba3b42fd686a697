#include "ui/window/opener.h"

#include "core/io/read_table.h"
#include "core/output/model_file.h"
#include "core/settings/fields.h"
#include "ui/document/document.h"
#include "ui/forms/file_choice.h"
#include "ui/import/download_dialog.h"
#include "ui/import/import_dialog.h"
#include "ui/import/pasted_table.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_store.h"
#include "ui/window/preferences.h"
#include "ui/window/project_files.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

namespace cutpoint {

Opener::Opener(Document& document, ProjectFiles& files, LessonPlayer& lesson, MessageBar& messages, QWidget& window)
    : document_(document), files_(files), lesson_(lesson), messages_(messages), window_(window) {
    // A file that is ambiguous leads straight to the question.
    connect(&document, &Document::openingFailed, this, [this] {
        const std::optional<Remedy> remedy = document_.problem()->remedy();
        if (remedy && remedy->value.isUndefined() && ImportDialog::handles(remedy->key))
            previewImport(remedy->key);
    });
}

void Opener::open(const QString& path) {
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    try {
        if (suffix == "cutlesson") {
            files_.openLesson(file.absoluteFilePath(),
                              [this, lesson = loadLesson(file.absoluteFilePath())] { lesson_.start(lesson); });
            if (!isBundled(path))
                rememberFile(path);
        } else if (suffix == modelSuffix) {
            throw InputError(tr("This is a saved model. To score a file with it, choose Export, then Apply a saved "
                                "model."));
        } else if (suffix == "cutpoint" || suffix == "json") {
            files_.openProject(file.absoluteFilePath());
        } else {
            openSource({.file = file.absoluteFilePath()});
        }
    } catch (...) {
        messages_.announce({Message::Kind::Problem, currentProblem().message()});
    }
}

void Opener::chooseFile() {
    const QString own = "*.cutpoint *.cutlesson *.json ";
    QStringList filters = dataFileFilter().split(";;");
    const QString tables = filters.first();
    filters.prepend(tr("Tables, projects and lessons") + " (" + own + tables.section('(', -1));
    askForFileToOpen(
        &window_, tr("Open"), filters.join(";;"), [this](const QString& path) { open(path); }, lastFolder());
}

void Opener::openExample(Example example) {
    files_.openData(exampleExperiment(example));
}

void Opener::openSource(const DataSource& source) {
    files_.openData({{.data = source}});
}

void Opener::paste() {
    try {
        openSource(pastedTable(QApplication::clipboard()->text()));
    } catch (const InputError& error) {
        messages_.announce({Message::Kind::Problem, error.message()});
    }
}

void Opener::download() {
    auto* dialog = new DownloadDialog(&window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { openSource(dialog->source()); });
    dialog->open();
}

void Opener::previewImport(const QString& key) {
    const bool unopened = document_.unopened() && document_.problemIsRefusal();
    const Project project = unopened ? *document_.unopened() : document_.project();
    const auto sourceOf = [testFile = key.startsWith("validation.")](auto& experiment) -> auto& {
        return testFile ? experiment.recipe.validation.data : experiment.recipe.data;
    };
    if (sourceOf(project.experiment).file.isEmpty()) {
        messages_.announce({Message::Kind::News, tr("The import preview is for tables that come from a file.")});
        return;
    }
    auto* dialog = new ImportDialog(sourceOf(project.experiment), key, &window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        Project changed = project;
        sourceOf(changed.experiment) = dialog->source();
        if (unopened)
            document_.retryOpening(changed.experiment);
        else
            document_.edit(changed.experiment, tr("Import settings"));
    });
    dialog->open();
}

} // namespace cutpoint
