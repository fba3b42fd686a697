#include "core/io/dates.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <cmath>

namespace cutpoint {
namespace {

bool looksLikeDate(const QString& text) {
    static const QRegularExpression pattern(
        R"(^(?:(?:\p{L}{2,9}\.?,?\ )? (?:
              \d{4}[-/.]\d\d?[-/.]\d\d? | \d\d?([-/.])\ ?\d\d?\1\ ?\d\d(?:\d\d)? | (?:19|20)\d\d[-/][01]\d
            | (?:\d\d?(?:st|nd|rd|th|\.)?[-/\ ]?)?
              (?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\p{L}{0,6}\.?[-/\ ]?
              (?:\d\d?(?:st|nd|rd|th)?,?\ )?\d\d(?:\d\d)?
            | (?:19|20)\d\d(?:[mw]\d\d?|q[1-4]|h[12])
            | \d{4}[年년]\ ?\d\d?[月월]\ ?\d\d?[日일])
            (?:,?[T\ ]+\d\d?[:.]\d\d.*)? | \d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\ ?[ap]m)?)$)",
        QRegularExpression::ExtendedPatternSyntaxOption | QRegularExpression::CaseInsensitiveOption);
    return pattern.match(text).hasMatch();
}

} // namespace

bool areDates(const QStringList& values) {
    const qsizetype step = values.size() / 1000 + 1;
    qsizetype tried = 0;
    qsizetype dates = 0;
    for (qsizetype index = 0; index < values.size(); index += step, ++tried)
        dates += looksLikeDate(values[index]) ? 1 : 0;
    return 4 * dates > 3 * tried;
}

std::string dateText(QDate epoch, double days) {
    constexpr qint64 secondsInDay = 86400;
    if (!(std::abs(days) < 2e6))
        return formatExact(days).toStdString();
    const qint64 seconds = std::llround(days * secondsInDay);
    const QDateTime moment = epoch.startOfDay(QTimeZone::utc()).addSecs(seconds);
    QString text = moment.date().toString(Qt::ISODate);
    if (seconds % secondsInDay != 0)
        text += ' ' + moment.time().toString(Qt::ISODate);
    return text.toStdString();
}

} // namespace cutpoint
