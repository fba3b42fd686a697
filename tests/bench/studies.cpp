// The jobs of a study in the real window: opening a table, each task, and the slider beside them.

#include "core/base/files.h"
#include "core/project/tasks.h"
#include "tests/bench/bench.h"
#include "tests/bench/user.h"

#include <QDir>

namespace cutpoint::bench {
namespace {

void timeOpeningOf(const QString& name, const QString& path) {
    WindowDriver user;
    settle(user);
    const Stopwatch clock;
    user.document.open(Experiment{{.data = {.file = path}}});
    if (!user.settle(60'000) || !user.document.view().table)
        qFatal("%s did not open", qPrintable(name));
    show(name + (user.document.problem() ? ": until its question" : ": until its trained result"),
         1000 * clock.seconds(), "ms", user.document.view().table->rowCount() > 30'000 ? 1000 : 300);
}

void timeTasksOn(const QString& name, const QString& path) {
    for (const QString id : {"dataPanels", "checkTable", "compareMarkers", "riskFactors", "checkSubgroups"}) {
        WindowDriver user;
        user.document.open(Experiment{{.data = {.file = path}}});
        settle(user);
        const QString task = name + ", " + std::ranges::find(tasks(), id, &Task::id)->label;
        const Stopwatch clock;
        const double stall = longestStall(user, [&] { user.trigger(id); });
        show(task + ": until all panels show", 1000 * clock.seconds(), "ms");
        show(task + ": longest stall", stall, "ms", 50);
        if (id == "checkSubgroups")
            show(task + ": one step of the slider", sliderStep(user), "ms", 8);
    }
}

double sliderStepWith(const Experiment& experiment) {
    WindowDriver user;
    user.document.open(experiment);
    return sliderStep(user);
}

} // namespace

void timeOpening() {
    timeOpeningOf("1,000 rows shaped like Adult", censusCsv(1000));
    timeOpeningOf("48,842 rows shaped like Adult", censusCsv(48'842));
    if (const QString folder = qEnvironmentVariable("CUTPOINT_TABLES"); !folder.isEmpty())
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files))
            timeOpeningOf(file.fileName(), file.filePath());
}

void timeStudies() {
    timeTasksOn("2,000 rows", censusCsv(2000));
    timeTasksOn("1,000,000 rows", censusCsv(1'000'000));
    const Experiment tall{{.data = {.file = tallCsv(1'000'000)}}};
    show("1,000,000 rows, a tree diagram: one step of the slider", sliderStepWith(edited(tall, "model.kind", "tree")),
         "ms", 8);
    const Experiment grouped{{.data = {.file = manyLevelsCsv(1'000'000)}, .validation = {.group = "shop"}}};
    show("1,000,000 rows in 100,000 groups: one step of the slider", sliderStepWith(grouped), "ms", 8);
    const QByteArray bytes = readFile(tallCsv(1'200'000));
    show(QString("%1 MB of embedded data: one step of the slider").arg(bytes.size() / 1'000'000),
         sliderStepWith({{.data = {.file = "embedded.csv", .embedded = bytes}}}), "ms", 8);
}

} // namespace cutpoint::bench
