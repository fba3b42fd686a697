#pragma once

#include <QByteArray>
#include <QJsonObject>
#include <QString>

#include <functional>

class QIODevice;

namespace cutpoint {

// Each of these throws an InputError that names the file and the cause.

QByteArray readFile(const QString& path);
QJsonObject readJsonFile(const QString& path);

/// Atomic: after any failure, or an exception from `write`, the old file is whole.
void writeFile(const QString& path, const std::function<void(QIODevice&)>& write);
void writeFile(const QString& path, const QByteArray& bytes);
void writeJsonFile(const QString& path, const QJsonObject& object);

} // namespace cutpoint
