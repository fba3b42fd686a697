#include "core/base/home.h"

#include <QSettings>
#include <QStandardPaths>

namespace cutpoint {
namespace {

constexpr const char* homeVariable = "CUTPOINT_HOME";

} // namespace

void placeSettings() {
    if (qEnvironmentVariableIsEmpty(homeVariable))
        return;
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, qEnvironmentVariable(homeVariable));
}

void moveHome(const QString& folder) {
    qputenv(homeVariable, folder.toLocal8Bit());
    placeSettings();
}

QString homeFolder(const QString& name) {
    const QString home = qEnvironmentVariable(homeVariable);
    return (home.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) : home) + '/' +
           name;
}

} // namespace cutpoint
