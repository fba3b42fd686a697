#pragma once

#include <QCoreApplication>
#include <QStringList>

#include <optional>

namespace cutpoint {

/// The translation context of all text outside a QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Text)
};

/// For reading: "0.3125", "265,000", "1.2e-07". An empty value reads "undefined".
QString formatNumber(std::optional<double> value, int significantDigits = 4);
QString formatFixed(std::optional<double> value, int decimals);
QString formatPercent(std::optional<double> share, int decimals = 1);
QString formatCount(std::size_t count);
/// The shortest text that reads back as the same number.
QString formatExact(double value);

/// A user's text, for setting inside a sentence or formula. Right-to-left text gets Unicode isolate marks, so that it
/// cannot reorder the numbers and signs around it; other text is unchanged. For display only, never for keys or data.
QString isolated(const QString& text);

/// "“a”, “b” and 3 more", for messages. The texts are isolated.
QString quoted(const QString& text);
QString quotedList(const QStringList& texts, int maxShown = 6);

/// " Did you mean “x”?" for the known name that is nearest in spelling, or nothing if none is alike.
QString suggestion(const QString& typed, const QStringList& known);

} // namespace cutpoint
