#include "core/base/files.h"
#include "core/output/predictions.h"
#include "core/pipeline/decide.h"
#include "core/pipeline/report.h"
#include "core/project/homework.h"
#include "tests/fuzz/targets.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <future>

namespace cutpoint::test {
namespace {

/// Not `writeFile`, which waits for the disk.
QString fileOf(const QByteArray& bytes) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input"));
    require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
    return file.fileName();
}

/// Sound settings can ask for hours of training, so the work is soon cancelled. It hangs only if it takes no notice.
void runBriefly(const std::function<void(const Job&)>& work) {
    Job job;
    std::future<void> done = std::async(std::launch::async, work, std::cref(job));
    done.wait_for(std::chrono::milliseconds(300));
    job.cancel();
    try {
        done.get();
    } catch (const Cancelled&) {
        return;
    }
}

void buildPanels(const Project& project, const TrainedScene& scene, const Job& job) {
    for (const PanelState& panel : project.panels) {
        const FigurePtr figure = buildFigure(panel, scene.view, job);
        require(!figure->message.contains("internal error"));
        if (figure->overlay)
            figure->overlay(scene.cursor);
    }
}

/// The checksum is made true again, or it would turn every input away. The rows suit the saved examples.
void fuzzModel(const QByteArray& input) {
    QJsonObject json = QJsonDocument::fromJson(input).object();
    json["checksum"] = modelChecksum(json);
    const SavedModel model = loadModel(fileOf(QJsonDocument(json).toJson(QJsonDocument::Compact)));
    const QByteArray rows = "age,crp,hb,site,dose,region\n44,5.1,15.6,south,7,EU\n1e30,0,1,east,-1e30,APAC\n"
                            ",,,,,\n-3,2,0,elsewhere,0,elsewhere\n";
    QBuffer written;
    require(written.open(QIODevice::WriteOnly));
    writePredictions(predict(model, {.file = "rows.csv", .embedded = rows}, Job(), Reasons::Given), written, Job());
}

void fuzzProject(const QByteArray& input) {
    const Project project = loadProject(fileOf(input));
    const QString folder = QFileInfo(fileOf({})).path();
    try {
        const QJsonObject saved = toJson(project, folder);
        require(toJson(projectFromJson(saved, folder), folder) == saved);
    } catch (const InputError& error) {
        qFatal("what was saved does not open: %s", error.what());
    }
    runBriefly([&](const Job& job) {
        validate(project.experiment);
        Pipeline pipeline;
        const TrainedScene scene = trainScene(project, pipeline, job);
        report(*scene.view.run, decide(*scene.view.run, project.experiment.decision));
        buildPanels(project, scene, job);
    });
}

void fuzzLesson(const QByteArray& input) {
    const Lesson lesson = loadLesson(fileOf(input));
    for (const Lesson& copy : {lesson, studentCopy(lesson)})
        try {
            const QString path = fileOf(QJsonDocument(toJson(copy, {})).toJson());
            require(loadLesson(path).steps.size() == copy.steps.size());
        } catch (const InputError& error) {
            qFatal("what was saved does not open: %s", error.what());
        }
    runBriefly([&](const Job& job) {
        Pipeline pipeline;
        const std::size_t index = input.size() % lesson.steps.size();
        workedStep(lesson, index, pipeline, job).verdict.lines();
    });
}

} // namespace

Targets loaderTargets() {
    return {{"model", fuzzModel}, {"project", fuzzProject}, {"lesson", fuzzLesson}};
}

} // namespace cutpoint::test
