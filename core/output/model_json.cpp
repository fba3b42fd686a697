#include "core/output/model_json.h"

#include "core/families/forest/forest_tree.h"

#include <QJsonArray>
#include <QtEndian>

#include <tuple>

// These names are format 1. Saved models depend on them, so a change needs a new format.

namespace cutpoint {
namespace {

using std::pair;

constexpr auto membersOf(const Scale&) {
    return std::make_tuple(pair("centre", &Scale::centre), pair("spread", &Scale::spread));
}
constexpr auto membersOf(const Input&) {
    return std::make_tuple(pair("column", &Input::column), pair("levels", &Input::levels),
                           pair("commonest", &Input::commonest), pair("median", &Input::median),
                           pair("low", &Input::low), pair("high", &Input::high), pair("log_shift", &Input::logShift),
                           pair("scale", &Input::scale), pair("stored", &Input::stored));
}
constexpr auto membersOf(const Term&) {
    return std::make_tuple(pair("name", &Term::name), pair("inputs", &Term::inputs), pair("level", &Term::level),
                           pair("scale", &Term::scale));
}
constexpr auto membersOf(const Encoder&) {
    return std::make_tuple(pair("inputs", &Encoder::inputs), pair("terms", &Encoder::terms),
                           pair("sparse", &Encoder::sparse));
}
constexpr auto membersOf(const Calibration&) {
    return std::make_tuple(pair("kind", &Calibration::kind), pair("slope", &Calibration::slope),
                           pair("intercept", &Calibration::intercept), pair("knots", &Calibration::knots),
                           pair("probabilities", &Calibration::probabilities));
}
constexpr auto membersOf(const LinearModel&) {
    return std::make_tuple(pair("weights", &LinearModel::weights), pair("intercept", &LinearModel::intercept));
}
constexpr auto membersOf(const Forest&) {
    return std::make_tuple(pair("trees", &Forest::trees), pair("prior", &Forest::prior));
}
constexpr auto membersOf(const LinearFit&) {
    return std::make_tuple(pair("linear", &LinearFit::model));
}
constexpr auto membersOf(const ForestFit&) {
    return std::make_tuple(pair("forest", &ForestFit::forest));
}
constexpr auto membersOf(const BaselineFit&) {
    return std::make_tuple(pair("baseline", &BaselineFit::score));
}
constexpr auto membersOf(const ScoreColumnFit&) {
    return std::make_tuple(pair("scores", &ScoreColumnFit::column));
}
constexpr auto membersOf(const Fit&) {
    return std::make_tuple(pair("encoder", &Fit::encoder), pair("model", &Fit::model), pair("score_scale", &Fit::scale),
                           pair("calibration", &Fit::calibration));
}

QStringList namesOf(ScoreScale) {
    return {"log-odds", "probability", "margin"};
}
QStringList namesOf(CalibrationKind) {
    return {"none", "platt", "isotonic"};
}

using SharedTree = std::shared_ptr<const Tree>;
using AnyModel = decltype(Fit::model);

template <class T>
concept HasMembers = requires(T value) { membersOf(value); };
template <class T>
concept IsList = !std::is_same_v<T, QString> && requires(T value) { value.emplace_back(); };

template <HasMembers T, class Visit>
void forEachMember(T& value, const Visit& visit) {
    std::apply([&](const auto&... member) { (visit(member.first, value.*member.second), ...); }, membersOf(value));
}

// A forest has millions of nodes, so each tree is Base64 of three little-endian 32-bit words a node.
constexpr std::size_t wordsPerNode = 3;
static_assert(sizeof(Tree::Node) == wordsPerNode * sizeof(quint32));

QString packed(const Tree& tree) {
    QByteArray bytes(tree.nodes.size() * sizeof(Tree::Node), Qt::Uninitialized);
    qToLittleEndian<quint32>(tree.nodes.data(), tree.nodes.size() * wordsPerNode, bytes.data());
    return QString::fromLatin1(bytes.toBase64());
}

SharedTree unpacked(const QString& text) {
    const QByteArray bytes = QByteArray::fromBase64(text.toLatin1());
    if (bytes.isEmpty() || bytes.size() % sizeof(Tree::Node) != 0)
        throw Damage("trees");
    Tree tree{std::vector<Tree::Node>(bytes.size() / sizeof(Tree::Node))};
    qFromLittleEndian<quint32>(bytes.constData(), tree.nodes.size() * wordsPerNode, tree.nodes.data());
    return std::make_shared<const Tree>(std::move(tree));
}

template <class T>
QJsonValue stored(const T& value) {
    if constexpr (HasMembers<T>) {
        QJsonObject object;
        forEachMember(value, [&](const char* key, const auto& member) { object[key] = stored(member); });
        return object;
    } else if constexpr (IsList<T>) {
        QJsonArray list;
        for (const auto& item : value)
            list << stored(item);
        return list;
    } else if constexpr (std::is_same_v<T, AnyModel>) {
        return std::visit([](const auto& model) { return stored(model); }, value);
    } else if constexpr (std::is_same_v<T, SharedTree>) {
        return packed(*value);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return value ? QJsonValue(*value) : QJsonValue();
    } else if constexpr (std::is_enum_v<T>) {
        return namesOf(value)[static_cast<int>(value)];
    } else {
        return value;
    }
}

template <class T>
void restore(const QJsonValue& json, const char* key, T& value);

/// Each kind of model has one member, whose key names the kind.
template <class... Kinds>
bool restoreModel(const QJsonValue& json, std::variant<Kinds...>& model) {
    const auto tryKind = [&]<class Kind>(const Kind& kind) {
        const bool named = json.toObject().contains(std::get<0>(membersOf(kind)).first);
        if (named)
            restore(json, "model", model.template emplace<Kind>());
        return named;
    };
    return (tryKind(Kinds()) || ...);
}

/// Whether the JSON is of the type that the value needs.
template <class T>
bool restoreIfFitting(const QJsonValue& json, const char* key, T& value) {
    if constexpr (HasMembers<T>) {
        forEachMember(value, [&](const char* name, auto& member) { restore(json[name], name, member); });
        return true;
    } else if constexpr (IsList<T>) {
        for (const QJsonValue item : json.toArray())
            restore(item, key, value.emplace_back());
        return json.isArray();
    } else if constexpr (std::is_same_v<T, AnyModel>) {
        return restoreModel(json, value);
    } else if constexpr (std::is_same_v<T, SharedTree>) {
        value = unpacked(json.toString());
        return true;
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return json.isNull() || restoreIfFitting(json, key, value.emplace());
    } else if constexpr (std::is_enum_v<T>) {
        const qsizetype index = namesOf(value).indexOf(json.toString());
        value = static_cast<T>(index);
        return index >= 0;
    } else {
        value = json.toVariant().value<T>();
        return QJsonValue(value) == json;
    }
}

template <class T>
void restore(const QJsonValue& json, const char* key, T& value) {
    if (!restoreIfFitting(json, key, value))
        throw Damage(key);
}

} // namespace

QJsonObject fitToJson(const Fit& fit) {
    return stored(fit).toObject();
}

Fit fitFromJson(const QJsonObject& json) {
    Fit fit;
    restore(json, "fit", fit);
    return fit;
}

} // namespace cutpoint
