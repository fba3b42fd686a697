#pragma once

#include <QStringList>

// What the name of a column suggests about its use.

namespace cutpoint {

/// The words of a name in lower case: "PassengerId" gives "passenger" and "id". Digits are dropped.
QStringList wordsOf(const QString& name);

/// From the least to the most likely to be the label.
enum class LabelHint {
    Background, ///< sex, race
    None,       ///< says nothing
    Grouping,   ///< type, status
    PartOfName, ///< heart_disease
    Event,      ///< survived, churn
    Outcome,    ///< target, class
};
LabelHint labelHint(const QString& name);

enum class IdentifierHint {
    None,
    Number,  ///< order_number, code
    Id,      ///< store_id
    Subject, ///< patient, customer_id, or id alone: one of them may have several rows
    Person,  ///< surname
};
IdentifierHint identifierHint(const QString& name);

} // namespace cutpoint
