#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QStringList>

#include <functional>

class QIODevice;

namespace cutpoint {

// Reading and writing throw an InputError that names the file and the cause.

QByteArray readFile(const QString& path);
QJsonObject readJsonFile(const QString& path);

/// Atomic: after any failure, or an exception from `write`, the old file is whole. A pipe or a device is written to
/// instead of replaced. `write` need not check what the device returns.
void writeFile(const QString& path, const std::function<void(QIODevice&)>& write);
void writeFile(const QString& path, const QByteArray& bytes);
void writeJsonFile(const QString& path, const QJsonObject& object);
void writeStandardOutput(const std::function<void(QIODevice&)>& write);

/// While this lives, `writeFile` on the same thread refuses to replace these files, by any name or link.
class ProtectedFiles {
public:
    explicit ProtectedFiles(const QStringList& paths);
    ~ProtectedFiles();
    Q_DISABLE_COPY_MOVE(ProtectedFiles)

private:
    QStringList before_;
};

/// Refuses what `writeFile` would, so that long work need not be done first.
void checkNotProtected(const QString& path);

/// Whether writing to one path would replace what is written to the other. Neither need exist.
bool isSameFile(const QString& first, const QString& second);

/// Changes when a file is written. A file that does not exist has the default stamp.
struct FileStamp {
    qint64 size = -1;
    qint64 modified = 0;
    bool operator==(const FileStamp&) const = default;
};
FileStamp stampOf(const QString& path);

} // namespace cutpoint
