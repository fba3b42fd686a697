#pragma once

#include "core/families/list.h"
#include "core/model/json.h"
#include "core/pipeline/training.h"
#include "tests/core/pipeline/runs.h"
#include "tests/support/tables.h"

// Rows that any other program can make too, and ways to fit them and to damage what was fitted.

namespace cutpoint::test {

/// Two columns, with two or three classes whose borders are noisy parabolas.
inline LabelledRows wavyRows(std::size_t count, int classCount, double offset = 0) {
    std::vector<double> as;
    std::vector<double> bs;
    std::vector<std::uint8_t> ids;
    for (std::size_t row = 0; row < count; ++row) {
        const auto i = static_cast<double>(row);
        const double a = 2 * std::sin(1.7 * i);
        const double b = 3 * std::cos(0.37 * i * i) + 1;
        const double height = a * a + b + std::sin(5.1 * i);
        as.push_back(a + offset);
        bs.push_back(b + offset);
        ids.push_back(classCount == 2 ? height > 3 : (height > 2) + (height > 4));
    }
    const TablePtr table = tableOf(count, {numberColumn("a", as), numberColumn("b", bs)});
    return {table, table->allRows(), {ids, classCount}};
}

inline LabelledRows rowsWith(const std::vector<Column>& columns, const ClassIds& classes) {
    const TablePtr table = tableOf(classes.size(), columns);
    return {table, table->allRows(), classes};
}

inline Fit fitWith(const LabelledRows& rows, const Settings& settings, const Job& job = {}) {
    return fit(rows, rows.table->names(), inForce(with({}, settings).recipe), job);
}

inline ScoreMatrix scoresOn(const Fit& fitted, const LabelledRows& rows) {
    return score(fitted, *rows.table, rows.rows, Job());
}

/// The message with which a fit is refused, or nothing.
inline QString refusalOf(const LabelledRows& rows, const Settings& settings) {
    try {
        fitWith(rows, settings);
    } catch (const InputError& error) {
        return error.message();
    }
    return {};
}

inline Fit reloaded(Fit fitted) {
    fitted.model = fitted.family->load(fitted.model->save(), fitted.encoder);
    return fitted;
}

/// The part that the loader finds wrong once a member of the saved model is replaced, or nothing.
inline QString damageWith(const Fit& fitted, const QString& member, const QJsonValue& value) {
    const QJsonObject saved = fitted.model->save();
    QJsonObject inner = saved.begin()->toObject();
    inner[member] = value;
    try {
        fitted.family->load({{saved.begin().key(), inner}}, fitted.encoder);
    } catch (const Damage& damage) {
        return damage.part;
    }
    return {};
}

} // namespace cutpoint::test
