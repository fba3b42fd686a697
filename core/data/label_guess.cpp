#include "core/data/label_guess.h"

#include "core/base/text.h"
#include "core/data/column_names.h"
#include "core/data/label.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

// A column earns points for its name, its place and its values. Two values alone just make it a contender.
constexpr int contenderPoints = 2;
constexpr int clearLead = 3;

enum class Place { Middle, First, Last };

struct Contender {
    const Column* column = nullptr;
    int points = 0;
};

int pointsFor(LabelHint hint) {
    constexpr std::array points{-5, 0, 2, 4, 7, 9};
    return points.at(static_cast<std::size_t>(hint));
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
        return pointsFor(hint) + contenderPoints + (place == Place::Last ? 6 : place == Place::First ? 3 : 0);
    if (hint <= LabelHint::None && place != Place::Last)
        return {};
    const int points = pointsFor(hint) + (place == Place::Last ? 3 : place == Place::First ? 1 : 0);
    if (holdsClasses(column, rows, hint >= LabelHint::Event || !column.isNumeric() ? ClassIds::maxClasses : 10))
        return points - 1;
    // Measurements need a cut, which is asked for next. Their y may be a coordinate.
    if (column.isNumeric() && hint == LabelHint::Outcome && wordsOf(column.name) != QStringList{"y"} &&
        labelValues(column, rows, 2).size() == 2)
        return points - 4;
    return {};
}

/// The best first.
std::vector<Contender> rankedContenders(const Table& table) {
    std::vector<const Column*> columns;
    for (const Column& column : table.columns())
        if (!column.ignored && !column.identifier && (column.isNumeric() || column.type == ColumnType::Category))
            columns.push_back(&column);

    std::vector<Contender> ranked;
    const auto weigh = [&](const Column* column, LabelHint hint, Place place) {
        if (const std::optional<int> points = pointsOf(*column, table.rowCount(), hint, place))
            ranked.push_back({column, *points});
    };
    std::vector<const Column*> plain;
    for (const Column* column : columns) {
        const LabelHint hint = labelHint(column->name);
        const Place place = column == columns.back()    ? Place::Last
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
    return ranked.size() == 1 || ranked[1].points < contenderPoints || ranked[0].points >= ranked[1].points + clearLead;
}

/// "control", "no", "tested negative".
bool meansAbsence(const QString& value) {
    static const QStringList words{"healthy", "normal",   "control", "controls", "ctrl",
                                   "benign",  "negative", "neg",     "absent",   "absence"};
    static const QStringList answers{"no", "none", "false"};
    const QStringList parts = wordsOf(value);
    if (parts.contains("not") || parts.contains("non"))
        return false;
    return answers.contains(spellingKey(value)) ||
           std::ranges::any_of(parts, [](const QString& part) { return words.contains(part); });
}

/// "no disease" negates "disease", and "notckd" negates "ckd".
bool negates(const QString& value, const QString& other) {
    static const QStringList prefixes{"no", "not", "non", "un", "without", "never", "didnot"};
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
    if (const Column* own = table.ownLabel.isEmpty() ? nullptr : table.find(table.ownLabel))
        return *own;
    const std::vector<Contender> ranked = rankedContenders(table);
    if (leadsClearly(ranked))
        return *ranked.front().column;

    constexpr qsizetype maxChoices = 4;
    Remedy remedy{Text::tr("Choose the label"), keys::labelColumn};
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
