#include "core/project/project.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/read_table.h"
#include "core/project/scene_json.h"
#include "core/settings/experiment_json.h"

#include <QFileInfo>

namespace cutpoint {
namespace {

/// The sources that the project reads from files outside itself.
std::vector<DataSource*> externalSources(Project& project) {
    std::vector<DataSource*> sources;
    const auto collect = [&](Recipe& recipe) {
        sources.push_back(&recipe.data);
        if (recipe.validation.kind == ValidationKind::TestFile)
            sources.push_back(&recipe.validation.data);
    };
    collect(project.experiment.recipe);
    for (PinnedRecipe& pin : project.pins)
        collect(pin.recipe);
    std::erase_if(sources, [](const DataSource* s) { return s->file.isEmpty() || !s->embedded.isEmpty(); });
    return sources;
}

} // namespace

QJsonObject toJson(const Project& project, const QString& folder) {
    QJsonObject scene = sceneToJson(project, folder);
    scene["fingerprint"] = project.fingerprint;
    QJsonObject json = toJson(project.experiment, folder);
    json["project"] = scene;
    return json;
}

Project projectFromJson(const QJsonObject& json, const QString& folder) {
    QJsonObject settings = json;
    const QJsonObject scene = settings.take("project").toObject();
    Project project{.experiment = experimentFromJson(settings, folder), .fingerprint = scene["fingerprint"].toString()};
    checkSceneKeys(scene, {"fingerprint"});
    readScene(scene, folder, project);
    return project;
}

Project loadProject(const QString& path) {
    const QJsonObject json = readJsonFile(path);
    try {
        return projectFromJson(json, QFileInfo(path).absolutePath());
    } catch (const InputError& error) {
        throw InputError(path + ": " + error.message());
    }
}

void saveProject(const Project& project, const QString& path) {
    writeJsonFile(path, toJson(project, QFileInfo(path).absolutePath()));
}

Project withEmbeddedData(Project project, const Job& job) {
    constexpr qint64 mostBytes = qint64{256} << 20;
    std::map<QString, QByteArray> read;
    const auto embed = [&](QString& path) {
        job.checkpoint();
        if (QFileInfo(path).size() > mostBytes)
            throw InputError(Text::tr("%1 is too large to embed: the limit is 256 MB. Compress it with gzip, or hand "
                                      "it over beside the project.")
                                 .arg(path));
        if (!read.contains(path))
            read[path] = readFile(path);
        return read[std::exchange(path, QFileInfo(path).fileName())];
    };
    for (DataSource* source : externalSources(project)) {
        source->labels = labelFileOf(*source);
        if (!source->labels.isEmpty())
            source->embeddedLabels = embed(source->labels);
        source->embedded = embed(source->file);
    }
    return project;
}

Project withMovedFile(Project project, const QString& from, const QString& to) {
    for (DataSource* source : externalSources(project))
        for (QString* path : {&source->file, &source->labels})
            if (*path == from)
                *path = to;
    return project;
}

QStringList filesOf(const DataSource& source) {
    if (!source.embedded.isEmpty())
        return {};
    QStringList paths{source.file, labelFileOf(source)};
    paths.removeAll(QString());
    return paths;
}

QStringList inputFiles(Project project) {
    QStringList paths;
    for (const DataSource* source : externalSources(project))
        paths << filesOf(*source);
    paths.removeDuplicates();
    return paths;
}

QString missingFile(const Project& project) {
    for (const QString& path : inputFiles(project))
        if (!QFileInfo::exists(path))
            return path;
    return {};
}

} // namespace cutpoint
