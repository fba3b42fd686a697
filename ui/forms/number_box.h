#pragma once

#include "core/settings/fields.h"

#include <QLineEdit>

namespace cutpoint {

/// A number as people type it: "0.35", "0,35", "265,000", "1e-3". Empty if it is none.
std::optional<double> typedNumber(QString text);

/// A box for typing the number of one field. A share reads as a percentage, and an empty box means "work it out".
class NumberBox : public QLineEdit {
    Q_OBJECT

public:
    explicit NumberBox(const Field& field);

    /// Leaves alone what the user is typing.
    void showValue(const QJsonValue& value);
    QSize sizeHint() const override;

Q_SIGNALS:
    /// A value that the field accepts.
    void typed(const QJsonValue& value);

protected:
    bool event(QEvent* event) override;

private:
    bool isShare() const;
    QString textOf(double value) const;
    std::optional<QJsonValue> typedValue() const;
    void commit();

    const Field& field_;
    QString shown_;
};

} // namespace cutpoint
