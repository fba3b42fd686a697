#pragma once

#include <QJsonValue>
#include <QStringList>

#include <exception>
#include <optional>
#include <vector>

namespace cutpoint {

/// The setting that mends a problem. With a value the window offers it as one click; without, it shows the field.
struct Remedy {
    QString label;
    QString key;
    QJsonValue value = QJsonValue::Undefined;
    QStringList choices; ///< a button each, which sets its own text, or else its entry in the list `value`
};

/// What kind of warning it is, as the report spells it. The constants are in warning_codes.h.
struct WarningCode {
    /// A note says what was decided for the user. The window lists notes quietly, and gives the others a banner.
    enum Weight { Banner, Note };

    explicit constexpr WarningCode(const char* name, Weight weight = Banner) : name(name), weight(weight) {}
    bool operator==(const WarningCode& other) const { return name == other.name; }

    QLatin1String name;
    Weight weight;
};

/// Something the user should know about a result that still stands.
struct Warning {
    WarningCode code;
    QString message;
    std::optional<Remedy> remedy;
};
using Warnings = std::vector<Warning>;

/// Bad input. The message names the cause and what to do about it.
class InputError : public std::exception {
public:
    explicit InputError(QString message, std::optional<Remedy> remedy = {})
        : message_(std::move(message)), utf8_(message_.toUtf8()), remedy_(std::move(remedy)) {}

    const QString& message() const { return message_; }
    const std::optional<Remedy>& remedy() const { return remedy_; }
    const char* what() const noexcept override { return utf8_.constData(); }

private:
    QString message_;
    QByteArray utf8_;
    std::optional<Remedy> remedy_;
};

/// The exception being handled, in words for the user. Call it inside a `catch` block.
InputError currentProblem();

} // namespace cutpoint
