#include "core/project/project.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/read_table.h"
#include "core/project/format_1_defaults.h"
#include "core/project/formats.h"
#include "core/project/scene_json.h"
#include "core/settings/experiment_json.h"

#include <QFileInfo>

namespace cutpoint {
namespace {

/// The sources that the project reads from files outside itself.
std::vector<DataSource*> externalSources(Project& project) {
    std::vector<DataSource*> sources;
    for (Recipe* recipe : recipesOf(project)) {
        sources.push_back(&recipe->data);
        if (recipe->validation.kind == ValidationKind::TestFile)
            sources.push_back(&recipe->validation.data);
    }
    std::erase_if(sources, [](const DataSource* s) { return s->file.isEmpty() || !s->embedded.isEmpty(); });
    return sources;
}

} // namespace

std::vector<Recipe*> recipesOf(Project& project) {
    std::vector<Recipe*> recipes{&project.experiment.recipe};
    for (PinnedRecipe& pin : project.pins)
        recipes.push_back(&pin.recipe);
    return recipes;
}

std::vector<EmbeddedFile> embeddedFilesOf(Project project) {
    std::vector<EmbeddedFile> files;
    for (const Recipe* recipe : recipesOf(project))
        for (const DataSource* source : {&recipe->data, &recipe->validation.data})
            for (const EmbeddedFile& file : {source->embedded, source->embeddedLabels})
                if (!file.isEmpty() && std::ranges::count(files, file) == 0)
                    files.push_back(file);
    return files;
}

QJsonObject toJson(const Project& project, const QString& folder) {
    QJsonObject scene = sceneToJson(project, folder);
    scene["fingerprint"] = project.fingerprint;
    QJsonObject json = toJson(project.experiment, folder);
    json["project"] = scene;
    return json;
}

Project projectFromJson(const QJsonObject& json, const QString& folder) {
    const int format = formatOf(json);
    QJsonObject settings = json;
    const std::vector<EmbeddedFile> held = takeEmbeddedFiles(settings);
    const QJsonObject scene = settings.take("project").toObject();
    Project project{.experiment = experimentFromJson(settings, folder), .fingerprint = scene["fingerprint"].toString()};
    checkSceneKeys(scene, {"fingerprint"});
    readScene(scene, folder, project);
    return upgraded(std::move(project), format, json.contains("project") ? Defaults::OfItsFormat : Defaults::Current);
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
    QJsonObject json = toJson(project, QFileInfo(path).absolutePath());
    addEmbeddedFiles(json, project);
    writeJsonFile(path, json);
}

Project withEmbeddedData(Project project, const Job& job) {
    constexpr qint64 maxBytes = qint64{256} << 20;
    std::map<QString, EmbeddedFile> read;
    const auto embed = [&](QString& path) {
        job.checkpoint();
        if (QFileInfo(path).size() > maxBytes)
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
    // An upgrade could not be finished while its file was missing.
    if (project.awaitsData)
        project = withFormat1Defaults(std::move(project));
    return withPlacedPainting(std::move(project));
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
