#pragma once

#include "core/base/wording.h"
#include "ui/style/theme.h"

#include <QStringList>

// What is remembered from one start to the next.

namespace cutpoint {

Theme preferredTheme();
void rememberTheme(const Theme& theme);

Wording preferredWording();
void rememberWording(Wording chosen);

QByteArray preferredGeometry();
void rememberGeometry(const QByteArray& geometry);

/// Newest first.
QStringList recentFiles();
void rememberFile(const QString& path);
QString lastFolder();

} // namespace cutpoint
