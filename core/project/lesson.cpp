#include "core/project/lesson.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/formats.h"
#include "core/project/live_text.h"
#include "core/project/scene_json.h"
#include "core/settings/experiment_json.h"
#include "core/settings/fields.h"

#include <QDir>
#include <QFileInfo>

namespace cutpoint {
namespace {

/// A step goes on from the one before it, unless it names its data.
LessonStep stepFromJson(const QJsonObject& json, const QString& folder, const Project& before) {
    checkSceneKeys(json, {"title", "text", "answer", "settings"});
    const QJsonObject settings = json["settings"].toObject();
    const bool fresh = settings["data"].toObject().contains("file") || settings["data"].toObject().contains("example");
    LessonStep step{json["title"].toString(), json["text"].toString(), json["answer"].toString()};
    step.scene.experiment = experimentFromJson(settings, folder, fresh ? Experiment() : before.experiment);
    step.scene.panels = before.panels;
    readScene(json, folder, step.scene);
    validate(step.scene.experiment);
    checkLiveText(step.text + ' ' + step.answer);
    return step;
}

Lesson lessonFromJson(QJsonObject json, const QString& path) {
    Lesson lesson{json.value("title").toString(QFileInfo(path).completeBaseName())};
    QString place = path;
    try {
        const int format = formatOf(json);
        const std::vector<EmbeddedFile> held = takeEmbeddedFiles(json);
        const QJsonArray steps = json.value("steps").toArray();
        if (steps.isEmpty())
            throw InputError(Text::tr("A lesson needs a list of steps."));
        for (const QJsonValue step : steps) {
            place = Text::tr("%1, step %2").arg(path, QString::number(lesson.steps.size() + 1));
            const Project before = lesson.steps.empty() ? Project() : lesson.steps.back().scene;
            lesson.steps.push_back(stepFromJson(step.toObject(), QFileInfo(path).absolutePath(), before));
        }
        for (LessonStep& step : lesson.steps)
            step.scene = upgraded(std::move(step.scene), format);
    } catch (const InputError& error) {
        throw InputError(place + ": " + error.message());
    }
    return lesson;
}

void addStep(QJsonObject& lesson, const LessonStep& step, const QString& folder) {
    QJsonObject added = sceneToJson(step.scene, folder);
    added["title"] = step.title;
    added["text"] = step.text;
    if (!step.answer.isEmpty())
        added["answer"] = step.answer;
    added["settings"] = differences({}, step.scene.experiment, folder);
    lesson["steps"] = lesson["steps"].toArray() + added;
    addEmbeddedFiles(lesson, step.scene);
}

} // namespace

Lesson loadLesson(const QString& path) {
    return lessonFromJson(readJsonFile(path), path);
}

QStringList bundledLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

QString lessonTitle(const QString& path) {
    return readJsonFile(path)["title"].toString();
}

void appendStep(const QString& path, const LessonStep& step) {
    const QFileInfo file(path);
    QJsonObject lesson{{"format", currentFormat}, {"title", file.completeBaseName()}};
    if (file.exists()) {
        lesson = readJsonFile(path);
        const Lesson earlier = lessonFromJson(lesson, path); // some other file must not be written over
        // A file has one format, so older steps are written again in the current one.
        if (formatOf(lesson) < currentFormat) {
            lesson["format"] = currentFormat;
            lesson.remove("steps");
            for (const LessonStep& each : earlier.steps)
                addStep(lesson, each, file.absolutePath());
        }
    }
    addStep(lesson, step, file.absolutePath());
    lessonFromJson(lesson, path);
    writeJsonFile(path, lesson);
}

} // namespace cutpoint
