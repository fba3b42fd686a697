#include "ui/window/recovery.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace cutpoint {
namespace {

QDir recoveryFolder() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

} // namespace

Recovery::Recovery()
    : path_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".cutpoint")),
      lock_(path_ + ".lock") {
    lock_.tryLock();
}

Recovery::~Recovery() {
    writer_.reset();
    QFile::remove(path_);
}

// Failures pass in silence: the user asked for nothing, and saving will name a full disk.
void Recovery::keep(const Project& project) {
    writer_->start([project, path = path_](const Job&) { saveProject(project, path); }, [] {},
                   [](const InputError&) {});
}

void Recovery::drop() {
    writer_->start([path = path_](const Job&) { QFile::remove(path); }, [] {}, [](const InputError&) {});
}

void Recovery::takeOver(const QString& copy) {
    QFile::remove(path_);
    QFile::rename(copy, path_);
}

Project Recovery::load(const QString& copy) {
    return loadProject(copy);
}

void Recovery::remove(const QString& copy) {
    QFile::remove(copy);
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
