#pragma once

#include <QString>

namespace cutpoint {

/// What a model reads from a table, and in what form.
struct InputKind {
    enum class Source { Nothing, Column, Features };

    Source source = Source::Features;
    QString column; ///< with `Column`: the one column of numbers, which is read as it is

    // These say how features are encoded.
    bool scaled = true;       ///< false if only the order of a column's values matters
    bool everyLevel = false;  ///< a category's reference level has a term too
    bool fullRank = false;    ///< a term that is a combination of others is set aside
    bool marksMissing = true; ///< a number that is often missing may get a 0/1 term

    bool usesFeatures() const { return source == Source::Features; }
    bool operator==(const InputKind&) const = default;
};

} // namespace cutpoint
