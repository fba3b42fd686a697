#include "ui/window/project_files.h"

#include "core/base/text.h"
#include "core/io/read_table.h"
#include "ui/document/document.h"
#include "ui/panels/dashboard.h"
#include "ui/window/preferences.h"

#include <QDir>
#include <QFileDialog>
#include <QMessageBox>

namespace cutpoint {

ProjectFiles::ProjectFiles(Document& document, Dashboard& dashboard, MessageBar& messages, QWidget& window)
    : document_(document), dashboard_(dashboard), messages_(messages), window_(window) {
    autosave_.setSingleShot(true);
    autosave_.setInterval(1000);
    connect(&autosave_, &QTimer::timeout, this, [this] {
        if (isModified())
            recovery_.keep(project());
        else
            recovery_.drop();
    });
    connect(&document, &Document::opened, this, &ProjectFiles::onOpened);
    connect(&document, &Document::experimentChanged, this, &ProjectFiles::onEdited);
    connect(&document, &Document::viewChanged, this, &ProjectFiles::checkFingerprint);
    connect(&document, &Document::tableChanged, this, &ProjectFiles::watchData);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &ProjectFiles::reportChangedFile);
}

Project ProjectFiles::project() const {
    Project whole = document_.project();
    whole.panels = dashboard_.states();
    return whole;
}

bool ProjectFiles::isModified() const {
    const Project now = document_.project();
    return now.experiment != saved_.experiment || now.pins != saved_.pins;
}

void ProjectFiles::openData(const Experiment& experiment) {
    // Undo brings the earlier work back, so nothing is asked. Pasted data exists nowhere else.
    opening_ = {.nothingToSave = !isModified() && experiment.recipe.data.embedded.isEmpty()};
    document_.open(experiment);
}

void ProjectFiles::openProject(const QString& path) {
    try {
        afterSettling([this, path, loaded = loadProject(path)] { open(loaded, path); });
    } catch (...) {
        messages_.announce({Message::Kind::Problem, currentProblem().message()});
    }
}

void ProjectFiles::open(const Project& project, const QString& path) {
    const QString missing = missingFile(project);
    if (missing.isEmpty()) {
        const bool recovered = Recovery::isCopy(path);
        opening_ = {.path = path.endsWith(".cutpoint") && !recovered ? path : QString(),
                    .nothingToSave = !recovered,
                    .recoveredFrom = recovered ? path : QString()};
        document_.open(project);
        return;
    }
    const auto find = [this, project, path, missing] {
        const QString title = tr("Where is %1?").arg(QFileInfo(missing).fileName());
        const QString found = QFileDialog::getOpenFileName(&window_, title, QFileInfo(path).path(), dataFileFilter());
        open(found.isEmpty() ? project : withMovedFile(project, missing, found), path);
        if (opening_ && !found.isEmpty())
            opening_->nothingToSave = false;
    };
    messages_.announce({Message::Kind::Problem,
                        tr("%1 needs the data file %2, which is no longer there.")
                            .arg(quoted(QFileInfo(path).fileName()), QDir::toNativeSeparators(missing)),
                        tr("Find the file…"), find});
}

void ProjectFiles::onOpened(const Project& project) {
    messages_.clearAnnouncement();
    if (!project.panels.empty())
        dashboard_.setStates(project.panels);
    if (!project.fingerprint.isEmpty())
        unchecked_ = project;
    if (const std::optional<Opening> opened = std::exchange(opening_, std::nullopt)) {
        path_ = opened->path;
        if (opened->nothingToSave)
            saved_ = project;
        if (!opened->recoveredFrom.isEmpty())
            recovery_.takeOver(opened->recoveredFrom);
        const DataSource& data = project.experiment.recipe.data;
        rememberFile(!path_.isEmpty() ? path_ : data.embedded.isEmpty() ? data.file : QString());
    }
    onEdited();
}

void ProjectFiles::visit(const Project& scene, const QString& title) {
    opening_.reset();
    path_.clear();
    if (!isModified())
        saved_ = scene;
    document_.adopt(scene, title);
    if (!scene.panels.empty())
        dashboard_.setStates(scene.panels);
    onEdited();
}

void ProjectFiles::onEdited() {
    const TablePtr& table = document_.view().table;
    const QString name = !path_.isEmpty() ? QFileInfo(path_).fileName() : table ? table->name : QString();
    window_.setWindowTitle(name.isEmpty() ? QString("Cutpoint[*]") : tr("%1[*] – Cutpoint").arg(name));
    window_.setWindowModified(isModified());
    if (!autosave_.isActive())
        autosave_.start();
}

void ProjectFiles::checkFingerprint() {
    const RunPtr& run = document_.wholeRun();
    if (!unchecked_ || !run)
        return;
    const Project opened = *std::exchange(unchecked_, std::nullopt);
    if (run->recipe != opened.experiment.recipe)
        return;
    checker_.start([run, fingerprint = opened.fingerprint](const Job&) { return dataChange(*run, fingerprint); },
                   [this](const std::optional<Warning>& change) {
                       if (change)
                           messages_.announce({Message::Kind::Warning, change->message});
                   },
                   [](const InputError&) {});
}

void ProjectFiles::watchData() {
    if (!watcher_.files().isEmpty())
        watcher_.removePaths(watcher_.files());
    const Recipe& recipe = document_.view().recipe;
    for (const DataSource* source : {&recipe.data, &recipe.validation.data})
        if (source->embedded.isEmpty() && QFileInfo::exists(source->file))
            watcher_.addPath(source->file);
    onEdited();
}

void ProjectFiles::reportChangedFile(const QString& path) {
    const QString name = quoted(QFileInfo(path).fileName());
    if (QFileInfo::exists(path))
        messages_.announce({Message::Kind::Warning,
                            tr("%1 has changed on disk. These results are of the data as it was read.").arg(name),
                            tr("Read it again"), [this] {
                                opening_.reset();
                                document_.open(document_.project());
                            }});
    else
        messages_.announce(
            {Message::Kind::Warning,
             tr("%1 has been moved or removed. These results are of the data as it was read.").arg(name)});
}

void ProjectFiles::offerRecovery() {
    const QString copy = Recovery::abandonedCopy();
    if (!copy.isEmpty())
        messages_.announce({.kind = Message::Kind::Warning,
                            .text = tr("Cutpoint last ended without saving your work."),
                            .button = tr("Restore it"),
                            .action = [this, copy] { openProject(copy); },
                            .onDismissal = [copy] { QFile::remove(copy); }});
}

QString ProjectFiles::askWhereToSave(const QString& title) const {
    const TablePtr& table = document_.view().table;
    const QString suggested = QDir(lastFolder()).filePath(QFileInfo(table ? table->name : tr("project")).baseName());
    QFileDialog dialog(&window_, title, path_.isEmpty() ? suggested + ".cutpoint" : path_,
                       tr("Cutpoint projects (*.cutpoint)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("cutpoint");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void ProjectFiles::save(const std::function<void()>& then) {
    if (path_.isEmpty())
        saveAs(then);
    else
        saveTo(path_, false, then);
}

void ProjectFiles::saveAs(const std::function<void()>& then) {
    if (const QString path = askWhereToSave(tr("Save the project")); !path.isEmpty())
        saveTo(path, false, then);
}

void ProjectFiles::saveCopyWithData() {
    if (const QString path = askWhereToSave(tr("Save a copy with the data inside")); !path.isEmpty())
        saveTo(path, true);
}

void ProjectFiles::saveTo(const QString& path, bool embed, const std::function<void()>& then) {
    const Project saving = project();
    saver_.start(
        [saving, path, embed, run = document_.wholeRun()](const Job& job) {
            Project whole = embed ? withEmbeddedData(saving, job) : saving;
            if (run && run->recipe.data == saving.experiment.recipe.data &&
                run->recipe.validation == saving.experiment.recipe.validation)
                whole.fingerprint = fingerprintOf(*run);
            saveProject(whole, path);
        },
        [this, saving, path, embed, then] {
            if (!embed) {
                path_ = path;
                saved_ = saving;
            }
            rememberFile(path);
            onEdited();
            messages_.announce({Message::Kind::News, tr("Saved %1.").arg(quoted(QFileInfo(path).fileName()))});
            if (then)
                then();
        },
        [this](const InputError& error) {
            messages_.announce({Message::Kind::Problem, error.message(), tr("Save elsewhere…"), [this] { saveAs(); }});
        });
}

void ProjectFiles::afterSettling(const std::function<void()>& then) {
    if (!isModified()) {
        then();
        return;
    }
    auto* question = new QMessageBox(QMessageBox::Question, tr("Unsaved work"), tr("Save your work as a project?"),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::finished, this, [this, then](int answer) {
        if (answer == QMessageBox::Save)
            save(then);
        else if (answer == QMessageBox::Discard)
            then();
    });
    question->open();
}

} // namespace cutpoint
