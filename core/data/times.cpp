#include "core/data/times.h"

#include "core/base/text.h"
#include "core/data/column_remedies.h"
#include "core/data/spelling.h"
#include "core/data/stray_words.h"
#include "core/experiment/keys.h"

#include <QDate>
#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// A date as it is written.
struct WrittenDate {
    int year = 0;
    int month = 1;
    int day = 1;
    bool eitherOrder = false;   ///< the day and the month may be the other way round
    std::optional<double> days; ///< further, such as the time of day; empty if that cannot be read

    QDate date(DateOrder order) const {
        return eitherOrder && order == DateOrder::MonthFirst ? QDate(year, day, month) : QDate(year, month, day);
    }
    bool needsOrder() const { return eitherOrder && day != month; }
};

/// The first letters of each month, in English and German.
const QStringList& monthNames() {
    static const QStringList names{"jan", "feb", "mar|mär", "apr",     "may|mai", "jun",
                                   "jul", "aug", "sep",     "oct|okt", "nov",     "dec|dez"};
    return names;
}

int monthNamed(const QString& name) {
    const auto found = std::ranges::find_if(
        monthNames(), [&](const QString& month) { return month.split('|').contains(name, Qt::CaseInsensitive); });
    return static_cast<int>(found - monthNames().begin()) + 1;
}

/// The time of a date may end in words that cannot be read, such as CET. A time alone may not, or 1:100 would be one.
QRegularExpression datePattern(const QString& date) {
    const QString weekday = R"((?:\p{L}{2,9}\.?,?\ )??)";
    const QString clock =
        R"((?:(?:^|(?<dated>,?[T\ ]+)) (?<hour>\d\d?)[:.](?<minute>\d\d) (?:[:.](?<second>\d\d(?:[.,]\d+)?))?
        \ ?(?<half>[ap]m)? \ ?(?:Z|UTC|GMT)? (?:(?<sign>[-+])(?<zoneHour>\d\d):?(?<zoneMinute>\d\d)?)?
        (?(<dated>)(?<unread>.+)?))?)";
    return QRegularExpression(QRegularExpression::anchoredPattern(weekday + date + clock),
                              QRegularExpression::ExtendedPatternSyntaxOption |
                                  QRegularExpression::CaseInsensitiveOption);
}

/// In days, by universal time if a zone is given.
std::optional<double> timeOfDay(const QRegularExpressionMatch& match) {
    int hour = match.capturedView(u"hour").toInt();
    const int minute = match.capturedView(u"minute").toInt();
    const double second = match.captured(u"second").replace(',', '.').toDouble();
    if (hour > 24 || minute > 59 || second >= 61 || match.hasCaptured(u"unread"))
        return {};
    if (const QString half = match.captured(u"half").toLower(); !half.isEmpty())
        hour = hour % 12 + (half == "pm" ? 12 : 0);
    const int zone = 60 * match.capturedView(u"zoneHour").toInt() + match.capturedView(u"zoneMinute").toInt();
    return (60 * (60 * hour + minute + (match.captured(u"sign") == "-" ? zone : -zone)) + second) / 86400;
}

/// Of the first form of a date that the text has. 1001-02, 2024-3 and 2000 m2 are doubtful: they may be codes.
QRegularExpressionMatch matchDate(const QString& text) {
    static const QString period = R"([-\ ]?(?<unit>[mwqh])(?<period>\d\d?))";
    static const std::array patterns{
        datePattern(R"((?<year>\d{4})[-/.年년]\ ?(?<month>\d\d?)[-/.月월]\ ?(?<day>\d\d?)[日일]?)"),
        datePattern(R"((?<day>\d\d?)(?<either>[-/.])\ ?(?<month>\d\d?)\k<either>\ ?(?<year>\d{4}|\d\d))"),
        datePattern(R"((?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/\ ]?)? (?<name>)" + monthNames().join('|') +
                    R"()\p{L}{0,6}\.?[-/\ ]? (?:(?<laterDay>\d\d?)(?:st|nd|rd|th)?,?[-\ ])? (?<year>\d{4}|\d\d))"),
        datePattern(R"((?<year>(?:19|20)\d\d)
                       (?:[-/](?<month>[01]\d) |
                          (?=(?:-?m(?:0?[1-9]|1[0-2]) | -?w(?:[0-4]?\d|5[0-3]) | [-\ ]?(?:q0?[1-4]|h0?[12]))$))" +
                    period + ')'),
        datePattern(R"((?<doubtful>(?<year>\d{4}) (?:[-/.年년]\ ?(?<month>\d\d?)[月월]? |)" + period + "))"),
        datePattern(R"((?=\d\d?:))")};
    for (const QRegularExpression& pattern : patterns)
        if (QRegularExpressionMatch match = pattern.match(text.trimmed()); match.hasMatch())
            return match;
    return {};
}

std::optional<WrittenDate> writtenDate(const QString& text) {
    const QRegularExpressionMatch match = matchDate(text);
    if (!match.hasMatch())
        return {};
    const auto part = [&](QStringView name, int otherwise) {
        return match.hasCaptured(name) ? match.capturedView(name).toInt() : otherwise;
    };
    WrittenDate date{part(u"year", 1970), part(u"month", 1), part(u"day", part(u"laterDay", 1)),
                     match.hasCaptured(u"either"), timeOfDay(match)};
    if (date.year < 100) // as POSIX reads two digits
        date.year += date.year < 69 ? 2000 : 1900;
    if (match.hasCaptured(u"name"))
        date.month = monthNamed(match.captured(u"name"));
    const int periods = part(u"period", 1) - 1;
    if (const QString unit = match.captured(u"unit").toLower(); unit != "w")
        date.month += periods * (unit == "q" ? 3 : unit == "h" ? 6 : 1);
    else if (date.days)
        *date.days += 7 * periods;
    return date;
}

std::optional<double> daysOf(const std::optional<WrittenDate>& written, DateOrder order) {
    if (!written || !written->days || (order == DateOrder::Auto && written->needsOrder()) ||
        !written->date(order).isValid())
        return {};
    return static_cast<double>(QDate(1970, 1, 1).daysTo(written->date(order))) + *written->days;
}

using WrittenDates = std::vector<std::optional<WrittenDate>>;

/// The order in which more of the dates exist. The others are then slips, and are named as such.
DateOrder orderShownBy(const WrittenDates& dates, const Column& column) {
    const auto existing = [&](DateOrder order) {
        return std::ranges::count_if(dates, [&](const auto& date) { return daysOf(date, order).has_value(); });
    };
    const auto dayFirst = existing(DateOrder::DayFirst);
    const auto monthFirst = existing(DateOrder::MonthFirst);
    if (dayFirst != monthFirst)
        return dayFirst > monthFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
    const auto open =
        std::ranges::find_if(dates, [](const auto& date) { return date && date->days && date->needsOrder(); });
    if (open == dates.end())
        return DateOrder::Auto;
    if (dayFirst < std::ssize(dates))
        return DateOrder::DayFirst; // either order leaves a cell to be mended first
    throw InputError(Text::tr("Does the day or the month come first in %1? No date of the column %2 says which "
                              "(data.dates).")
                         .arg(quoted(column.coded()->levels[open - dates.begin()]), quoted(column.name)),
                     Remedy{QString(),
                            keys::dataDates,
                            QJsonArray{"day-first", "month-first"},
                            {Text::tr("Day first"), Text::tr("Month first")}});
}

[[noreturn]] void refuseDate(const Table& table, const Column& column, Row row, DateOrder order,
                             const DataSource& source) {
    const QString cell = column.text(row);
    const std::optional<WrittenDate> written = writtenDate(cell);
    const bool dependsOnOrder = written && written->days && written->eitherOrder;
    QString cause = Text::tr("%1, row %2: the column %3 reads %4, which is no date or number.");
    if (dependsOnOrder)
        cause = order == DateOrder::MonthFirst
                    ? Text::tr("%1, row %2: the column %3 reads %4, which is no date with the month first.")
                    : Text::tr("%1, row %2: the column %3 reads %4, which is no date with the day first.");
    cause = cause.arg(table.name, formatCount(row + 1), quoted(column.name), quoted(cell)) + ' ';
    if (dependsOnOrder && source.dates != DateOrder::Auto)
        throw InputError(cause + Text::tr("Mend the cell, or let the dates show their order (data.dates)."),
                         Remedy{Text::tr("Go by the dates"), keys::dataDates, "auto"});
    if (column.type != ColumnType::Date)
        throw InputError(cause + Text::tr("Choose a column of dates or numbers."));
    throw InputError(cause + Text::tr("Mend the cell, or treat it as missing (data.columns)."),
                     treatAsMissing({cell}, table, column, source));
}

} // namespace

bool looksLikeDate(const QString& text) {
    const QRegularExpressionMatch match = matchDate(text);
    // 08:00-12:00 is a shift far more often than a time with its zone.
    const bool mayBeRange = match.captured(u"sign") == "-" && !match.hasCaptured(u"dated");
    return match.hasMatch() && !match.hasCaptured(u"doubtful") && !mayBeRange;
}

std::optional<double> parseDate(const QString& text, DateOrder order) {
    return daysOf(writtenDate(text), order);
}

OrderedCells orderedCells(const Table& table, const Column& column, const DataSource& source) {
    refuseStrays(table, column, source);
    OrderedCells cells{column.values(table.allRows())};
    if (column.isNumeric())
        return cells;
    const QStringList& levels = column.coded()->levels;
    std::vector<std::optional<double>> ofLevels(levels.size());
    std::ranges::transform(levels, ofLevels.begin(), finiteNumber);
    cells.dates = std::ranges::count(ofLevels, std::optional<double>()) > 0;
    if (cells.dates) {
        WrittenDates dates(levels.size());
        std::ranges::transform(levels, dates.begin(), writtenDate);
        cells.order = source.dates == DateOrder::Auto ? orderShownBy(dates, column) : source.dates;
        std::ranges::transform(dates, ofLevels.begin(), [&](const auto& date) { return daysOf(date, cells.order); });
    }
    for (Row row = 0; row < table.rowCount(); ++row) {
        if (std::isnan(cells.values[row]))
            continue;
        const std::optional<double>& time = ofLevels[static_cast<std::size_t>(cells.values[row])];
        if (!time)
            refuseDate(table, column, row, cells.order, source);
        cells.values[row] = *time;
    }
    return cells;
}

} // namespace cutpoint
