#include "ui/forms/number_box.h"

#include "core/settings/fields.h"
#include "ui/forms/controls.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace cutpoint {

NumberBox::NumberBox(const Field& field)
    : range_{.minimum = field.minimum,
             .maximum = field.maximum,
             .whole = field.type == Field::Type::Integer || field.type == Field::Type::Structure,
             .share = field.type == Field::Type::Number && field.minimum >= 0 && field.maximum <= 1},
      optional_(field.optional), list_(field.type == Field::Type::Structure) {
    identify(this, identityOf(field));
    connect(this, &QLineEdit::editingFinished, this, &NumberBox::commit);
    connect(this, &QLineEdit::textEdited, this, [this] { clearRefusal(*this); });
}

void NumberBox::showValue(const QJsonValue& value) {
    if (value.isArray())
        showText(value.toArray().isEmpty() ? tr("none") : value.toVariant().toStringList().join(", "));
    else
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
    if (list_ && !words.isEmpty() && words != tr("auto"))
        return commitList(words);
    const std::optional<double> number = range_.read(words);
    if (!number && !(optional_ && (words.isEmpty() || words == tr("auto")))) {
        range_.refuse(words, *this);
        return false;
    }
    Q_EMIT typed(number ? QJsonValue(*number) : QJsonValue());
    return true;
}

bool NumberBox::commitList(const QString& words) {
    static const QRegularExpression separators(R"([\s,;\[\]]+)");
    QJsonArray numbers;
    if (words != tr("none") && words != "0") {
        for (const QString& word : words.split(separators, Qt::SkipEmptyParts)) {
            const std::optional<double> number = range_.read(word);
            if (!number) {
                range_.refuse(word, *this);
                return false;
            }
            numbers << *number;
        }
    }
    Q_EMIT typed(numbers);
    return true;
}

} // namespace cutpoint
