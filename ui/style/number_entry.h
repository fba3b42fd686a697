#pragma once

#include <QSpinBox>

#include <functional>
#include <limits>
#include <optional>

// Every box that takes a number reads it with these, and refuses a wrong one in the same words.

namespace cutpoint {

/// A number as people type it: "0.35", "0,35", "265,000", "1e-3". Empty if it is none.
std::optional<double> typedNumber(QString text);

/// The numbers that a box takes.
struct NumberRange {
    double minimum = std::numeric_limits<double>::lowest();
    double maximum = std::numeric_limits<double>::max();
    bool whole = false;
    bool share = false; ///< shown as a percentage; both 20 and 0.2 mean a fifth

    /// Empty unless the text is one of these numbers.
    std::optional<double> read(QString text) const;
    QString textOf(double value) const;
    /// Shows a note beside the box for a few seconds, which says what to type instead.
    void refuse(const QString& text, const QWidget& box) const;
};

/// Takes away the note of `NumberRange::refuse`, if the box's window shows one.
void clearRefusal(const QWidget& box);

/// Lets anything be typed, then takes it whole or refuses it. Qt's own boxes drop keys in silence, so that 12 gives 1.
template <class SpinBox>
class CheckedSpinBox : public SpinBox {
public:
    using Value = decltype(std::declval<SpinBox>().value());

    CheckedSpinBox();

protected:
    QValidator::State validate(QString& text, int& position) const override;
    Value valueFromText(const QString& text) const override;
    void fixup(QString& text) const override;
    bool event(QEvent* event) override;

private:
    NumberRange range() const;
    QString withoutSuffix(QString text) const;
    std::optional<double> read(const QString& text) const;
};

using IntegerSpinBox = CheckedSpinBox<QSpinBox>;
using DecimalSpinBox = CheckedSpinBox<QDoubleSpinBox>;

/// For a box in which something has been typed: Enter commits it, even as part of a shortcut, and Esc restores the
/// box. Returns whether the event is used up, as Enter is if `commit` refuses, so that no dialog closes over the note.
bool finishTyping(QEvent& event, const std::function<bool()>& commit, const std::function<void()>& restore);

} // namespace cutpoint
