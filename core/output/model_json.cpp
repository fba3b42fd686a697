#include "core/output/model_json.h"

#include "core/families/list.h"

#include <algorithm>

namespace cutpoint {

// Saved models depend on these names, so a change needs a new format.

constexpr auto membersOf(const Scale&) {
    return std::make_tuple(std::pair("centre", &Scale::centre), std::pair("spread", &Scale::spread));
}
constexpr auto membersOf(const Input&) {
    return std::make_tuple(std::pair("column", &Input::column), std::pair("levels", &Input::levels),
                           std::pair("commonest", &Input::commonest), std::pair("median", &Input::median),
                           std::pair("low", &Input::low), std::pair("high", &Input::high),
                           std::pair("log_shift", &Input::logShift), std::pair("scale", &Input::scale),
                           std::pair("stored", &Input::stored), std::pair("knots", &Input::knots));
}
constexpr auto membersOf(const Term&) {
    return std::make_tuple(std::pair("name", &Term::name), std::pair("inputs", &Term::inputs),
                           std::pair("level", &Term::level), std::pair("scale", &Term::scale),
                           std::pair("parts", &Term::parts));
}
constexpr auto membersOf(const Encoder&) {
    return std::make_tuple(std::pair("inputs", &Encoder::inputs), std::pair("terms", &Encoder::terms),
                           std::pair("sparse", &Encoder::sparse));
}
constexpr auto membersOf(const Calibration&) {
    return std::make_tuple(std::pair("kind", &Calibration::kind), std::pair("slope", &Calibration::slope),
                           std::pair("intercept", &Calibration::intercept), std::pair("knots", &Calibration::knots),
                           std::pair("probabilities", &Calibration::probabilities));
}

QStringList namesOf(ScoreScale) {
    return {"log-odds", "probability", "margin", "falling"};
}
QStringList namesOf(UnseenPolicy) {
    return {"commonest", "reference"};
}
QStringList namesOf(CalibrationKind) {
    return {"none", "platt", "isotonic"};
}

namespace {

/// Format 1 has no splines, and no products of categories.
QJsonObject withEmptyLists(QJsonObject encoder) {
    for (const auto& [owner, list] : {std::pair("inputs", "knots"), std::pair("terms", "parts")}) {
        QJsonArray items = encoder[owner].toArray();
        for (QJsonValueRef item : items)
            if (QJsonObject object = item.toObject(); !object.contains(list)) {
                object[list] = QJsonArray();
                item = object;
            }
        if (!items.isEmpty())
            encoder[owner] = items;
    }
    return encoder;
}

/// Whether the input has such a level or basis function.
bool hasPart(const Input& input, int part) {
    if (input.isCategory())
        return part >= 0 && part < input.levels.size();
    return input.knots.empty() ? part == 0 : part > 0 && part < std::ssize(input.knots);
}

void checkEncoder(const Encoder& encoder) {
    for (const Input& input : encoder.inputs) {
        const bool knotsRise = std::ranges::adjacent_find(input.knots, std::greater_equal()) == input.knots.end();
        requireIntact(input.scale.spread > 0 && input.stored.spread > 0, "inputs");
        requireIntact(!input.isCategory() || hasPart(input, input.commonest), "commonest");
        requireIntact(input.knots.empty() || (input.knots.size() > 2 && knotsRise), "knots");
    }
    const Term* before = nullptr;
    for (const Term& term : encoder.terms) {
        requireIntact(!term.inputs.empty() && term.scale.spread > 0 &&
                          (term.parts.empty() || term.parts.size() == term.inputs.size()),
                      "terms");
        for (std::size_t factor = 0; const int index : term.inputs) {
            requireIntact(index >= 0 && index < std::ssize(encoder.inputs), "terms");
            const Input& input = encoder.inputs[index];
            requireIntact(term.isProduct()
                              ? term.level == 0 && hasPart(input, term.part(factor++))
                              : term.level >= 0 && term.level < (input.isCategory() ? input.levels.size() : 2),
                          "terms");
        }
        if (before && !term.isProduct())
            requireIntact(!before->isProduct() &&
                              std::tie(before->inputs, before->level) < std::tie(term.inputs, term.level),
                          "terms");
        before = &term;
    }
}

void checkCalibration(const Calibration& calibration) {
    if (calibration.kind == CalibrationKind::Isotonic)
        requireIntact(!calibration.knots.empty() && calibration.knots.size() == calibration.probabilities.size() &&
                          std::ranges::is_sorted(calibration.knots),
                      "calibration");
}

} // namespace

QJsonObject fitToJson(const Fit& fit) {
    return {{"encoder", stored(fit.encoder)},
            {"unseen_level", stored(fit.encoder.unseen)},
            {"model", fit.model->save()},
            {"doubles", fit.encoder.doubles},
            {"score_scale", stored(fit.scale)},
            {"calibration", fit.calibrations.size() > 1
                                ? stored(fit.calibrations)
                                : stored(fit.calibrations.empty() ? Calibration() : fit.calibrations.front())}};
}

Fit fitFromJson(const QJsonObject& json) {
    Fit fit{.encoder = restored<Encoder>(withEmptyLists(json["encoder"].toObject()), "encoder"),
            .scale = restored<ScoreScale>(json["score_scale"], "score_scale")};
    if (json.contains("unseen_level")) // format 1 has none
        fit.encoder.unseen = restored<UnseenPolicy>(json["unseen_level"], "unseen_level");
    fit.encoder.doubles = json["doubles"].toBool();
    checkEncoder(fit.encoder);
    const QJsonValue calibrations = json["calibration"]; // a list for many classes
    for (const Calibration& calibration : restored<std::vector<Calibration>>(
             calibrations.isArray() ? calibrations : QJsonArray{calibrations}, "calibration"))
        if (calibration.kind != CalibrationKind::None)
            checkCalibration(fit.calibrations.emplace_back(calibration));
    for (const ModelFamily& family : families()) {
        fit.family = &family;
        fit.model = family.load(json["model"].toObject(), fit.encoder);
        if (fit.model)
            return fit;
    }
    throw Damage("model");
}

} // namespace cutpoint
