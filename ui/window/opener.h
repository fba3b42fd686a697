#pragma once

#include "core/experiment/experiment.h"

#include <QObject>

namespace cutpoint {

class Document;
class LessonPlayer;
class MessageBar;
class ProjectFiles;

/// Every way in: a file of any kind, an example, the clipboard, an address, and the import preview.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Document& document, ProjectFiles& files, LessonPlayer& lesson, MessageBar& messages, QWidget& window);

    /// A table, a project, an experiment or a lesson, told apart by its name.
    void open(const QString& path);
    void chooseFile();
    void openExample(Example example);
    void paste();
    void download();
    /// For the main table, or for the test file if `key` is one of its settings.
    void previewImport(const QString& key = {});

private:
    void openSource(const DataSource& source);

    Document& document_;
    ProjectFiles& files_;
    LessonPlayer& lesson_;
    MessageBar& messages_;
    QWidget& window_;
};

} // namespace cutpoint
