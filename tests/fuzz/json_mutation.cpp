#include "tests/fuzz/json_mutation.h"

#include "core/base/random.h"
#include "core/figures/catalogue.h"
#include "core/settings/fields.h"

#include <QJsonArray>

namespace cutpoint::test {
namespace {

class Mutator {
public:
    Mutator(const QJsonObject& whole, unsigned seed) : random_(seed) { collect(whole); }

    /// Goes down a random path, and changes what it stops at.
    QJsonValue mutated(const QJsonValue& json) {
        QJsonObject object = json.toObject();
        QJsonArray list = json.toArray();
        if (holdsSettings(object) && oneIn(2))
            return withSetting(object);
        if (object.contains("panels") && oneIn(2)) {
            object["panels"] = QJsonArray{pick(figureKinds()).id};
            return object;
        }
        if (!object.isEmpty() && !oneIn(30)) {
            const QString key =
                object.contains("encoder") && !oneIn(3) ? pick(QStringList{"encoder", "model"}) : pick(object.keys());
            object.insert(key, oneIn(15) ? QJsonValue(QJsonValue::Undefined) : mutated(object.value(key)));
            return object;
        }
        if (!list.isEmpty() && !oneIn(15)) {
            const qsizetype index = random_.below(list.size());
            if (oneIn(6))
                list.removeAt(index);
            else if (oneIn(5))
                list.insert(random_.below(list.size() + 1), list.at(index));
            else
                list[index] = mutated(list.at(index));
            return list;
        }
        if (json.isDouble() && !oneIn(8))
            return numberNear(json.toDouble());
        if (json.isString() && !oneIn(8))
            return oneIn(2) ? pick(words_) : mutatedText(json.toString());
        if (json.isBool() && !oneIn(8))
            return !json.toBool();
        return oneIn(2) ? pick(values_) : pick(QJsonArray{QJsonValue(), true, 0, "", QJsonArray(), QJsonObject()});
    }

private:
    void collect(const QJsonValue& json) {
        values_ << json;
        if (json.isString())
            words_ << json.toString();
        for (const QJsonValue item : json.toArray())
            collect(item);
        for (const QJsonValue member : json.toObject())
            collect(member);
    }

    bool oneIn(std::uint32_t count) { return random_.below(count) == 0; }

    template <class List>
    typename List::value_type pick(const List& list) {
        return list.at(random_.below(list.size()));
    }

    double numberNear(double now) {
        return pick(std::vector{now + 1, now - 1, -now,   now * 2, now / 2, 0.0,     1.0,        2.0,
                                3.0,     -1.0,    0.5,    255.0,   256.0,   65536.0, 0x1p31 - 1, 0x1p31,
                                -0x1p31, 0x1p32,  0x1p63, 3e38,    1e308,   -1e308,  1e-38,      5e-324});
    }

    /// Trees and rows are kept in base 64, where it is the bytes that must change.
    QString mutatedText(const QString& text) {
        const auto decoded = QByteArray::fromBase64Encoding(text.toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
        const bool packed = decoded && text.size() >= 16;
        QByteArray bytes = packed ? *decoded : text.toUtf8();
        const qsizetype size = bytes.size();
        bytes.append(packed && !oneIn(4) ? 0 : 12, '\0');
        bytes.resize(static_cast<qsizetype>(LLVMFuzzerMutate(bytes.data(), size, bytes.size())));
        return QString::fromUtf8(packed ? bytes.toBase64() : bytes);
    }

    static bool holdsSettings(const QJsonObject& object) {
        return (object.contains("data") || object.contains("model")) && !object.contains("encoder");
    }

    QJsonValue valueFor(const Field& setting) {
        if (!setting.choices.empty())
            return pick(setting.choices).name;
        if (setting.type == Field::Type::Flag)
            return oneIn(2);
        if (setting.maximum > setting.minimum)
            return pick(std::vector{setting.minimum, setting.maximum, setting.minimum + 1, 0.5, 3.0});
        return oneIn(2) ? QJsonValue(pick(words_)) : QJsonArray{pick(words_)};
    }

    static QJsonObject withValue(QJsonObject object, const QString& key, const QJsonValue& value) {
        const QString first = key.section('.', 0, 0);
        object[first] = first == key ? value : withValue(object.value(first).toObject(), key.section('.', 1), value);
        return object;
    }

    QJsonObject withSetting(const QJsonObject& settings) {
        const Field setting = oneIn(6) ? field("model.kind") : pick(fields());
        return withValue(settings, setting.key, valueFor(setting));
    }

    Random random_;
    QJsonArray values_; ///< every part of the whole
    QStringList words_{""};
};

} // namespace

QJsonObject mutatedJson(const QJsonObject& json, unsigned seed) {
    return Mutator(json, seed).mutated(json).toObject();
}

} // namespace cutpoint::test
