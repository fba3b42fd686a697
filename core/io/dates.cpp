#include "core/io/dates.h"

#include "core/base/text.h"
#include "core/data/times.h"

#include <QDateTime>
#include <QTimeZone>

#include <cmath>

namespace cutpoint {

bool areDates(const QStringList& values) {
    const qsizetype step = values.size() / 1000 + 1;
    const qsizetype sample = (values.size() + step - 1) / step;
    qsizetype others = 0;
    for (qsizetype index = 0; index < values.size() && 4 * others < sample; index += step)
        others += looksLikeDate(values[index]) ? 0 : 1;
    return 4 * others < sample;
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
