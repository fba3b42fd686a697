#pragma once

#include <QComboBox>

namespace cutpoint {

/// One guess about a file, and the means to override it. The first item leaves it to the reader, and says what the
/// reader found; its value is the empty string.
class OverrideBox : public QComboBox {
    Q_OBJECT

public:
    struct Choice {
        QString value;
        QString name;
    };
    using Choices = QList<Choice>;

    OverrideBox(const Choices& choices, const QString& value);

    QString value() const { return currentData().toString(); }
    /// Adds those that are new.
    void addChoices(const Choices& choices);
    void showGuess(const QString& value);

    static Choices encodings();
    static Choices separators();
    static Choices decimalMarks();
    static Choices headers();

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    int indexOf(const QString& value) const;
};

} // namespace cutpoint
