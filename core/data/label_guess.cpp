#include "core/data/label_guess.h"

#include "core/base/classes.h"
#include "core/base/text.h"
#include "core/data/column_names.h"
#include "core/data/label_values.h"
#include "core/data/remedies.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace cutpoint {
namespace {

// A column earns points for its name, its place and its values. Two values alone just make it a contender.
constexpr int contenderPoints = 2;
constexpr int clearLead = 3;
constexpr int twoValuesPoints = contenderPoints;
constexpr int manyClassesPoints = -1;
constexpr int measurementsPoints = -4;

enum class Place { Middle, First, Last, LastOfFlags };

struct Contender {
    const Column* column = nullptr;
    int points = 0;
    LabelHint hint = LabelHint::None;
    Place place = Place::Middle;
};

int pointsFor(LabelHint hint) {
    using enum LabelHint;
    static const std::map<LabelHint, int> points{{Background, -5}, {None, 0},  {Grouping, 2},
                                                 {PartOfName, 4},  {Event, 7}, {Outcome, 9}};
    return points.at(hint);
}

/// For a column of two values. Any other gets half.
int pointsFor(Place place) {
    using enum Place;
    static const std::map<Place, int> points{{Middle, 0}, {LastOfFlags, 2}, {First, 3}, {Last, 6}};
    return points.at(place);
}

/// In a file without a header, the custom that the label comes last is all there is to go by.
bool isUnnamed(const Column& column) {
    return wordsOf(column.name) == QStringList{"column"};
}

/// The last of several yes-or-no columns may be just one more of them.
Place placeOfLast(std::span<const Column* const> columns, std::size_t rows) {
    constexpr std::size_t run = 3;
    const auto isFlag = [&](const Column* column) { return hasTwoValues(*column, rows); };
    const bool endsFlags = columns.size() > run && labelHint(columns.back()->name) == LabelHint::None &&
                           !isUnnamed(*columns.back()) && std::ranges::all_of(columns.last(run), isFlag);
    return endsFlags ? Place::LastOfFlags : Place::Last;
}

/// Words or whole numbers, with several rows to each.
bool holdsClasses(const Column& column, std::size_t rows, std::size_t maxClasses) {
    const std::vector<ValueCount> values = labelValues(column, rows, maxClasses + 1);
    const auto isWhole = [](const ValueCount& value) { return std::fmod(value.text.toDouble(), 1) == 0; };
    return values.size() > 2 && values.size() <= maxClasses && rows >= 3 * values.size() &&
           (!column.isNumeric() || std::ranges::all_of(values, isWhole));
}

/// Empty if the column cannot be the label.
std::optional<int> pointsOf(const Column& column, std::size_t rows, LabelHint hint, Place place) {
    if (hasTwoValues(column, rows))
        return pointsFor(hint) + pointsFor(place) + twoValuesPoints;
    if (hint <= LabelHint::None && place != Place::Last)
        return {};
    const int points = pointsFor(hint) + pointsFor(place) / 2;
    if (holdsClasses(column, rows, hint >= LabelHint::Event || !column.isNumeric() ? ClassIds::maxClasses : 10))
        return points + manyClassesPoints;
    // Measurements need a cut, which is asked for next. Their y may be a coordinate.
    if (column.isNumeric() && hint == LabelHint::Outcome && wordsOf(column.name) != QStringList{"y"} &&
        labelValues(column, rows, 2).size() == 2)
        return points + measurementsPoints;
    return {};
}

/// The best first.
std::vector<Contender> rankedContenders(const Table& table) {
    std::vector<const Column*> columns;
    for (const Column& column : table.columns())
        if (!column.ignored && !column.identifier && !column.isComputed() &&
            (column.isNumeric() || column.type == ColumnType::Category))
            columns.push_back(&column);

    std::vector<Contender> ranked;
    const auto weigh = [&](const Column* column, LabelHint hint, Place place) {
        if (const std::optional<int> points = pointsOf(*column, table.rowCount(), hint, place))
            ranked.push_back({column, *points, hint, place});
    };
    std::vector<const Column*> plain;
    for (const Column* column : columns) {
        const LabelHint hint = labelHint(column->name);
        const Place place = column == columns.back()    ? placeOfLast(columns, table.rowCount())
                            : column == columns.front() ? Place::First
                                                        : Place::Middle;
        if (hint == LabelHint::None && place == Place::Middle)
            plain.push_back(column);
        else
            weigh(column, hint, place);
    }
    // A wide table has thousands of these, and they matter only if no other column is out of their reach.
    if (std::ranges::none_of(ranked, [](const Contender& each) { return each.points >= contenderPoints + clearLead; }))
        for (const Column* column : plain)
            weigh(column, LabelHint::None, Place::Middle);
    std::ranges::stable_sort(ranked, std::greater(), &Contender::points);
    return ranked;
}

bool leadsClearly(const std::vector<Contender>& ranked) {
    if (ranked.empty() || ranked[0].points < contenderPoints)
        return false;
    // Tables put the label first as well as last, so place alone cannot decide between the two.
    const auto rivalsFromOtherEnd = [&](const Contender& other) {
        return other.place != Place::Middle && ranked[0].place != Place::Middle && other.hint == ranked[0].hint &&
               other.points >= contenderPoints && !isUnnamed(*other.column);
    };
    if (std::any_of(ranked.begin() + 1, ranked.end(), rivalsFromOtherEnd))
        return false;
    return ranked.size() == 1 || ranked[1].points < contenderPoints || ranked[0].points >= ranked[1].points + clearLead;
}

/// "control", "no", "tested negative".
bool meansAbsence(const QString& value) {
    static const QStringList words{"healthy", "normal", "control", "controls", "ctrl",   "benign",  "negative",
                                   "neg",     "absent", "absence", "alive",    "living", "censored"};
    static const QStringList answers{"no", "none", "false"};
    const QStringList parts = wordsOf(value);
    if (parts.contains("not") || parts.contains("non"))
        return false;
    return answers.contains(spellingKey(value)) ||
           std::ranges::any_of(parts, [](const QString& part) { return words.contains(part); });
}

/// "no disease" negates "disease", and "notckd" negates "ckd".
bool negates(const QString& value, const QString& other) {
    static const QStringList prefixes{"no", "not", "non", "without", "never", "didnot"};
    const QString letters = wordsOf(value).join(QString());
    const QString negated = wordsOf(other).join(QString());
    return !negated.isEmpty() &&
           std::ranges::any_of(prefixes, [&](const QString& prefix) { return letters == prefix + negated; });
}

/// "no event", beside any other value.
bool startsWithNo(const QString& value) {
    static const QStringList words{"no", "not", "non", "without"};
    const QStringList parts = wordsOf(value);
    return parts.size() > 1 && words.contains(parts.front());
}

} // namespace

const Column& guessLabelColumn(const Table& table) {
    if (const Column* own = table.find(table.ownLabel))
        return *own;
    const std::vector<Contender> ranked = rankedContenders(table);
    if (leadsClearly(ranked))
        return *ranked.front().column;

    constexpr qsizetype maxChoices = 4;
    Remedy remedy = remedies::chooseLabel();
    for (const Contender& each : ranked)
        if (remedy.choices.size() < maxChoices)
            remedy.choices << each.column->name;
    if (ranked.empty())
        throw InputError(Text::tr("No column of %1 has exactly two values. Choose the label (label.column), and its "
                                  "positive values or a cut.")
                             .arg(table.name),
                         remedy);
    throw InputError(Text::tr("Which column of %1 is to be predicted? Choose the label (label.column). Candidates: %2.")
                         .arg(table.name, quotedList(remedy.choices)),
                     remedy);
}

bool meansYes(const QString& value, const QString& other) {
    static const QStringList words{"yes", "true", "pos", "positive"};
    static const QStringList pairs{"1 0", "1 -1", "y n", "t f"};
    const QString key = spellingKey(value);
    return words.contains(key) || pairs.contains(key + ' ' + spellingKey(other));
}

bool areYesAndNo(const QString& first, const QString& second) {
    return meansYes(first, second) != meansYes(second, first);
}

QString guessPositive(const Column& column, const ValueCount& first, const ValueCount& second) {
    const QString& a = first.text;
    const QString& b = second.text;
    // Each pair is a reason for the first value and the same reason for the second. The first that differs decides.
    const std::array reasons{std::pair(meansYes(a, b), meansYes(b, a)), std::pair(meansAbsence(b), meansAbsence(a)),
                             std::pair(negates(b, a), negates(a, b)), std::pair(startsWithNo(b), startsWithNo(a)),
                             std::pair(false, column.labelledCodes)};
    for (const auto& [forFirst, forSecond] : reasons)
        if (forFirst != forSecond)
            return forFirst ? a : b;
    return first.count < second.count ? a : b;
}

} // namespace cutpoint
