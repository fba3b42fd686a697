#include "tests/support/suite.h"

#include "core/base/home.h"

#include <QApplication>
#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <map>

namespace cutpoint::test {
namespace {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool addSuite(const char* name, SuiteFactory factory) noexcept {
    return suites().emplace(name, factory).second;
}

QString input(const QString& name) {
    return CUTPOINT_SOURCE_DIR "/tests/inputs/" + name;
}

QString scratchPath(const QString& name) {
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString scratchFile(const QString& name, const QByteArray& bytes) {
    QFile file(scratchPath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

} // namespace cutpoint::test

int main(int argc, char** argv) {
    using namespace cutpoint::test;
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // Preferences and recovery files of the person who runs the tests stay untouched.
    cutpoint::moveHome(scratchPath("home"));
    QCoreApplication::setOrganizationName("Cutpoint");
    const QApplication application(argc, argv);

    QStringList arguments = QApplication::arguments();
    const QString only = arguments.size() > 1 && suites().contains(arguments[1]) ? arguments.takeAt(1) : QString();
    arguments << "-nocrashhandler"; // Qt Test's own can hang
    int failures = 0;
    for (const auto& [name, make] : suites())
        if (only.isEmpty() || name == only)
            failures += QTest::qExec(make().get(), arguments);
    return failures > 0 ? 1 : 0;
}
