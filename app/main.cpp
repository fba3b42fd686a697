#include "app/commands.h"
#include "app/console.h"
#include "core/base/home.h"
#include "core/base/text.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QTranslator>

namespace cutpoint {
namespace {

QString usage() {
    return Text::tr("Usage: cutpoint [FILE]               the window, on a table, a project or a lesson\n"
                    "       cutpoint run EXPERIMENT       train, and print the report as JSON\n"
                    "       cutpoint predict MODEL DATA   score new rows with a saved model\n"
                    "       cutpoint --version\n"
                    "Add --help to a command for its options.\n");
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* variable) { return !qEnvironmentVariableIsEmpty(variable); });
#else
    return true;
#endif
}

int showWindow(int& argc, char** argv) {
    if (!hasDisplay())
        throw InputError(Text::tr("There is no display for the window. “cutpoint run EXPERIMENT” needs none."));
    const QApplication application(argc, argv);
    QTranslator translator;
    if (translator.load(QLocale(), "cutpoint", "_", QApplication::applicationDirPath() + "/../share/cutpoint"))
        QApplication::installTranslator(&translator);
    QApplication::setDesktopFileName("cutpoint");
    MainWindow window;
    window.start(QApplication::arguments().value(1));
    window.show();
    return QApplication::exec();
}

int dispatch(int& argc, char** argv) {
    const QStringList words(argv + 1, argv + argc);
    const QString first = words.value(0);
    if (first == "--version") {
        printOut("Cutpoint " CUTPOINT_VERSION "\n");
    } else if (first == "--help" || first == "-h") {
        printOut(usage().toUtf8());
    } else if (first == "run" && runDraws(words)) {
#ifdef Q_OS_LINUX // elsewhere there is always a display, and only its platform knows the fonts
        qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
        QLoggingCategory::setFilterRules("default.warning=false"); // standard error is for our one message
        const QApplication application(argc, argv);
        runCommand(QApplication::arguments());
    } else if (first == "run" || first == "predict") {
        const QCoreApplication application(argc, argv);
        (first == "run" ? runCommand : predictCommand)(QCoreApplication::arguments());
    } else if (first.startsWith("--") || (words.size() > 1 && !first.startsWith('-'))) {
        throw InputError(Text::tr("%1 is no command.").arg(quoted(first)) + '\n' + usage().trimmed());
    } else {
        return showWindow(argc, argv);
    }
    return 0;
}

} // namespace
} // namespace cutpoint

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Cutpoint");
    QCoreApplication::setApplicationName("Cutpoint");
    cutpoint::placeSettings();
    [[maybe_unused]] const cutpoint::Utf8Console console;
    try {
        return cutpoint::dispatch(argc, argv);
    } catch (...) {
        cutpoint::printError(cutpoint::currentProblem().message());
        return 2;
    }
}
