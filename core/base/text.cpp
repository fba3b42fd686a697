#include "core/base/text.h"

#include "core/base/index_range.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

namespace cutpoint {
namespace {

// One number form everywhere, so that a figure reads the same whichever machine made it.
const QLocale& english() {
    static const QLocale locale(QLocale::English);
    return locale;
}

/// Enough of a name to compare its spelling by, since the cost grows with the square of the length.
QStringView startOf(const QString& name) {
    return QStringView(name).left(64);
}

/// Swapping two neighbouring letters counts as one edit (the optimal string alignment distance). Case is ignored.
int editDistance(QStringView a, QStringView b) {
    const auto same = [&](qsizetype i, qsizetype j) { return a[i].toLower() == b[j].toLower(); };
    std::vector<int> earlier;
    std::vector<int> last = indexRange<int>(b.size() + 1);
    for (qsizetype i = 0; i < a.size(); ++i) {
        std::vector<int> row(last.size(), last[0] + 1);
        for (qsizetype j = 0; j < b.size(); ++j) {
            row[j + 1] = std::min({last[j] + (same(i, j) ? 0 : 1), row[j] + 1, last[j + 1] + 1});
            if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j))
                row[j + 1] = std::min(row[j + 1], earlier[j - 1] + 1);
        }
        earlier = std::exchange(last, std::move(row));
    }
    return last.back();
}

bool runsRightToLeft(char32_t letter) {
    constexpr std::array directions{QChar::DirR,   QChar::DirAL,  QChar::DirAN,
                                    QChar::DirRLE, QChar::DirRLO, QChar::DirRLI};
    return std::ranges::count(directions, QChar::direction(letter)) > 0;
}

} // namespace

QString formatNumber(std::optional<double> value, int significantDigits) {
    if (!value || std::isnan(*value))
        return Text::tr("undefined");
    const double size = std::abs(*value);
    if (size >= std::pow(10, significantDigits) - 0.5 && size < 1e15)
        return english().toString(*value, 'f', 0);
    return english().toString(*value, 'g', significantDigits).toLower();
}

QString formatFixed(std::optional<double> value, int decimals) {
    if (!value || !(std::abs(*value) < 1e15))
        return formatNumber(value);
    return english().toString(*value, 'f', decimals);
}

QString formatPercent(std::optional<double> share, int decimals) {
    return share && !std::isnan(*share) ? formatFixed(*share * 100, decimals) + '%' : Text::tr("undefined");
}

QString formatCount(std::size_t count) {
    return english().toString(static_cast<qulonglong>(count));
}

QString formatExact(double value) {
    const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
    return QString::number(value, plain ? 'f' : 'g', QLocale::FloatingPointShortest);
}

QString isolated(const QString& text) {
    constexpr QChar firstStrongIsolate(0x2068);
    constexpr QChar popIsolate(0x2069);
    return std::ranges::any_of(text.toUcs4(), runsRightToLeft) ? firstStrongIsolate + text + popIsolate : text;
}

QString quoted(const QString& text) {
    constexpr qsizetype longest = 80;
    return Text::tr("“%1”").arg(isolated(text.size() > longest ? text.left(longest) + "…" : text));
}

QString quotedList(const QStringList& texts, int maxShown) {
    QStringList shown;
    for (const QString& text : texts.mid(0, maxShown))
        shown << quoted(text);
    const QString list = shown.join(", ");
    return texts.size() > maxShown ? Text::tr("%1 and %2 more").arg(list, formatCount(texts.size() - maxShown)) : list;
}

QString suggestion(const QString& typed, const QStringList& known) {
    const auto distanceTo = [&](const QString& name) { return editDistance(startOf(typed), startOf(name)); };
    const auto isAlike = [&](const QString& name) {
        return 3 * distanceTo(name) <= 2 * std::max(startOf(typed).size(), startOf(name).size()) ||
               name.contains(typed, Qt::CaseInsensitive);
    };
    QStringList alike;
    std::ranges::copy_if(known, std::back_inserter(alike), isAlike);
    const auto nearest = std::ranges::min_element(alike, {}, distanceTo);
    return nearest == alike.end() ? QString() : ' ' + Text::tr("Did you mean %1?").arg(quoted(*nearest));
}

} // namespace cutpoint
