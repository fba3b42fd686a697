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
    bool eitherOrder = false; ///< the day and the month may be the other way round
    double days = 0;          ///< further, such as the time of day

    QDate date(DateOrder order) const {
        return eitherOrder && order == DateOrder::MonthFirst ? QDate(year, day, month) : QDate(year, month, day);
    }
    bool needsOrder() const { return eitherOrder && day != month; }
};

QRegularExpression datePattern(const QString& date) {
    const QString weekday = R"((?:\p{L}{2,9}\.?,?\ )??)";
    const QString clock = R"((?:(?:^|,?[T\ ]+) (?<hour>\d\d?)[:.](?<minute>\d\d) (?:[:.](?<second>\d\d(?:[.,]\d+)?))?
        \ ?(?<half>[ap]m)? \ ?(?:Z|UTC|GMT)? (?:(?<sign>[-+])(?<zoneHour>\d\d):?(?<zoneMinute>\d\d)?)?)?)";
    return QRegularExpression(QRegularExpression::anchoredPattern(weekday + date + clock),
                              QRegularExpression::ExtendedPatternSyntaxOption |
                                  QRegularExpression::CaseInsensitiveOption);
}

/// In days, by universal time if a zone is given.
std::optional<double> timeOfDay(const QRegularExpressionMatch& match) {
    int hour = match.capturedView(u"hour").toInt();
    const int minute = match.capturedView(u"minute").toInt();
    const double second = match.captured(u"second").replace(',', '.').toDouble();
    if (hour > 24 || minute > 59 || second >= 61)
        return {};
    if (const QString half = match.captured(u"half").toLower(); !half.isEmpty())
        hour = hour % 12 + (half == "pm" ? 12 : 0);
    const int zone = 60 * match.capturedView(u"zoneHour").toInt() + match.capturedView(u"zoneMinute").toInt();
    return (60 * (60 * hour + minute + (match.captured(u"sign") == "-" ? zone : -zone)) + second) / 86400;
}

/// In English or German, as `areDates` knows them. 0 for any other word.
int monthNamed(const QString& name) {
    static const QStringList months{"jan", "feb", "mar mär", "apr",     "may mai", "jun",
                                    "jul", "aug", "sep",     "oct okt", "nov",     "dec dez"};
    const auto found = std::ranges::find_if(
        months, [&](const QString& month) { return month.split(' ').contains(name, Qt::CaseInsensitive); });
    return found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

std::optional<WrittenDate> writtenDate(const QString& text) {
    static const std::array patterns{
        datePattern(R"((?<year>\d{4})[-/.年년]\ ?(?<month>\d\d?) (?:[-/.月월]\ ?(?<day>\d\d?)[日일]?)?)"),
        datePattern(R"((?<day>\d\d?)(?<either>[-/.])\ ?(?<month>\d\d?)\k<either>\ ?(?<year>\d{4}|\d\d))"),
        datePattern(R"((?:(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/\ ]?)? (?<name>\p{L}{3})\p{L}{0,6}\.?[-/\ ]?
                       (?:(?<laterDay>\d\d?)(?:st|nd|rd|th)?,?[-\ ])? (?<year>\d{4}|\d\d))"),
        datePattern(R"((?<year>\d{4})[-\ ]?(?<unit>[mwqh])(?<period>\d\d?))"), datePattern(R"((?=\d\d?:))")};
    for (const QRegularExpression& pattern : patterns) {
        const QRegularExpressionMatch match = pattern.match(text.trimmed());
        const std::optional<double> clock = match.hasMatch() ? timeOfDay(match) : std::nullopt;
        if (!clock)
            continue;
        const auto part = [&](QStringView name, int otherwise) {
            return match.hasCaptured(name) ? match.capturedView(name).toInt() : otherwise;
        };
        WrittenDate date{part(u"year", 1970), part(u"month", 1), part(u"day", part(u"laterDay", 1)),
                         match.hasCaptured(u"either"), *clock};
        if (date.year < 100) // as POSIX reads two digits
            date.year += date.year < 69 ? 2000 : 1900;
        if (match.hasCaptured(u"name"))
            date.month = monthNamed(match.captured(u"name"));
        const int periods = part(u"period", 1) - 1;
        if (const QString unit = match.captured(u"unit").toLower(); unit == "w")
            date.days += 7 * periods;
        else
            date.month += periods * (unit == "q" ? 3 : unit == "h" ? 6 : 1);
        return date;
    }
    return {};
}

std::optional<double> daysOf(const std::optional<WrittenDate>& written, DateOrder order) {
    if (!written || (order == DateOrder::Auto && written->needsOrder()) || !written->date(order).isValid())
        return {};
    return static_cast<double>(QDate(1970, 1, 1).daysTo(written->date(order))) + written->days;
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
    const auto open = std::ranges::find_if(dates, [](const auto& date) { return date && date->needsOrder(); });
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
    QString cause = Text::tr("%1, row %2: the column %3 reads %4, which is no date or number.");
    if (written && written->eitherOrder)
        cause = order == DateOrder::MonthFirst
                    ? Text::tr("%1, row %2: the column %3 reads %4, which is no date with the month first.")
                    : Text::tr("%1, row %2: the column %3 reads %4, which is no date with the day first.");
    cause = cause.arg(table.name, formatCount(row + 1), quoted(column.name), quoted(cell)) + ' ';
    if (written && written->eitherOrder && source.dates != DateOrder::Auto)
        throw InputError(cause + Text::tr("Mend the cell, or let the dates show their order (data.dates)."),
                         Remedy{Text::tr("Go by the dates"), keys::dataDates, "auto"});
    if (column.type != ColumnType::Date)
        throw InputError(cause + Text::tr("Choose a column of dates or numbers."));
    throw InputError(cause + Text::tr("Mend the cell, or treat it as missing (data.columns)."),
                     treatAsMissing({cell}, table, column, source));
}

} // namespace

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
