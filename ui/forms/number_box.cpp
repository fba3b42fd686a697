#include "ui/forms/number_box.h"

#include "ui/forms/controls.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QToolTip>

#include <cmath>

namespace cutpoint {

std::optional<double> typedNumber(QString text) {
    static const QRegularExpression grouped(R"(^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
    text = text.simplified().remove(' ').replace(u'−', u'-');
    const bool localComma = QLocale().decimalPoint() == "," && text.count(',') == 1 && !text.contains('.');
    text.replace(",", !localComma && grouped.match(text).hasMatch() ? "" : ".");
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

NumberBox::NumberBox(const Field& field) : field_(field) {
    identify(this, identityOf(field));
    connect(this, &QLineEdit::editingFinished, this, &NumberBox::commit);
}

void NumberBox::showValue(const QJsonValue& value) {
    shown_ = value.isDouble() ? textOf(value.toDouble()) : QString();
    if (!isModified() && text() != shown_) {
        setText(shown_);
        setCursorPosition(0);
    }
}

QSize NumberBox::sizeHint() const {
    return {fontMetrics().horizontalAdvance("000000000"), QLineEdit::sizeHint().height()};
}

bool NumberBox::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    const int key = isKey && isModified() ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) {
        if (event->type() == QEvent::KeyPress)
            setText(shown_);
        event->accept();
        return true;
    }
    // The shortcut that trains must find the number that has just been typed.
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        commit();
    return QLineEdit::event(event);
}

bool NumberBox::isShare() const {
    return field_.type == Field::Type::Number && field_.minimum >= 0 && field_.maximum <= 1;
}

QString NumberBox::textOf(double value) const {
    return isShare() ? QString::number(100 * value, 'g', 10) + '%' : QString::number(value, 'g', 10);
}

std::optional<QJsonValue> NumberBox::typedValue() const {
    QString words = text().trimmed();
    if (words.isEmpty() || words == tr("auto"))
        return field_.optional ? std::optional(QJsonValue()) : std::nullopt;
    const bool hasSign = words.endsWith('%');
    std::optional<double> number = typedNumber(words.chopped(hasSign ? 1 : 0));
    // Both 20 and 0.2 mean a fifth.
    if (number && (hasSign || (isShare() && *number >= 1)))
        number = QString::number(*number / 100, 'g', 15).toDouble();
    if (!number || *number < field_.minimum || *number > field_.maximum ||
        (field_.type == Field::Type::Integer && *number != std::floor(*number)))
        return std::nullopt;
    return *number;
}

void NumberBox::commit() {
    if (!isModified())
        return;
    const std::optional<QJsonValue> value = typedValue();
    setText(shown_);
    if (value) {
        Q_EMIT typed(*value);
        return;
    }
    const QString range = field_.type == Field::Type::Integer ? tr("Type a whole number from %1 to %2.")
                                                              : tr("Type a number from %1 to %2.");
    QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                       field_.maximum > 1e300 ? tr("Type a number.")
                                              : range.arg(textOf(field_.minimum), textOf(field_.maximum)),
                       this);
}

} // namespace cutpoint
