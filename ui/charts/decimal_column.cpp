#include "ui/charts/decimal_column.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Where the whole part of the first number ends; 0 if there is none.
qsizetype placeOfPoint(const QString& text) {
    const auto first = std::ranges::find_if(text, [](QChar letter) { return letter.isDigit() || letter == u'∞'; });
    if (first == text.end())
        return 0;
    return std::find_if(first + 1, text.end(), [](QChar letter) { return !letter.isDigit() && letter != ','; }) -
           text.begin();
}

} // namespace

void DecimalColumn::add(const QString& text, const QFontMetricsF& metrics) {
    const qsizetype point = placeOfPoint(text);
    if (point == 0) {
        words_ = std::max(words_, metrics.horizontalAdvance(text));
        return;
    }
    head_ = std::max(head_, metrics.horizontalAdvance(text.left(point)));
    tail_ = std::max(tail_, metrics.horizontalAdvance(text.mid(point)));
}

double DecimalColumn::spaceAfter(const QString& text, const QFontMetricsF& metrics) const {
    const qsizetype point = placeOfPoint(text);
    return point == 0 ? 0 : std::max(0.0, tail_ - metrics.horizontalAdvance(text.mid(point)));
}

} // namespace cutpoint
