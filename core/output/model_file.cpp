#include "core/output/model_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "core/experiment/keys.h"
#include "core/output/model_json.h"
#include "core/settings/fields.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QtEndian>

namespace cutpoint {

constexpr auto membersOf(const ClassRule&) {
    return std::make_tuple(std::pair("kind", &ClassRule::kind), std::pair("focus", &ClassRule::focus));
}

constexpr auto membersOf(const ColumnProfile&) {
    using P = ColumnProfile;
    return std::make_tuple(std::pair("column", &P::column), std::pair("levels", &P::levels),
                           std::pair("deciles", &P::deciles), std::pair("shares", &P::shares),
                           std::pair("rows", &P::rows), std::pair("missing", &P::missing));
}

QStringList namesOf(ClassRule::Kind) {
    return {"likeliest", "threshold", "confidence"};
}

namespace {

constexpr const char* modelMark = "cutpoint-model";
constexpr int modelFormat = 2;

/// Hashes values rather than their spelling, which changes with line ends and with the version of Qt.
void addToHash(QCryptographicHash& hash, const QJsonValue& json) {
    if (json.isObject()) {
        QStringList keys = json.toObject().keys();
        keys.sort();
        for (const QString& key : keys) {
            hash.addData(key.toUtf8());
            addToHash(hash, json[key]);
        }
    } else if (json.isArray()) {
        for (const QJsonValue item : json.toArray())
            addToHash(hash, item);
    } else if (json.isString()) {
        hash.addData(json.toString().toUtf8());
    } else if (!json.isNull()) {
        QByteArray bytes(sizeof(double), Qt::Uninitialized);
        qToLittleEndian(json.toDouble(json.toBool()) + 0.0, bytes.data());
        hash.addData(bytes);
    }
    hash.addData(";");
}

ColumnRecipe columnsFrom(const QJsonObject& json) {
    Experiment holder;
    try {
        field(keys::dataColumns).set(holder, json["columns"]);
        if (json.contains("computed"))
            field(keys::dataComputed).set(holder, json["computed"]);
    } catch (const InputError&) {
        throw Damage("columns");
    }
    return {holder.recipe.data.columns, holder.recipe.data.computed};
}

SavedModel modelFrom(const QJsonObject& json) {
    const auto fit = std::make_shared<const Fit>(fitFromJson(json));
    SavedModel model{{fit, json["threshold"].toDouble(), json["positive"].toString(), json["positive_name"].toString(),
                      json["negative_name"].toString()}};
    // Not within the braces: if that throws, g++ 12 destroys the members of the base twice.
    model.columns = columnsFrom(json);
    if (json.contains("threshold_log_odds"))
        model.threshold.logOdds = json["threshold_log_odds"].toDouble();
    if (json.contains("classes")) {
        model.classes = restored<QStringList>(json["classes"], "classes");
        model.rule = restored<ClassRule>(json["rule"], "rule");
        requireIntact(model.classes.size() > 2 && model.rule.focus >= 0 && model.rule.focus < model.classes.size(),
                      "classes");
    }
    if (json.contains("profile"))
        model.profile = restored<Profile>(json["profile"], "profile");
    for (const ColumnProfile& each : model.profile)
        requireIntact(each.shares.size() == each.deciles.size() + each.levels.size() &&
                          (each.levels.isEmpty() || each.deciles.empty()),
                      "profile");
    requireIntact(fit->calibrations.empty() ||
                      std::ssize(fit->calibrations) == std::max<qsizetype>(model.classes.size(), 1),
                  "calibration");
    requireIntact(json["checksum"] == modelChecksum(json), "checksum");
    return model;
}

} // namespace

Classifier classifierOf(const Run& run, const Threshold& threshold) {
    const Label label = run.label();
    Classifier classifier{run.fit, threshold, label.positive, label.positiveName, label.negativeName};
    if (label.hasManyClasses()) {
        classifier.classes = label.classNames();
        classifier.rule = run.rule();
    }
    return classifier;
}

SavedModel modelOf(const Run& run, const Threshold& threshold) {
    const LabelledRows& train = run.data->train;
    const QStringList columns = run.fit->columns();
    SavedModel model{classifierOf(run, threshold)};
    model.columns = columnRecipeOf(*train.table, run.recipe.data, columns);
    model.profile = profileOf(*train.table, train.rows, columns);
    return model;
}

Table loadRowsFor(const SavedModel& model, const DataSource& source, const Job& job) {
    Table table = loadTableLike(source, model.columns, job);
    for (const auto& [name, reading] : model.columns.readings)
        if (std::ranges::count(model.columns.computed, name, &ComputedColumn::name) == 0) {
            const Column& asRead = tableAsRead(table).column(name);
            refuseStrays(table, table.column(reading.name.isEmpty() ? asRead.name : reading.name), source);
        }
    return table;
}

QString heldRowsNotice(const Fit& fit) {
    const std::size_t rows = fit.model->heldRows().size();
    return rows == 0 ? QString()
                     : Text::tr("This model's file holds training rows (%1 of them), and whoever has the file can read "
                                "them. Share it only as you would share the data.")
                           .arg(formatCount(rows));
}

QString modelChecksum(QJsonObject json) {
    json.remove("checksum");
    QCryptographicHash hash(QCryptographicHash::Sha1);
    addToHash(hash, json);
    return hash.result().toHex();
}

void saveModel(const SavedModel& model, const QString& path) {
    Experiment holder;
    holder.recipe.data.columns = model.columns.readings;
    holder.recipe.data.computed = model.columns.computed;

    QJsonObject json = fitToJson(*model.fit);
    json["kind"] = modelMark;
    json["format"] = modelFormat;
    json["threshold"] = model.threshold.shown;
    if (model.threshold.logOdds)
        json["threshold_log_odds"] = *model.threshold.logOdds;
    json["positive"] = model.positive;
    json["positive_name"] = model.positiveName;
    json["negative_name"] = model.negativeName;
    json["columns"] = field(keys::dataColumns).get(holder);
    if (!model.columns.computed.empty())
        json["computed"] = field(keys::dataComputed).get(holder);
    if (!model.classes.isEmpty()) {
        json["classes"] = stored(model.classes);
        json["rule"] = stored(model.rule);
    }
    json["profile"] = stored(model.profile);
    json["checksum"] = modelChecksum(json);
    writeJsonFile(path, json);
}

SavedModel loadModel(const QString& path) {
    const QJsonObject json = readJsonFile(path);
    if (json["kind"] != modelMark)
        throw InputError(
            Text::tr("%1 is not a saved model. Choose a .%2 file that Cutpoint wrote.").arg(path, modelSuffix));
    if (const double format = json["format"].toDouble(); format > modelFormat)
        throw InputError(Text::tr("%1 is a model of format %2, and this version of Cutpoint reads format %3. Install "
                                  "a newer Cutpoint to use it.")
                             .arg(path, formatExact(format), formatExact(modelFormat)));
    try {
        return modelFrom(json);
    } catch (const Damage& damage) {
        throw InputError(Text::tr("The model %1 is damaged or has been edited: the part %2 is wrong. Use another copy, "
                                  "or save the model again.")
                             .arg(path, quoted(damage.part)));
    }
}

} // namespace cutpoint
