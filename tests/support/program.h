#pragma once

#include <QJsonObject>
#include <QStringList>

namespace cutpoint::test {

struct Outputs {
    int status = -1; ///< -1 for a crash
    QByteArray out;
    QString error;

    QJsonObject report() const;
};

/// Runs a program with no display. `environment` holds NAME=VALUE settings.
Outputs runProgram(const QString& program, const QStringList& arguments, const QStringList& environment = {});
/// The built `cutpoint`.
Outputs runCutpoint(const QStringList& arguments, const QStringList& environment = {});

} // namespace cutpoint::test
