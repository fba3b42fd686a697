#pragma once

#include "ui/style/number_entry.h"

#include <QJsonValue>
#include <QLineEdit>

namespace cutpoint {

struct Field;

/// A box for typing the number of one field. A share reads as a percentage, and an empty box means "work it out". A
/// Structure field is a list of whole numbers.
class NumberBox : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberBox(const Field& field);

    /// In place of the field's own range.
    void setRange(const NumberRange& range) { range_ = range; }
    /// These leave alone what the user is typing.
    void showValue(const QJsonValue& value);
    void showText(const QString& text);
    QSize sizeHint() const override;

Q_SIGNALS:
    /// A value that the field accepts.
    void typed(const QJsonValue& value);

protected:
    bool event(QEvent* event) override;

private:
    /// Returns false if it refuses the text.
    bool commit();
    bool commitList(const QString& words);

    NumberRange range_;
    bool optional_;
    bool list_;
    QString shown_;
};

} // namespace cutpoint
