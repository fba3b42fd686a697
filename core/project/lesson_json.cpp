// The lesson file.

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/project/formats.h"
#include "core/project/lesson.h"
#include "core/project/live_text.h"
#include "core/project/scene_json.h"
#include "core/settings/experiment_json.h"
#include "core/settings/fields.h"

#include <QDir>
#include <QFileInfo>

namespace cutpoint {
namespace {

/// In the order of `Goal::Relation`.
QStringList relationKeys() {
    return {"at_least", "above", "at_most", "below"};
}

Goal goalFromJson(QJsonObject json) {
    Goal goal{json.take("of").toString()};
    const qsizetype relation = json.size() == 1 ? relationKeys().indexOf(json.begin().key()) : -1;
    if (goal.of.isEmpty() || relation < 0 || !json.begin()->isDouble())
        throw InputError(Text::tr("Each goal needs “of”, and a number for one of %1.").arg(quotedList(relationKeys())));
    goal.relation = static_cast<Goal::Relation>(relation);
    goal.bound = json.begin()->toDouble();
    if (liveNumber(goal.of).kind == LiveNumber::Kind::Share && (goal.bound < 0 || goal.bound > 1))
        throw InputError(Text::tr("The goal for %1 must be a share from 0 to 1.").arg(quoted(goal.of)));
    return goal;
}

StepControl controlFromJson(const QJsonValue& json, const Experiment& experiment) {
    const StepControl control{json.toString(json["setting"].toString()),
                              optionalValue(json.toObject(), "values", QJsonValue::Array).toArray(),
                              json["label"].toString()};
    const Field& setting = field(control.key);
    if (setting.type == Field::Type::Path)
        throw InputError(Text::tr("The setting %1 cannot be a control.").arg(control.key));
    if (control.values.isEmpty() && !hasUsualValues(setting))
        throw InputError(Text::tr("The control of %1 needs a list of “values”.").arg(control.key));
    for (const QJsonValue value : control.values)
        edited(experiment, control.key, value); // throws for one that the setting does not take
    return control;
}

QJsonValue controlToJson(const StepControl& control) {
    QJsonObject json{{"setting", control.key}};
    if (!control.values.isEmpty())
        json["values"] = control.values;
    if (!control.label.isEmpty())
        json["label"] = control.label;
    return json.size() == 1 ? QJsonValue(control.key) : json;
}

Experiment validExperiment(const QJsonObject& settings, const QString& folder, const Experiment& base) {
    Experiment experiment = experimentFromJson(settings, folder, base);
    validate(experiment);
    return experiment;
}

/// Settings on top of `base`, and its panels unless others are given.
Project sceneFromJson(const QJsonObject& json, const QString& folder, const Project& base) {
    Project scene{validExperiment(json["settings"].toObject(), folder, base.experiment), {}, base.panels};
    readScene(json, folder, scene);
    return scene;
}

QJsonObject sceneOnTopOf(const Experiment& base, const Project& scene, const QString& folder) {
    QJsonObject json = sceneToJson(scene, folder);
    json["settings"] = differences(base, scene.experiment, folder);
    return json;
}

void readQuestion(const QJsonObject& json, const QString& folder, int format, LessonStep& step) {
    // In format 1 the live numbers in a question were of the step's own run.
    if (json["before"] == false || (format < 2 && hasLiveNumbers(step.text))) {
        step.beforeKind = LessonStep::Before::Rows;
    } else if (json.contains("before")) {
        const QJsonObject before = optionalValue(json, "before", QJsonValue::Object).toObject();
        checkSceneKeys(before, {"settings"});
        step.beforeKind = LessonStep::Before::Own;
        step.before = sceneFromJson(before, folder, step.scene);
    }
}

void readHomework(const QJsonObject& json, const QString& folder, LessonStep& step) {
    for (const QJsonValue goal : optionalValue(json, "goals", QJsonValue::Array).toArray())
        step.goals.push_back(goalFromJson(goal.toObject()));
    for (const QJsonValue key : optionalValue(json, "may_change", QJsonValue::Array).toArray())
        step.mayChange << field(key.toString()).key;
    step.written = optionalValue(json, "written", QJsonValue::Bool).toBool();
    step.hidesResults = optionalValue(json, "hide_results", QJsonValue::Bool).toBool();
    step.hidesNumbers = optionalValue(json, "hide_numbers", QJsonValue::Bool).toBool();
    step.continues = optionalValue(json, "continues", QJsonValue::Bool).toBool();
    if (const QJsonValue solution = optionalValue(json, "solution", QJsonValue::Object); solution.isObject())
        step.solution = validExperiment(solution.toObject(), folder, step.scene.experiment);
    step.work = workFromJson(optionalValue(json, "work", QJsonValue::Object).toObject(), step, folder);
}

/// A step goes on from the one before it, unless it names its data.
LessonStep stepFromJson(const QJsonObject& json, const QString& folder, int format, const LessonStep& previous) {
    checkSceneKeys(json, {"title", "text", "answer", "settings", "controls", "before", "goals", "written", "solution",
                          "slider", "may_change", "hide_results", "hide_numbers", "continues", "work"});
    const QJsonObject data = json["settings"]["data"].toObject();
    Project base = previous.scene;
    if (data.contains("file") || data.contains("example"))
        base.experiment = {};
    LessonStep step{json["title"].toString(), json["text"].toString(), json["answer"].toString(),
                    sceneFromJson(json, folder, base)};
    step.slider = optionalValue(json, "slider", QJsonValue::Bool).toBool(previous.slider);
    checkLiveText(step.text + ' ' + step.answer);
    for (const QJsonValue control : optionalValue(json, "controls", QJsonValue::Array).toArray())
        step.controls.push_back(controlFromJson(control, step.scene.experiment));
    if (step.controls.size() > maxControls)
        throw InputError(Text::tr("A step can have at most %1 controls.").arg(maxControls));
    readQuestion(json, folder, format, step);
    readHomework(json, folder, step);
    return step;
}

QJsonObject stepToJson(const LessonStep& step, const QString& folder) {
    QJsonObject json = sceneOnTopOf({}, step.scene, folder);
    const auto put = [&json](const QString& key, bool wanted, const QJsonValue& value) {
        if (wanted)
            json[key] = value;
    };
    QJsonArray controls;
    for (const StepControl& control : step.controls)
        controls << controlToJson(control);
    QJsonArray goals;
    for (const Goal& goal : step.goals)
        goals << QJsonObject{{"of", goal.of}, {relationKeys().at(static_cast<int>(goal.relation)), goal.bound}};
    json["title"] = step.title;
    json["text"] = step.text;
    json["slider"] = step.slider;
    put("answer", !step.answer.isEmpty(), step.answer);
    put("controls", !controls.isEmpty(), controls);
    put("before", step.beforeKind == LessonStep::Before::Rows, false);
    if (step.beforeKind == LessonStep::Before::Own && step.before)
        json["before"] = sceneOnTopOf(step.scene.experiment, *step.before, folder);
    put("goals", !goals.isEmpty(), goals);
    put("may_change", !step.mayChange.isEmpty(), QJsonArray::fromStringList(step.mayChange));
    put("written", step.written, true);
    put("hide_results", step.hidesResults, true);
    put("hide_numbers", step.hidesNumbers, true);
    put("continues", step.continues, true);
    if (step.solution)
        json["solution"] = differences(step.scene.experiment, *step.solution, folder);
    put("work", step.work != StepWork(), workToJson(step, folder));
    return json;
}

} // namespace

QJsonObject workToJson(const LessonStep& step, const QString& folder) {
    QJsonObject json = step.work.scene ? sceneOnTopOf(step.scene.experiment, *step.work.scene, folder) : QJsonObject();
    if (!step.work.text.isEmpty())
        json["text"] = step.work.text;
    return json;
}

StepWork workFromJson(const QJsonObject& json, const LessonStep& step, const QString& folder) {
    checkSceneKeys(json, {"settings", "text"});
    StepWork work{.text = optionalValue(json, "text", QJsonValue::String).toString()};
    // Not validated: a student may stop at settings that cannot be trained, and the rest of the work must still open.
    if (json.size() > (json.contains("text") ? 1 : 0)) {
        const QJsonObject settings = optionalValue(json, "settings", QJsonValue::Object).toObject();
        work.scene = {experimentFromJson(settings, folder, step.scene.experiment), {}, step.scene.panels};
        readScene(json, folder, *work.scene);
    }
    return work;
}

Lesson loadLesson(const QString& path) {
    QJsonObject json = readJsonFile(path);
    const QFileInfo file(path);
    Lesson lesson{.title = json.value("title").toString(file.completeBaseName()),
                  .part = json.value("part").toString(),
                  .student = json.value("student").toString(),
                  .path = path};
    QString place = path;
    try {
        const int format = formatOf(json);
        const std::vector<EmbeddedFile> held = takeEmbeddedFiles(json);
        const QJsonArray steps = json.value("steps").toArray();
        if (steps.isEmpty())
            throw InputError(Text::tr("A lesson needs a list of steps."));
        for (const QJsonValue step : steps) {
            place = Text::tr("%1, step %2").arg(path, QString::number(lesson.steps.size() + 1));
            const LessonStep previous = lesson.steps.empty() ? LessonStep() : lesson.steps.back();
            lesson.steps.push_back(stepFromJson(step.toObject(), file.absolutePath(), format, previous));
        }
        for (Project* scene : scenesOf(lesson))
            *scene = upgraded(std::move(*scene), format);
    } catch (const InputError& error) {
        throw InputError(place + ": " + error.message());
    }
    settleQuestions(lesson);
    return lesson;
}

QJsonObject toJson(const Lesson& lesson, const QString& folder) {
    QJsonArray steps;
    for (const LessonStep& step : lesson.steps)
        steps << stepToJson(step, folder);
    QJsonObject json{{"format", currentFormat}, {"title", lesson.title}, {"steps", steps}};
    if (!lesson.part.isEmpty())
        json["part"] = lesson.part;
    if (lesson.isHandedIn())
        json["student"] = lesson.student;
    return json;
}

void saveLesson(const Lesson& lesson, const QString& path) {
    QJsonObject json = toJson(lesson, QFileInfo(path).absolutePath());
    for (const LessonStep& step : lesson.steps)
        for (const Project& scene :
             {step.scene, answerScene(step), step.before.value_or(Project()), step.work.scene.value_or(Project())})
            addEmbeddedFiles(json, scene);
    writeJsonFile(path, json);
}

ListedLesson listLesson(const QString& path) {
    const QJsonObject json = readJsonFile(path);
    return {path, json["title"].toString(), json["part"].toString()};
}

QStringList bundledLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace cutpoint
