// Whole processes, timed and weighed from outside by GNU time.

#include "core/base/files.h"
#include "core/base/job.h"
#include "tests/bench/bench.h"
#include "tests/support/program.h"
#include "tests/support/window_driver.h"

namespace cutpoint::bench {
namespace {

struct Cost {
    double milliseconds = 0;
    double megabytes = 0;
};

Cost costOf(const QStringList& command, const QStringList& environment = {}) {
    const Stopwatch clock;
    const test::Outputs outputs = test::runProgram("/usr/bin/time", QStringList{"-f", "%M"} + command, environment);
    if (outputs.status != 0)
        qFatal("%s failed: %s", qPrintable(command.join(' ')), qPrintable(outputs.error));
    return {1000 * clock.seconds(), outputs.error.trimmed().section('\n', -1).toDouble() / 1024};
}

QString program() {
    return QCoreApplication::applicationDirPath() + "/cutpoint";
}

Cost costOfRun(const QString& data, const QString& words) {
    const QString experiment = scratchFolder() + "/experiment.json";
    writeFile(experiment, "{}");
    QStringList command{program(), "run", experiment, "--set", "data.file=" + data};
    for (QString word : words.split(' ', Qt::SkipEmptyParts)) {
        word.replace("OUT", scratchFolder() + "/out");
        command += word.startsWith("--") ? QStringList{word} : QStringList{"--set", word};
    }
    return costOf(command);
}

void showGrowth(const QString& name, int size, const std::function<Cost(int)>& costAt) {
    const Cost small = costAt(size);
    const Cost large = costAt(10 * size);
    show(QString::asprintf("%-27s %7d: %5.0f ms %4.0f MB; tenfold: %5.0f ms %4.0f MB", qPrintable(name), size,
                           small.milliseconds, small.megabytes, large.milliseconds, large.megabytes),
         std::max(large.milliseconds / small.milliseconds, large.megabytes / small.megabytes), "times", 15);
}

} // namespace

int startAndExit() {
    test::WindowDriver user;
    return user.settle() && user.document.view().run ? 0 : 1;
}

void timeStart() {
    std::vector<Cost> costs(5);
    for (Cost& cost : costs)
        cost = costOf({QCoreApplication::applicationFilePath(), "--start-and-exit"},
                      {"DISPLAY=" + qEnvironmentVariable("DISPLAY")});
    std::ranges::sort(costs, {}, &Cost::milliseconds);
    show("from start to the trained example in six panels, and exit; median of 5", costs[2].milliseconds, "ms", 500);
    show("peak memory", costs[2].megabytes, "MB", 120);
}

void timeDigits() {
    const QString images = qEnvironmentVariable("CUTPOINT_MNIST", ":/data/digits-images-idx3-ubyte.gz");
    for (const char* model : {"model.kind=svm solver.kind=sgd", "model.kind=forest"}) {
        const Cost cost = costOfRun(images, QString("label.positive=5 features.scaling=min-max validation.kind=kfold "
                                                    "validation.folds=3 --plots=OUT --figure=roc --figure=pr "
                                                    "--figure=thresholds ") +
                                                model);
        show(QString("read, 3 folds, the final fit and the curves: ") + model, cost.milliseconds, "ms");
        show("peak memory", cost.megabytes, "MB", 400);
    }
}

void timeScaling() {
    struct Task {
        QString name;
        QString (*input)(int);
        int size;
        QString words;
    };
    std::vector<Task> tasks{
        {"read, baseline", tallCsv, 100'000, "model.kind=baseline"},
        {"xlsx", workbook, 10'000},
        {"sparse, 50,000 columns", sparseLibsvm, 20'000, "model.l2=0.001"},
        {"a level for every ten rows", manyLevelsCsv, 100'000, "model.l2=0.001"},
        {"columns, 200 rows", wideCsv, 5'000, "model.l2=0.1"},
        {"SVM", tallCsv, 100'000, "model.kind=svm"},
        {"degree 2 with products", tallCsv, 100'000, "features.degree=2 features.interactions=true"},
        {"5 folds, Platt", tallCsv, 100'000, "validation.kind=kfold model.calibration=platt"},
        {"threshold by goal", tallCsv, 100'000, "threshold.rule=youden"},
        {"forest with its boundary", tallCsv, 10'000, "model.kind=forest --plots=OUT --figure=boundary"},
        {"Table 1, correlations", censusCsv, 100'000, "--plots=OUT --figure=characteristics --figure=correlations"},
        {"markers", censusCsv, 100'000, "--plots=OUT --figure=marker-roc --figure=marker-pairs"},
        {"spline, forest plot", tallCsv, 100'000, R"(features.splines={"x1":3} --plots=OUT --figure=odds)"},
        {"six classes", censusCsv, 100'000, "label.column=e"},
        {"the best of all models", tallCsv, 5'000, "model.kind=best"},
        {"subgroups", censusCsv, 100'000, "subgroups=h"},
        {"formula, filter", tallCsv, 100'000,
         R"(data.computed=[{"name":"z","formula":"x2*x3"}] data.filter=[{"column":"x5","is":">","value":0}])"},
        {"folds by time", tallCsv, 100'000, "validation.kind=kfold validation.time=x12"},
        {"penalty sweep", tallCsv, 100'000, "--plots=OUT --figure=sweep"},
        {"permutation importance", tallCsv, 100'000, "--plots=OUT --figure=importance"},
        {"all figures as SVG", tallCsv, 100'000, "--plots=OUT --format=svg"},
        {"report", tallCsv, 100'000, "--report=OUT.html"},
        {"predictions, model, script", tallCsv, 100'000, "--predictions=OUT.csv --model=OUT.cutmodel --python=OUT.py"}};
    for (const char* kind : {"tree", "boosting", "bayes", "lda", "qda", "network"})
        tasks.push_back({kind, tallCsv, 30'000, QString("model.kind=") + kind});
    for (const char* solver : {"auto", "gd", "sgd", "minibatch", "rmsprop", "adam", "saga", "lbfgs", "newton", "cd"})
        tasks.push_back({solver, tallCsv, 100'000, QString("solver.kind=") + solver});

    for (const Task& task : tasks)
        showGrowth(task.name, task.size, [&](int size) { return costOfRun(task.input(size), task.words); });

    costOfRun(tallCsv(10'000), "model.kind=boosting --model=OUT.cutmodel");
    showGrowth("predict, with boosting", 100'000, [](int size) {
        const QString out = scratchFolder() + "/out";
        return costOf({program(), "predict", out + ".cutmodel", tallCsv(size), "--output", out + ".csv"});
    });
}

} // namespace cutpoint::bench
