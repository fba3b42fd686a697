#pragma once

#include "core/base/files.h"
#include "core/base/home.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QMenu>
#include <QPlainTextEdit>

namespace cutpoint::test {

/// From now on, windows keep their drafts and work in another home folder.
inline void moveToHome(const QString& name) {
    moveHome(scratchPath(name));
}

/// Apostrophes stand for quotation marks.
inline QString lessonFile(const QString& name, QByteArray steps) {
    return scratchFile(name + ".cutlesson",
                       R"({"format": 2, "title": "T", "steps": [)" + steps.replace('\'', '"') + "]}");
}

/// In place of what the box holds.
inline void writeIn(WindowDriver& user, const QString& box, const QString& text) {
    typeInto(user.window, box, text, Qt::Key_Tab);
}

/// Answers the file dialog that is opening, and waits for the file.
inline void saveAt(WindowDriver& user, const QString& path) {
    answerFileDialog(path);
    waitUntil([&] { return user.messages().contains(QFileInfo(path).fileName()); }, path);
}

inline QList<QAction*> ownLessonsOf(WindowDriver& user) {
    auto& menu = user.find<QMenu>("ownLessons");
    Q_EMIT menu.aboutToShow();
    return menu.actions();
}

} // namespace cutpoint::test
