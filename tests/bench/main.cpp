#include "core/base/home.h"
#include "tests/bench/bench.h"

#include <QApplication>
#include <QTemporaryDir>

#include <cstdio>

namespace cutpoint::bench {
namespace {

int misses = 0;

} // namespace

void show(const QString& what, double value, const QString& unit, double limit) {
    const bool missed = limit > 0 && !(value <= limit);
    misses += missed;
    const QString verdict = limit > 0 ? QString("  limit %1%2").arg(limit).arg(missed ? "  MISSED" : "") : "";
    std::printf("  %-76s %8.1f %s\n", qPrintable(what), value, qPrintable(unit + verdict));
    std::fflush(stdout);
}

QString scratchFolder() {
    static const QTemporaryDir folder;
    return folder.path();
}

} // namespace cutpoint::bench

int main(int argc, char** argv) {
    using namespace cutpoint::bench;
    cutpoint::moveHome(scratchFolder());
    const QApplication application(argc, argv);
    const QString only = QApplication::arguments().value(1);
    if (only == "--start-and-exit")
        return startAndExit();

    const std::pair<QString, void (*)()> groups[] = {
        {"start", timeStart},        {"slider", timeSlider},         {"frames", timeFrames},
        {"stalls", timeStalls},      {"painting", timePainting},     {"stop", timeStop},
        {"compare", timeComparison}, {"families", timeFamilyStalls}, {"opening", timeOpening},
        {"studies", timeStudies},    {"scaling", timeScaling},       {"digits", timeDigits}};
    for (const auto& [name, time] : groups) {
        if (!name.contains(only))
            continue;
        std::printf("%s\n", qPrintable(name));
        time();
    }
    return misses > 0 ? 1 : 0;
}
