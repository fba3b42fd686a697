#pragma once

#include "ui/document/work.h"
#include "ui/window/data_watcher.h"
#include "ui/window/message_bar.h"
#include "ui/window/recovery.h"

#include <QTimer>

#include <deque>

namespace cutpoint {

class Dashboard;

/// Keeps the user's work: opens and saves projects, and asks before anything unsaved is lost.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    ProjectFiles(Document& document, Dashboard& dashboard, MessageBar& messages, QWidget& window);

    void openProject(const QString& path);
    void openData(const Experiment& experiment);
    /// Calls `start` unless the user would rather keep the present work.
    void openLesson(const QString& path, const Then& start);
    /// Calls `go` at once, unless the work on screen is not that lesson's and the user would rather keep it.
    void beforeVisiting(const Then& go);
    /// Takes on a step of that lesson, which is no work of the user's.
    void visit(const Project& scene, const QString& title);
    void offerRecovery();

    // Saves are written in the order in which they were asked for. `then` is called only after success.
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    void saveCopyWithData();
    /// With `embed`, a copy that holds its data; the project stays where it was.
    void saveTo(const QString& path, bool embed = false, const Then& then = {});

    bool isSaving() const { return !saves_.empty(); }
    /// Nothing is unsaved, and no save is under way.
    bool isSaved() const;
    /// Calls `then` once there is no work to lose: at once, or after the user has saved it or given it up.
    void afterSaving(const Then& then);

    Project project() const;

private:
    struct Save {
        Project project;
        RunPtr run;
        DocumentFilePtr file;
        QString path;
        bool embed = false;
        Then then;
    };

    bool isOnlyTried() const;
    void beforeOpening(const Then& open);
    void followFile();
    void open(const Project& project, const DocumentFile& file);
    void onOpened(const Project& project);
    void onEdited();
    /// Empty if Save must ask for a name.
    QString projectPath() const;
    QString suggestedPath() const;
    void startNextSave();
    void askAboutNewerFile();
    void writeSave();
    void onSaved(const FileStamp& stamp);
    void abandonSave();

    Document& document_;
    Dashboard& dashboard_;
    MessageBar& messages_;
    QWidget& window_;

    QString lessonPath_;
    bool lessonBegun_ = false;
    DocumentFilePtr shownFile_; ///< whose panels the dashboard has
    std::deque<Save> saves_;    ///< the first is under way
    Then afterSaves_;
    DataWatcher watcher_;
    QTimer autosave_;
    Recovery recovery_;
    Worker saver_;
};

} // namespace cutpoint
