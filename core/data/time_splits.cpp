#include "core/data/time_splits.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/data/times.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <iterator>

namespace cutpoint {
namespace {

Remedy chooseTime() {
    return {Text::tr("Choose the time"), keys::validationTime};
}

class Chronology {
public:
    explicit Chronology(const LabelledRows& rows) : rows_(rows), order_(indexRange(rows.rows.size())) {
        std::ranges::sort(order_, {}, [this](Row position) { return timeOf(position); });
    }

    /// Cuts before each of these places in time order, and tests each part on a model of all before it.
    Splits cutAt(const std::vector<std::size_t>& places) const {
        Splits splits;
        for (std::size_t index = 0; index < places.size(); ++index) {
            const std::size_t start = nearestChange(places[index]);
            const std::size_t end = index + 1 < places.size() ? nearestChange(places[index + 1]) : order_.size();
            Split split{positions(0, start), positions(start, end)};
            if (rows_.times->newGroupsOnly)
                dropKnownGroups(split);
            if (!split.train.empty() && !split.test.empty())
                splits.push_back(std::move(split));
        }
        return splits;
    }

    Splits folds(int count) const {
        const std::size_t size = order_.size() / (count + 1);
        std::vector<std::size_t> places;
        for (int left = count; left > 0 && size > 0; --left)
            places.push_back(order_.size() - left * size);
        return cutAt(places);
    }

private:
    double timeOf(Row position) const { return rows_.times->of[rows_.rows[position]]; }

    /// It leaves rows on both sides if it can.
    std::size_t nearestChange(std::size_t place) const {
        place = std::min(place, order_.size() - 1);
        const auto same = std::ranges::equal_range(order_, timeOf(order_[place]), {},
                                                   [this](Row position) { return timeOf(position); });
        const std::size_t before = same.begin() - order_.begin();
        const std::size_t after = same.end() - order_.begin();
        return before > 0 && (after == order_.size() || place - before <= after - place) ? before : after;
    }

    Rows positions(std::size_t start, std::size_t end) const {
        Rows part(order_.begin() + start, order_.begin() + end);
        std::ranges::sort(part);
        return part;
    }

    void dropKnownGroups(Split& split) const {
        const Rows& groupOf = rows_.groups->of;
        std::vector<bool> known(groupOf.size());
        for (const Row position : split.train)
            known[groupOf[rows_.rows[position]]] = true;
        std::erase_if(split.test, [&](Row position) { return known[groupOf[rows_.rows[position]]]; });
    }

    const LabelledRows& rows_;
    Rows order_; ///< positions, the earliest first
};

void requireLaterRows(const Splits& splits, const LabelledRows& rows) {
    if (!splits.empty())
        return;
    const auto hasFirstTime = [&](Row row) { return rows.times->of[row] == rows.times->of[rows.rows.front()]; };
    if (!rows.times->newGroupsOnly || std::ranges::all_of(rows.rows, hasFirstTime))
        throw InputError(Text::tr("Every row has the same %1, so none is later than another. Choose another column "
                                  "(validation.time).")
                             .arg(quoted(rows.times->column)),
                         chooseTime());
    throw InputError(
        Text::tr("No %1 appears only among the later rows, so there is none to test on. Split by time or by "
                 "group alone (validation.group).")
            .arg(quoted(rows.groups->column)),
        Remedy{Text::tr("Split by time alone"), keys::validationGroup, noGroup});
}

/// For a first split that has one class to learn from; else empty.
QString oneClassCause(const Splits& splits, const LabelledRows& rows) {
    const LabelledRows first = rows.at(splits.front().train);
    return maxFolds(first) > 0 ? QString()
                               : Text::tr("The %1 rows up to %2 of %3 hold one class only, so nothing can be learned "
                                          "from them.")
                                         .arg(formatCount(first.rows.size()), quoted(timeSpan(first).second),
                                              quoted(rows.times->column)) +
                                     ' ';
}

} // namespace

std::shared_ptr<const Timeline> findTimes(const Table& table, const QString& label, const Recipe& recipe) {
    const ValidationSettings& settings = recipe.validation;
    if (settings.time.isEmpty())
        return nullptr;
    const Column& column = table.column(
        settings.time, Text::tr("%1 has no column %2 to order the rows by (validation.time)."), chooseTime());
    if (column.name == label)
        throw InputError(Text::tr("The label %1 cannot also be the time. Choose another column (validation.time).")
                             .arg(quoted(label)),
                         chooseTime());
    try {
        return std::make_shared<Timeline>(Timeline{column.name, orderedCells(table, column, recipe.data).values,
                                                   !settings.group.isEmpty() && settings.group != noGroup});
    } catch (const InputError& error) {
        throw InputError(error.message(), error.remedy().value_or(chooseTime()));
    }
}

Split laterHoldout(const LabelledRows& rows, std::size_t training) {
    const Splits splits = Chronology(rows).cutAt({training});
    requireLaterRows(splits, rows);
    if (const QString cause = oneClassCause(splits, rows); !cause.isEmpty())
        throw InputError(cause + Text::tr("Hold out fewer rows, or choose another time (validation.time)."),
                         chooseTime());
    return splits.front();
}

Splits laterFolds(const LabelledRows& rows, int count) {
    const Remedy fewer{Text::tr("Choose the folds"), keys::validationFolds};
    if (std::cmp_less_equal(rows.rows.size(), count))
        throw InputError(Text::tr("%1 folds by time need more than %1 rows, and there are %2. Use fewer folds "
                                  "(validation.folds).")
                             .arg(formatCount(count), formatCount(rows.rows.size())),
                         fewer);
    Splits splits = Chronology(rows).folds(count);
    requireLaterRows(splits, rows);
    if (const QString cause = oneClassCause(splits, rows); !cause.isEmpty())
        throw InputError(cause + Text::tr("Use fewer folds (validation.folds)."), fewer);
    return splits;
}

Splits laterInnerFolds(const LabelledRows& rows) {
    Splits splits = Chronology(rows).folds(5);
    std::erase_if(splits, [&](const Split& split) { return maxFolds(rows.at(split.train)) < 2; });
    Rows tested;
    for (const Split& split : splits)
        std::ranges::copy(split.test, std::back_inserter(tested));
    return !tested.empty() && maxFolds(rows.at(tested)) > 0 ? splits : Splits();
}

std::pair<QString, QString> timeSpan(const LabelledRows& rows) {
    const auto [first, last] = std::ranges::minmax(rows.rows, {}, [&](Row row) { return rows.times->of[row]; });
    const Column& column = rows.table->column(rows.times->column);
    return {column.text(first), column.text(last)};
}

} // namespace cutpoint
