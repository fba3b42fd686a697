#include "core/data/spelling.h"

#include "core/base/text.h"
#include "core/data/missing.h"

#include <cmath>

namespace cutpoint {

std::optional<double> finiteNumber(const QString& text) {
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool isNumberOrBlank(const QString& text) {
    return text.isEmpty() || finiteNumber(text);
}

bool spellsMissing(const QString& value) {
    return isMissingNumber(value.toStdString());
}

QString inUsualWidth(const QString& value) {
    QString usual = value;
    for (qsizetype at = 0; at < value.size(); ++at)
        if (value[at].decompositionTag() == QChar::Wide)
            usual[at] = value[at].decomposition().at(0);
    return usual;
}

QString withoutFinalStop(const QString& value) {
    return value.size() > 1 && value.endsWith('.') && !value.endsWith("..") ? value.chopped(1) : value;
}

QString spellingKey(const QString& value) {
    const QString plain = inUsualWidth(value.simplified());
    bool isNumber = false;
    const double number = plain.toDouble(&isNumber);
    if (isNumber && std::abs(number) < 0x1p53) // longer codes would lose digits
        return formatExact(number + 0.0);
    return plain.normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace cutpoint
