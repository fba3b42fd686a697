#include "core/output/model_file.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/families/forest/forest_tree.h"
#include "core/output/model_json.h"
#include "core/output/run_rows.h"
#include "core/settings/fields.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr const char* modelMark = "cutpoint-model";
constexpr int modelFormat = 1;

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

QString checksumOf(QJsonObject json) {
    json.remove("checksum");
    QCryptographicHash hash(QCryptographicHash::Sha1);
    addToHash(hash, json);
    return hash.result().toHex();
}

void require(bool holds, const char* part) {
    if (!holds)
        throw Damage(part);
}

void checkTerms(const Encoder& encoder) {
    const Term* before = nullptr;
    for (const Term& term : encoder.terms) {
        require(!term.inputs.empty() && term.scale.spread > 0, "terms");
        for (const int index : term.inputs) {
            require(index >= 0 && index < std::ssize(encoder.inputs), "terms");
            const Input& input = encoder.inputs[index];
            require(input.isCategory() ? !term.isProduct() && term.level > 0 && term.level < input.levels.size()
                                       : term.level == 0,
                    "terms");
        }
        if (before && !term.isProduct())
            require(!before->isProduct() && std::tie(before->inputs, before->level) < std::tie(term.inputs, term.level),
                    "terms");
        before = &term;
    }
}

/// Children come after their parent, so every walk ends.
void checkTree(const Tree& tree, std::size_t columns) {
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const Tree::Node& node = tree.nodes[index];
        require(node.left == 0 ? node.column == 0 && node.value >= 0 && node.value <= 1
                               : node.column < columns && node.left > index && node.left < tree.nodes.size() - 1,
                "trees");
    }
}

/// Whatever passes can be scored without reading outside any list.
void checkFit(const Fit& fit) {
    for (const Input& input : fit.encoder.inputs)
        require(input.scale.spread > 0 && input.stored.spread > 0, "inputs");
    checkTerms(fit.encoder);
    if (const LinearFit* linear = fit.linear())
        require(linear->model.weights.size() == fit.encoder.terms.size(), "weights");
    if (const ForestFit* forest = fit.forest())
        for (const auto& tree : forest->forest.trees)
            checkTree(*tree, fit.encoder.terms.size());
    const Calibration& calibration = fit.calibration;
    if (calibration.kind == CalibrationKind::Isotonic)
        require(!calibration.knots.empty() && calibration.knots.size() == calibration.probabilities.size() &&
                    std::ranges::is_sorted(calibration.knots),
                "calibration");
}

ColumnReadings readingsFrom(const QJsonValue& json) {
    Experiment holder;
    try {
        field("data.columns").set(holder, json);
    } catch (const InputError&) {
        throw Damage("columns");
    }
    return holder.recipe.data.columns;
}

SavedModel modelFrom(const QJsonObject& json) {
    const auto fit = std::make_shared<const Fit>(fitFromJson(json));
    checkFit(*fit);
    SavedModel model{fit,
                     json["threshold"].toDouble(),
                     json["positive"].toString(),
                     json["positive_name"].toString(),
                     json["negative_name"].toString(),
                     readingsFrom(json["columns"])};
    require(json["checksum"] == checksumOf(json), "checksum");
    return model;
}

} // namespace

SavedModel modelOf(const Run& run, double threshold) {
    const Label& label = run.data->label;
    SavedModel model{run.fit, threshold, label.positive, label.positiveName, label.negativeName};
    ColumnReadings readings = readingsOf(*run.data->train.table, run.recipe.data);
    for (const QString& name : neededColumns(*run.fit))
        model.readings.insert(readings.extract(name));
    return model;
}

void saveModel(const SavedModel& model, const QString& path) {
    if (const LinearFit* linear = model.fit->linear();
        linear && !(std::isfinite(linear->model.intercept) &&
                    std::ranges::all_of(linear->model.weights, [](double weight) { return std::isfinite(weight); })))
        throw InputError(
            Text::tr("This model's weights have overflowed, so it cannot be saved. Lower the learning rate."));
    Experiment holder;
    holder.recipe.data.columns = model.readings;

    QJsonObject json = fitToJson(*model.fit);
    json["kind"] = modelMark;
    json["format"] = modelFormat;
    json["threshold"] = model.threshold;
    json["positive"] = model.positive;
    json["positive_name"] = model.positiveName;
    json["negative_name"] = model.negativeName;
    json["columns"] = field("data.columns").get(holder);
    json["checksum"] = checksumOf(json);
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
