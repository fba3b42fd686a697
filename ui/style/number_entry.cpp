#include "ui/style/number_entry.h"

#include "core/base/text.h"
#include "ui/style/theme.h"
#include "ui/style/widgets.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTimer>

#include <cmath>

namespace cutpoint {
namespace {

constexpr const char* refusalName = "numberRefusal";

/// Lies over the window beside a box. A tooltip would vanish as soon as the focus moved on.
class RefusalNote : public Card {
public:
    RefusalNote(const QString& message, const QWidget& box) : Card(box.window()) {
        setObjectName(refusalName);
        setAttribute(Qt::WA_TransparentForMouseEvents);
        (new QHBoxLayout(this))->addWidget(wrappedLabel(message));
        const QSize room = parentWidget()->size();
        const int width = std::min(room.width(), 24 * screenTheme().textSize);
        resize(width, heightForWidth(width));
        const QRect beside(box.mapTo(parentWidget(), QPoint()), box.size());
        move(std::min(beside.left(), room.width() - width),
             beside.bottom() + height() < room.height() ? beside.bottom() + 2 : beside.top() - height() - 2);
        show();
        QTimer::singleShot(6000, this, &QObject::deleteLater);
    }

protected:
    QColor edge() const override { return screenTheme().colour(Ink::FalseNegative); }
};

} // namespace

std::optional<double> typedNumber(QString text) {
    static const QRegularExpression groupingSpace(R"((?<=\d) (?=\d{3}(?!\d)))");
    static const QRegularExpression grouped(R"(^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
    text = text.simplified().remove(groupingSpace).replace(u'−', u'-');
    const bool localComma = QLocale().decimalPoint() == "," && text.count(',') == 1 && !text.contains('.');
    text.replace(",", !localComma && grouped.match(text).hasMatch() ? "" : ".");
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> NumberRange::read(QString text) const {
    text = text.trimmed();
    const bool percent = !whole && text.endsWith('%');
    std::optional<double> number = typedNumber(text.chopped(percent ? 1 : 0));
    if (number && (percent || (share && *number >= 1)))
        number = QString::number(*number / 100, 'g', 15).toDouble();
    if (!number || *number < minimum || *number > maximum || (whole && *number != std::floor(*number)))
        return std::nullopt;
    return number;
}

QString NumberRange::textOf(double value) const {
    return share ? QString::number(100 * value, 'g', 10) + '%' : QString::number(value, 'g', 10);
}

void NumberRange::refuse(const QString& text, const QWidget& box) const {
    constexpr double unbounded = 1e300;
    QString advice = whole ? Text::tr("Type a whole number from %1 to %2.") : Text::tr("Type a number from %1 to %2.");
    if (maximum < unbounded)
        advice = advice.arg(textOf(minimum), textOf(maximum));
    else if (minimum > -unbounded)
        advice = Text::tr("Type a number of at least %1.").arg(textOf(minimum));
    else
        advice = Text::tr("Type a number.");
    clearRefusal(box);
    new RefusalNote(
        text.trimmed().isEmpty() ? advice : Text::tr("%1 was not used. %2").arg(quoted(text.trimmed()), advice), box);
}

void clearRefusal(const QWidget& box) {
    delete box.window()->findChild<QWidget*>(refusalName, Qt::FindDirectChildrenOnly);
}

bool finishTyping(QEvent& event, const std::function<bool()>& commit, const std::function<void()>& restore) {
    if (event.type() != QEvent::ShortcutOverride && event.type() != QEvent::KeyPress)
        return false;
    const auto& press = static_cast<QKeyEvent&>(event);
    if (press.key() == Qt::Key_Return || press.key() == Qt::Key_Enter) {
        // A shortcut such as Ctrl+Enter never arrives as a key press.
        const bool due = event.type() == QEvent::KeyPress || press.modifiers().testFlag(Qt::ControlModifier);
        if (!due || commit())
            return false;
        event.accept();
        return true;
    }
    if (press.key() != Qt::Key_Escape)
        return false;
    if (event.type() == QEvent::KeyPress)
        restore();
    event.accept();
    return true;
}

template <class SpinBox>
CheckedSpinBox<SpinBox>::CheckedSpinBox() {
    this->setKeyboardTracking(false);
    this->setLocale(QLocale::c());
    QLineEdit* line = this->lineEdit();
    QObject::connect(line, &QLineEdit::textEdited, this, [this] { clearRefusal(*this); });
    QObject::connect(this, &SpinBox::editingFinished, this, [line] { line->setModified(false); });
}

template <class SpinBox>
QValidator::State CheckedSpinBox<SpinBox>::validate(QString& text, int&) const {
    return read(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

template <class SpinBox>
auto CheckedSpinBox<SpinBox>::valueFromText(const QString& text) const -> Value {
    return static_cast<Value>(read(text).value_or(this->value()));
}

/// Qt calls this when typing ends on text that is not acceptable, and then goes back to the last value.
template <class SpinBox>
void CheckedSpinBox<SpinBox>::fixup(QString& text) const {
    if (this->lineEdit()->isModified())
        range().refuse(withoutSuffix(text), *this);
}

template <class SpinBox>
bool CheckedSpinBox<SpinBox>::event(QEvent* event) {
    const auto commit = [this] {
        const bool valid = read(this->text()).has_value();
        this->interpretText();
        return valid;
    };
    const auto restore = [this] {
        this->setValue(this->value());
        this->lineEdit()->setModified(false);
    };
    return (this->lineEdit()->isModified() && finishTyping(*event, commit, restore)) || SpinBox::event(event);
}

template <class SpinBox>
NumberRange CheckedSpinBox<SpinBox>::range() const {
    // The special text, such as "Automatic", stands for the minimum.
    const Value least = this->minimum() + (this->specialValueText().isEmpty() ? 0 : this->singleStep());
    return {1.0 * least, 1.0 * this->maximum(), std::is_integral_v<Value>};
}

template <class SpinBox>
QString CheckedSpinBox<SpinBox>::withoutSuffix(QString text) const {
    return text.remove(this->suffix().trimmed());
}

template <class SpinBox>
std::optional<double> CheckedSpinBox<SpinBox>::read(const QString& text) const {
    const QString special = this->specialValueText();
    if (!special.isEmpty() && (text == special || withoutSuffix(text).trimmed().isEmpty()))
        return this->minimum();
    return range().read(withoutSuffix(text));
}

template class CheckedSpinBox<QSpinBox>;
template class CheckedSpinBox<QDoubleSpinBox>;

} // namespace cutpoint
