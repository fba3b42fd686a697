#pragma once

#include "core/project/project.h"
#include "ui/document/worker.h"

#include <QFileSystemWatcher>

namespace cutpoint {

class Document;
class MessageBar;

/// Says when the data has changed since the project was saved, or on disk since it was read.
class DataWatcher : public QObject {
    Q_OBJECT

public:
    DataWatcher(Document& document, MessageBar& messages);

private:
    void onOpened(const Project& project);
    void checkFingerprint();
    void followTables();
    void reportChange(const QString& path);

    Document& document_;
    MessageBar& messages_;

    std::map<QString, std::weak_ptr<const Table>> tables_; ///< what was read from each watched file
    QString changedFile_;
    QString warning_;                  ///< about that file
    std::optional<Project> unchecked_; ///< opened, and its fingerprint not yet compared
    QFileSystemWatcher watcher_;
    Worker checker_;
};

} // namespace cutpoint
