#include "ui/forms/number_box.h"

#include "core/settings/fields.h"
#include "ui/forms/controls.h"

namespace cutpoint {

NumberBox::NumberBox(const Field& field)
    : range_{.minimum = field.minimum,
             .maximum = field.maximum,
             .whole = field.type == Field::Type::Integer,
             .share = field.type == Field::Type::Number && field.minimum >= 0 && field.maximum <= 1},
      optional_(field.optional) {
    identify(this, identityOf(field));
    connect(this, &QLineEdit::editingFinished, this, &NumberBox::commit);
    connect(this, &QLineEdit::textEdited, this, [this] { clearRefusal(*this); });
}

void NumberBox::showValue(const QJsonValue& value) {
    showText(value.isDouble() ? range_.textOf(value.toDouble()) : QString());
}

void NumberBox::showText(const QString& text) {
    shown_ = text;
    if (!isModified() && this->text() != shown_) {
        setText(shown_);
        setCursorPosition(0);
    }
}

QSize NumberBox::sizeHint() const {
    return {fontMetrics().horizontalAdvance("000000000"), QLineEdit::sizeHint().height()};
}

bool NumberBox::event(QEvent* event) {
    return (isModified() && finishTyping(
                                *event, [this] { return commit(); }, [this] { setText(shown_); })) ||
           QLineEdit::event(event);
}

bool NumberBox::commit() {
    if (!isModified())
        return true;
    const QString words = text().trimmed();
    setText(shown_);
    const std::optional<double> number = range_.read(words);
    if (!number && !(optional_ && (words.isEmpty() || words == tr("auto")))) {
        range_.refuse(words, *this);
        return false;
    }
    Q_EMIT typed(number ? QJsonValue(*number) : QJsonValue());
    return true;
}

} // namespace cutpoint
