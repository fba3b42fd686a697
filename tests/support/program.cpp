#include "tests/support/program.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QProcess>

namespace cutpoint::test {

QJsonObject Outputs::report() const {
    return QJsonDocument::fromJson(out).object();
}

Outputs runProgram(const QString& program, const QStringList& arguments, const QStringList& environment) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        variables.remove(name);
    for (const QString& setting : environment)
        variables.insert(setting.section('=', 0, 0), setting.section('=', 1));
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

Outputs runCutpoint(const QStringList& arguments, const QStringList& environment) {
    return runProgram(QCoreApplication::applicationDirPath() + "/cutpoint", arguments, environment);
}

} // namespace cutpoint::test
