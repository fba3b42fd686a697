#include "ui/window/data_watcher.h"

#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "ui/document/document.h"
#include "ui/window/message_bar.h"

#include <QFileInfo>

namespace cutpoint {
namespace {

/// The tables on screen as they were read, by file.
std::map<QString, TablePtr> tablesByFile(const View& view) {
    std::map<QString, TablePtr> tables;
    const auto add = [&](const DataSource& source, const TablePtr& table) {
        if (table && !source.file.isEmpty() && source.embedded.isEmpty())
            tables.emplace(source.file, tableAsRead(table));
    };
    add(view.recipe.data, view.table);
    if (view.run && view.run->data->test && view.recipe.validation.kind == ValidationKind::TestFile)
        add(view.recipe.validation.data, view.run->data->test->table);
    return tables;
}

} // namespace

DataWatcher::DataWatcher(Document& document, MessageBar& messages) : document_(document), messages_(messages) {
    connect(&document, &Document::opened, this, &DataWatcher::onOpened);
    connect(&document, &Document::viewChanged, this, &DataWatcher::checkFingerprint);
    connect(&document, &Document::viewChanged, this, &DataWatcher::followTables);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &DataWatcher::reportChange);
}

void DataWatcher::onOpened(const Project& project) {
    checker_.cancel();
    unchecked_ = project.fingerprint.isEmpty() ? std::nullopt : std::optional(project);
}

void DataWatcher::checkFingerprint() {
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

/// Many edits read a file again, such as a column's type. The warning about it ends with the table that it was about.
void DataWatcher::followTables() {
    const std::map<QString, TablePtr> shown = tablesByFile(document_.view());
    std::erase_if(tables_, [&](const auto& watched) {
        const auto& [path, table] = watched;
        if (shown.contains(path) && shown.at(path) == table.lock())
            return false;
        watcher_.removePath(path);
        if (path == changedFile_ && messages_.texts().contains(warning_))
            messages_.clearAnnouncement();
        return true;
    });
    for (const auto& [path, table] : shown)
        if (tables_.emplace(path, table).second && QFileInfo::exists(path))
            watcher_.addPath(path);
}

void DataWatcher::reportChange(const QString& path) {
    const bool exists = QFileInfo::exists(path);
    changedFile_ = path;
    warning_ = (exists ? tr("%1 has changed on disk. These results are of the data as it was read.")
                       : tr("%1 has been moved or removed. These results are of the data as it was read."))
                   .arg(quoted(QFileInfo(path).fileName()));
    if (exists)
        messages_.announce({Message::Kind::Warning, warning_, tr("Read it again"), [this] { document_.reread(); }});
    else
        messages_.announce({Message::Kind::Warning, warning_});
}

} // namespace cutpoint
