#include "ui/window/recovery.h"

#include "core/base/files.h"
#include "core/base/home.h"

#include <QDir>
#include <QUuid>

namespace cutpoint {
namespace {

QDir recoveryFolder() {
    QDir folder(homeFolder("recovery"));
    folder.mkpath(".");
    return folder;
}

/// Holds the copy's embedded files, each under its id, so that they are written once and not at every edit.
QDir dataFolderOf(const QString& copy) {
    return {copy + ".data"};
}

void writeCopy(const Project& project, const QString& copy) {
    QDir data = dataFolderOf(copy);
    QStringList unused = data.entryList(QDir::Files);
    for (const EmbeddedFile& file : embeddedFilesOf(project))
        if (!unused.removeOne(file.id()) && data.mkpath("."))
            writeFile(data.filePath(file.id()), file.bytes());
    writeJsonFile(copy, toJson(project, QFileInfo(copy).absolutePath()));
    for (const QString& id : std::as_const(unused))
        data.remove(id);
}

} // namespace

Recovery::Recovery() {
    own(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".cutpoint"));
}

Recovery::~Recovery() {
    writer_.reset();
    remove(path_);
}

void Recovery::own(const QString& copy) {
    path_ = copy;
    lock_.emplace(copy + ".lock").tryLock();
    writer_.emplace();
}

// Failures pass in silence: the user asked for nothing, and saving will name a full disk.
void Recovery::keep(const Project& project) {
    writer_->start([project, path = path_](const Job&) { writeCopy(project, path); }, [] {}, [](const InputError&) {});
}

void Recovery::drop() {
    writer_->start([path = path_](const Job&) { remove(path); }, [] {}, [](const InputError&) {});
}

void Recovery::takeOver(const QString& copy) {
    if (copy == path_)
        return;
    writer_.reset();
    remove(path_);
    own(copy);
}

Project Recovery::load(const QString& copy) {
    std::vector<EmbeddedFile> held; // so that the ids in the copy can be found
    for (const QFileInfo& file : dataFolderOf(copy).entryInfoList(QDir::Files))
        held.emplace_back(readFile(file.filePath()));
    return loadProject(copy);
}

void Recovery::remove(const QString& copy) {
    QFile::remove(copy);
    dataFolderOf(copy).removeRecursively();
}

bool Recovery::isCopy(const QString& path) {
    return !path.isEmpty() && QFileInfo(path).dir() == recoveryFolder();
}

QString Recovery::abandonedCopy() {
    for (const QFileInfo& copy : recoveryFolder().entryInfoList({"*.cutpoint"}, QDir::Files, QDir::Time)) {
        QLockFile lock(copy.filePath() + ".lock");
        lock.setStaleLockTime(0); // only the death of its owner frees it
        if (lock.tryLock())
            return copy.filePath();
    }
    return {};
}

} // namespace cutpoint
