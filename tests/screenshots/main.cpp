// Makes the manual's pictures from the real window, in the folder given.

#include "core/base/home.h"
#include "tests/support/window_driver.h"

#include <QDir>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    const QTemporaryDir preferences;
    cutpoint::moveHome(preferences.path());
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1));

    cutpoint::test::WindowDriver user;
    const auto shoot = [&](const QString& name) {
        return user.settle() && user.window.grab().save(folder.filePath(name));
    };
    bool saved = user.settle();
    user.document.set("threshold.value", 0.35);
    saved &= shoot("window.png");

    user.window.resize(1024, 700);
    user.trigger("lesson.01-students");
    for (int press = 0; press < 5; ++press)
        user.trigger("nextStep");
    saved &= shoot("lesson.png");

    user.window.resize(1366, 768);
    user.trigger("editLesson");
    saved &= shoot("lesson-editor.png");
    return saved ? 0 : 1;
}
