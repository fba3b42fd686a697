#include "ui/window/preferences.h"

#include <QDir>
#include <QSettings>

namespace cutpoint {

Theme preferredTheme() {
    const QSettings settings;
    return {.look = settings.value("dark").toBool() ? Theme::Look::Dark : Theme::Look::Light,
            .textSize = std::clamp(settings.value("textSize", Theme().textSize).toInt(), 10, 40)};
}

void rememberTheme(const Theme& theme) {
    QSettings settings;
    settings.setValue("dark", theme.look == Theme::Look::Dark);
    settings.setValue("textSize", theme.textSize);
}

Wording preferredWording() {
    return QSettings().value("clinicalWords").toBool() ? Wording::Clinical : Wording::Plain;
}

void rememberWording(Wording chosen) {
    QSettings().setValue("clinicalWords", chosen == Wording::Clinical);
}

QByteArray preferredGeometry() {
    return QSettings().value("geometry").toByteArray();
}

void rememberGeometry(const QByteArray& geometry) {
    QSettings().setValue("geometry", geometry);
}

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void rememberFile(const QString& path) {
    if (path.isEmpty())
        return;
    QStringList files = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    files.removeDuplicates();
    QSettings().setValue("recent", files.mid(0, 10));
}

QString lastFolder() {
    const QStringList files = recentFiles();
    return files.isEmpty() ? QDir::homePath() : QFileInfo(files.first()).path();
}

} // namespace cutpoint
