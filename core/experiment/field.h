#pragma once

#include "core/experiment/experiment.h"

#include <QJsonValue>

#include <functional>

namespace cutpoint {

struct Choice {
    QString name; ///< as written in a file
    QString label;
};

/// One setting. The table of these drives files, `--set`, forms, tooltips and the comparison of runs.
struct Field {
    enum class Type { Flag, Integer, Number, LogNumber, Choice, Text, NumericColumn, Path, Structure };

    QString key; ///< "model.l2"
    QString label;
    QString help;
    Type type = Type::Text;
    double minimum = 0;
    double maximum = 0;
    double usualMinimum = 0; ///< with `usualMaximum`, the span of a log slider; typing may go beyond it
    double usualMaximum = 0;
    bool optional = false; ///< null is allowed, and means "work it out"
    std::vector<Choice> choices;

    std::function<QJsonValue(const Experiment&)> get;
    /// Throws an InputError for a value of the wrong type or out of range.
    std::function<void(Experiment&, const QJsonValue&)> set;
    /// Whether the setting has any effect, given the others.
    std::function<bool(const Experiment&)> applies;

    /// May be null. The value that stands in for one that is left out, or null where it is worked out.
    std::function<QJsonValue(const Experiment&)> fallback;

    /// The value as given, or else its fallback.
    QJsonValue value(const Experiment& experiment) const;
    /// The value for reading: a choice's label, "auto" for null.
    QString describe(const Experiment& experiment) const;
};

} // namespace cutpoint
