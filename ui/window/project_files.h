#pragma once

#include "ui/window/message_bar.h"
#include "ui/window/recovery.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace cutpoint {

class Dashboard;

/// Keeps the user's work: opens and saves projects, knows what is unsaved, and notices data that moves or changes.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Document& document, Dashboard& dashboard, MessageBar& messages, QWidget& window);

    void openProject(const QString& path);
    void openData(const Experiment& experiment);
    /// Takes on a lesson's step, which is no work of the user's.
    void visit(const Project& scene, const QString& title);
    void offerRecovery();

    void save(const std::function<void()>& then = {});
    void saveAs(const std::function<void()>& then = {});
    void saveCopyWithData();
    /// With `embed`, a copy that holds its data; the project stays where it was.
    void saveTo(const QString& path, bool embed = false, const std::function<void()>& then = {});
    /// Calls `then` once there is no work to lose: at once, or after the user has saved it or given it up.
    void afterSettling(const std::function<void()>& then);

    Project project() const;
    bool isModified() const;

private:
    void open(const Project& project, const QString& path);
    void onOpened(const Project& project);
    void onEdited();
    void checkFingerprint();
    void watchData();
    void reportChangedFile(const QString& path);
    QString askWhereToSave(const QString& title) const;

    Document& document_;
    Dashboard& dashboard_;
    MessageBar& messages_;
    QWidget& window_;

    QString path_;
    Project saved_;
    /// What becomes of the two above if the opening in hand succeeds.
    struct Opening {
        QString path;
        bool nothingToSave = false;
        QString recoveredFrom;
    };
    std::optional<Opening> opening_;
    std::optional<Project> unchecked_; ///< opened, and its fingerprint not yet compared

    QFileSystemWatcher watcher_;
    QTimer autosave_;
    Recovery recovery_;
    Worker checker_;
    Worker saver_;
};

} // namespace cutpoint
