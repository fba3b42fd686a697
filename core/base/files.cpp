#include "core/base/files.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QFile>
#include <QJsonDocument>
#include <QSaveFile>

namespace cutpoint {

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
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly))
        write(file);
    // A full disk may show only when the last buffer is written, and committing would forget why a write failed.
    if (file.error() != QFile::NoError || !file.flush() || !file.commit())
        throw InputError(Text::tr("Cannot write %1: %2.").arg(path, file.errorString()));
}

void writeFile(const QString& path, const QByteArray& bytes) {
    writeFile(path, [&](QIODevice& file) { file.write(bytes); });
}

void writeJsonFile(const QString& path, const QJsonObject& object) {
    writeFile(path, QJsonDocument(object).toJson());
}

} // namespace cutpoint
