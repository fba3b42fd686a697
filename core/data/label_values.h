#pragma once

#include "core/data/column_summary.h"
#include "core/data/spelling.h"

#include <QSet>

// The values of a column that may be the label.

namespace cutpoint {

/// `spellingKey` for the values of one column. Codes such as 1.1 and 1.10 stay apart where a category has both.
class ClassKey {
public:
    explicit ClassKey(const Column& column);
    QString operator()(const QString& value) const;

private:
    QSet<QString> ambiguous_;
};

/// The first `maxValues` distinct values in rising order, spellings merged. A category's unused levels count 0.
std::vector<ValueCount> labelValues(const Column& column, std::size_t rows, std::size_t maxValues = 1000);
/// The values that occur; or both levels of a category that declares two. Beside yes and no, NA is not a value.
std::vector<ValueCount> classValues(const Column& column, std::size_t rows, std::size_t maxValues = 1000);
bool hasTwoValues(const Column& column, std::size_t rows);

QStringList textsOf(const std::vector<ValueCount>& values);

/// The cells, as `Column::value` gives them, that are spelt like one of the values. They rise.
std::vector<double> cellsSpeltLike(const Column& column, const QStringList& values);

} // namespace cutpoint
