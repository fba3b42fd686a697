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

QString spellingKey(const QString& value) {
    const QString trimmed = value.trimmed();
    bool isNumber = false;
    const double number = trimmed.toDouble(&isNumber);
    if (isNumber && std::abs(number) < 0x1p53) // longer codes would lose digits
        return formatExact(number + 0.0);
    return trimmed.normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace cutpoint
