#include "ui/window/project_files.h"

#include "core/base/text.h"
#include "core/io/read_table.h"
#include "ui/document/document.h"
#include "ui/forms/file_choice.h"
#include "ui/panels/dashboard.h"
#include "ui/style/question.h"
#include "ui/window/preferences.h"

#include <QDir>
#include <QPushButton>

namespace cutpoint {
namespace {

QString quotedName(const QString& path) {
    return quoted(QFileInfo(path).fileName());
}

} // namespace

ProjectFiles::ProjectFiles(Document& document, Dashboard& dashboard, MessageBar& messages, QWidget& window)
    : document_(document), dashboard_(dashboard), messages_(messages), window_(window), watcher_(document, messages) {
    autosave_.setSingleShot(true);
    autosave_.setInterval(1000);
    connect(&autosave_, &QTimer::timeout, this, [this] {
        if (document_.isModified())
            recovery_.keep(project());
        else
            recovery_.drop();
    });
    connect(&document, &Document::opened, this, &ProjectFiles::onOpened);
    connect(&document, &Document::experimentChanged, this, &ProjectFiles::onEdited);
    connect(&document, &Document::tableChanged, this, &ProjectFiles::onEdited);
}

Project ProjectFiles::project() const {
    Project whole = document_.project();
    whole.panels = dashboard_.states();
    return whole;
}

void ProjectFiles::openData(const Experiment& experiment) {
    beforeOpening([this, opened = Project{experiment}] {
        // Pasted and downloaded data exists nowhere else.
        const bool onDisk = opened.experiment.recipe.data.embedded.isEmpty();
        document_.open(opened, onDisk ? DocumentFile{.saved = opened} : DocumentFile());
    });
}

void ProjectFiles::openProject(const QString& path) {
    const auto load = [path] {
        const FileStamp stamp = stampOf(path);
        return DocumentFile{path, stamp, Recovery::isCopy(path) ? Recovery::load(path) : loadProject(path),
                            path.endsWith(".cutpoint", Qt::CaseInsensitive)};
    };
    const auto reporting = [this](const Then& act) {
        try {
            act();
        } catch (...) {
            messages_.announce({Message::Kind::Problem, currentProblem().message()});
        }
    };
    // A damaged file is refused before any question. The answer may be to save this very file, which is then read anew.
    reporting([&] {
        beforeOpening([=, this, first = load()] {
            reporting([&] {
                const DocumentFile file = stampOf(path) == first.stamp ? first : load();
                open(*file.saved, Recovery::isCopy(path) ? DocumentFile{path} : file);
            });
        });
    });
}

void ProjectFiles::openLesson(const QString& path, const Then& start) {
    beforeOpening([this, path, start] {
        lessonPath_ = path;
        lessonBegun_ = false;
        start();
    });
}

void ProjectFiles::beforeVisiting(const Then& go) {
    if (document_.file()->path == lessonPath_)
        go();
    else
        beforeOpening(go);
}

void ProjectFiles::visit(const Project& scene, const QString& title) {
    // A question would interrupt the class. What was painted or pinned in an earlier step is still there to be undone
    // to, so the work counts as unsaved from then on.
    const bool leavesWork = std::exchange(lessonBegun_, true) && document_.isModified() && !isOnlyTried();
    document_.adopt(scene, title,
                    DocumentFile{.path = lessonPath_, .saved = leavesWork ? std::nullopt : std::optional(scene)});
    if (!scene.panels.empty())
        dashboard_.setStates(scene.panels);
}

/// Settings tried on an example are not worth a question, and Undo brings them back.
bool ProjectFiles::isOnlyTried() const {
    const Project now = document_.project();
    const std::optional<Project>& saved = document_.file()->saved;
    const DataSource& data = now.experiment.recipe.data;
    return saved && projectPath().isEmpty() && data.example != Example::None &&
           (now.pins.empty() || now.pins == saved->pins) &&
           (data.edits.empty() || data.edits == saved->experiment.recipe.data.edits);
}

void ProjectFiles::beforeOpening(const Then& open) {
    if (isOnlyTried() && saves_.empty())
        open();
    else
        afterSaving(open);
}

void ProjectFiles::open(const Project& project, const DocumentFile& file) {
    const QString missing = missingFile(project);
    if (missing.isEmpty()) {
        document_.open(project, file);
        return;
    }
    const auto found = [=, this](const QString& path) {
        beforeOpening([=, this] { open(withMovedFile(project, missing, path), file); });
    };
    const auto find = [=, this] {
        askForFileToOpen(&window_, tr("Where is %1?").arg(QFileInfo(missing).fileName()), dataFileFilter(), found,
                         QFileInfo(file.path).path());
    };
    messages_.announce({Message::Kind::Problem,
                        tr("%1 needs the data file %2, which is no longer there.")
                            .arg(quotedName(file.path), QDir::toNativeSeparators(missing)),
                        tr("Find the file…"), find});
}

void ProjectFiles::onOpened(const Project& project) {
    messages_.clearAnnouncement();
    if (!project.panels.empty())
        dashboard_.setStates(project.panels);
    if (Recovery::isCopy(document_.file()->path))
        recovery_.takeOver(document_.file()->path);
    rememberFile(projectPath().isEmpty() ? filesOf(project.experiment.recipe.data).value(0) : projectPath());
    onEdited();
}

/// Undoing an opening brings back the earlier file, and with it its panels.
void ProjectFiles::followFile() {
    const DocumentFilePtr left = std::exchange(shownFile_, document_.file());
    if (!left || left == shownFile_)
        return;
    left->panels = dashboard_.states();
    if (!shownFile_->panels.empty() && shownFile_->panels != left->panels)
        dashboard_.setStates(shownFile_->panels);
}

void ProjectFiles::onEdited() {
    followFile();
    const TablePtr& table = document_.view().table;
    const QString name = !projectPath().isEmpty() ? QFileInfo(projectPath()).fileName()
                         : table                  ? table->name
                                                  : QString();
    window_.setWindowTitle(name.isEmpty() ? QString("Cutpoint[*]") : tr("%1[*] – Cutpoint").arg(name));
    window_.setWindowModified(document_.isModified());
    if (!autosave_.isActive())
        autosave_.start();
}

void ProjectFiles::offerRecovery() {
    const QString copy = Recovery::abandonedCopy();
    if (!copy.isEmpty())
        messages_.announce({.kind = Message::Kind::Warning,
                            .text = tr("Cutpoint last ended without saving your work."),
                            .button = tr("Restore it"),
                            .action = [this, copy] { openProject(copy); },
                            .onDismissal = [copy] { Recovery::remove(copy); }});
}

QString ProjectFiles::projectPath() const {
    return document_.file()->isProject ? document_.file()->path : QString();
}

QString ProjectFiles::suggestedPath() const {
    if (!projectPath().isEmpty())
        return projectPath();
    const TablePtr& table = document_.view().table;
    return QDir(lastFolder()).filePath(QFileInfo(table ? table->name : tr("project")).baseName() + ".cutpoint");
}

void ProjectFiles::save(const Then& then) {
    // A Save As that is still under way is about to change the path.
    if (!saves_.empty() && !saves_.back().embed && saves_.back().file == document_.file())
        saveTo(saves_.back().path, false, then);
    else if (!projectPath().isEmpty())
        saveTo(projectPath(), false, then);
    else
        saveAs(then);
}

void ProjectFiles::saveAs(const Then& then) {
    askForFileToSave(&window_, tr("Save the project"), suggestedPath(),
                     [this, then](const QString& path) { saveTo(path, false, then); });
}

void ProjectFiles::saveCopyWithData() {
    const QFileInfo usual(suggestedPath());
    askForFileToSave(&window_, tr("Save a copy with the data inside"),
                     usual.dir().filePath(tr("%1 with data").arg(usual.completeBaseName()) + ".cutpoint"),
                     [this](const QString& path) { saveTo(path, true); });
}

void ProjectFiles::saveTo(const QString& path, bool embed, const Then& then) {
    saves_.push_back({project(), document_.wholeRun(), document_.file(), path, embed, then});
    if (saves_.size() == 1)
        startNextSave();
}

void ProjectFiles::startNextSave() {
    if (saves_.empty()) {
        if (afterSaves_)
            afterSaving(std::exchange(afterSaves_, {}));
        return;
    }
    const Save& save = saves_.front();
    if (isSameFile(save.path, save.file->path) && QFileInfo::exists(save.path) &&
        stampOf(save.path) != save.file->stamp)
        askAboutNewerFile();
    else
        writeSave();
}

void ProjectFiles::askAboutNewerFile() {
    const auto answered = [this, save = saves_.front()](int answer) {
        if (answer == QMessageBox::Yes) {
            writeSave();
            return;
        }
        abandonSave();
        if (answer == QMessageBox::Save && save.embed)
            saveCopyWithData();
        else if (answer == QMessageBox::Save)
            saveAs(save.then);
    };
    QMessageBox* question =
        ask(&window_, tr("Changed on disk"),
            tr("%1 has been changed by another window or program. Replacing it would lose those changes.")
                .arg(quotedName(saves_.front().path)),
            QMessageBox::Save | QMessageBox::Yes, answered);
    question->button(QMessageBox::Save)->setText(tr("Save as…"));
    question->button(QMessageBox::Yes)->setText(tr("Replace it"));
    question->setDefaultButton(QMessageBox::Save);
}

void ProjectFiles::writeSave() {
    const Save& save = saves_.front();
    saver_.start(
        [project = save.project, run = save.run, path = save.path, embed = save.embed,
         own = save.file->path](const Job& job) {
            // A copy in the project's own place would lose its data at the next Save.
            const ProtectedFiles inputs(inputFiles(project) << (embed ? own : QString()));
            Project whole = embed ? withEmbeddedData(project, job) : project;
            const Recipe& recipe = project.experiment.recipe;
            if (run && run->recipe.data == recipe.data && run->recipe.validation == recipe.validation)
                whole.fingerprint = fingerprintOf(*run);
            saveProject(whole, path);
            return stampOf(path);
        },
        [this](const FileStamp& stamp) { onSaved(stamp); },
        [this](const InputError& error) {
            const auto elsewhere = [this, embed = saves_.front().embed] { embed ? saveCopyWithData() : saveAs(); };
            messages_.announce({Message::Kind::Problem, error.message(), tr("Save elsewhere…"), elsewhere});
            abandonSave();
        });
}

void ProjectFiles::onSaved(const FileStamp& stamp) {
    const Save save = saves_.front();
    saves_.pop_front();
    if (!save.embed)
        *save.file = {save.path, stamp, save.project, true};
    rememberFile(save.path);
    onEdited();
    messages_.announce({Message::Kind::News, tr("Saved %1.").arg(quotedName(save.path))});
    startNextSave();
    if (save.then)
        save.then();
}

/// Whatever waited for the save, such as closing the window, does not happen.
void ProjectFiles::abandonSave() {
    saves_.pop_front();
    afterSaves_ = {};
    startNextSave();
}

bool ProjectFiles::isSaved() const {
    return saves_.empty() && !document_.isModified();
}

void ProjectFiles::afterSaving(const Then& then) {
    if (isSaved()) {
        then();
    } else if (!saves_.empty()) {
        afterSaves_ = then;
    } else {
        ask(&window_, tr("Unsaved work"), tr("Save your work as a project?"), QMessageBox::Save | QMessageBox::Discard,
            [this, then](int answer) {
                // The user may edit again while the save is being written.
                if (answer == QMessageBox::Save)
                    save([this, then] { afterSaving(then); });
                else if (answer == QMessageBox::Discard)
                    then();
            });
    }
}

} // namespace cutpoint
