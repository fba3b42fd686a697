#include "core/base/files.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QSaveFile>

#include <cstdio>
#include <filesystem>

#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#endif

namespace cutpoint {
namespace {

// Unbuffered, since QFile loses the cause of a failure when it can flush only part of its buffer.
constexpr QIODevice::OpenMode writeMode = QIODevice::WriteOnly | QIODevice::Unbuffered;

thread_local QStringList protectedPaths;

std::filesystem::path nativePath(const QString& path) {
    return QFileInfo(path).filesystemAbsoluteFilePath();
}

std::filesystem::file_status statusOf(const QString& path) {
    std::error_code ignored;
    return std::filesystem::status(nativePath(path), ignored);
}

/// A pipe, a device, or one of the program's own outputs, which may lead to a file that the shell appends to.
bool isStream(const QString& path) {
    return std::filesystem::is_other(statusOf(path)) || path.startsWith("/dev/std") || path.startsWith("/dev/fd/");
}

InputError cannotWrite(const QString& path, const QString& cause) {
    return InputError(Text::tr("Cannot write %1: %2.").arg(path, cause));
}

/// Passes bytes on to a file, and remembers the first failure. On a nearly full disk a QFile writes only some of the
/// bytes and reports no error, which shows only on trying to write the rest.
class CheckedOutput : public QIODevice {
public:
    explicit CheckedOutput(QFileDevice& file) : file_(file) { QIODevice::open(WriteOnly); }

    bool isSequential() const override { return true; }
    const std::optional<QString>& failure() const { return failure_; }

protected:
    qint64 readData(char*, qint64) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        for (qint64 done = 0; done < size && !failure_;) {
            const qint64 written = file_.write(data + done, size - done);
            if (written <= 0)
                failure_ = file_.errorString();
            done += written;
        }
        return failure_ ? -1 : size;
    }

private:
    QFileDevice& file_;
    std::optional<QString> failure_;
};

void writeAll(QFileDevice& file, const QString& name, const std::function<void(QIODevice&)>& write) {
    if (!file.isOpen() && !file.open(writeMode))
        throw cannotWrite(name, file.errorString());
    CheckedOutput output(file);
    write(output);
    if (const std::optional<QString>& failure = output.failure())
        throw cannotWrite(name, *failure);
}

} // namespace

QByteArray readFile(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError(Text::tr("Cannot open %1: %2.").arg(path, file.errorString()));
    return file.readAll();
}

QJsonObject readJsonFile(const QString& path) {
    const QByteArray bytes = readFile(path);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError) {
        const QString line = QString::number(bytes.left(error.offset).count('\n') + 1);
        throw InputError(Text::tr("%1 is damaged or is not JSON: %2 on line %3.").arg(path, error.errorString(), line));
    }
    if (!document.isObject())
        throw InputError(Text::tr("%1 must hold one JSON object, in { }.").arg(path));
    return document.object();
}

void writeFile(const QString& path, const std::function<void(QIODevice&)>& write) {
    checkNotProtected(path);
    if (isStream(path)) {
        QFile stream(path);
        // To append, QFile seeks the end, and complains on a pipe.
        if (!stream.open(std::filesystem::is_other(statusOf(path)) ? writeMode : writeMode | QIODevice::Append))
            throw cannotWrite(path, stream.errorString());
        writeAll(stream, path, write);
        return;
    }
    QSaveFile file(path);
    writeAll(file, path, write);
    if (!file.commit())
        throw cannotWrite(path, file.errorString());
}

void writeFile(const QString& path, const QByteArray& bytes) {
    writeFile(path, [&](QIODevice& file) { file.write(bytes); });
}

void writeJsonFile(const QString& path, const QJsonObject& object) {
    writeFile(path, QJsonDocument(object).toJson());
}

void writeStandardOutput(const std::function<void(QIODevice&)>& write) {
    const QString name = Text::tr("to standard output");
#ifdef Q_OS_WIN
    _setmode(fileno(stdout), _O_BINARY); // or every line feed would gain a carriage return
#endif
    QFile output;
    if (!output.open(fileno(stdout), writeMode))
        throw cannotWrite(name, output.errorString());
    writeAll(output, name, write);
}

bool isSameFile(const QString& first, const QString& second) {
    if (first.isEmpty() || second.isEmpty() || std::filesystem::is_other(statusOf(first)))
        return false;
    std::error_code ignored;
    const auto resolved = [&](const QString& path) {
        return std::filesystem::weakly_canonical(nativePath(path), ignored);
    };
    return std::filesystem::equivalent(nativePath(first), nativePath(second), ignored) ||
           (!resolved(first).empty() && resolved(first) == resolved(second));
}

FileStamp stampOf(const QString& path) {
    const QFileInfo file(path);
    return file.exists() ? FileStamp{file.size(), file.lastModified().toMSecsSinceEpoch()} : FileStamp();
}

ProtectedFiles::ProtectedFiles(const QStringList& paths) : before_(protectedPaths) {
    protectedPaths << paths;
}

ProtectedFiles::~ProtectedFiles() {
    protectedPaths.swap(before_);
}

void checkNotProtected(const QString& path) {
    for (const QString& input : std::as_const(protectedPaths))
        if (isSameFile(path, input))
            throw cannotWrite(path, Text::tr("it would replace %1, which this work reads. Choose another name")
                                        .arg(quoted(QFileInfo(input).fileName())));
}

} // namespace cutpoint
