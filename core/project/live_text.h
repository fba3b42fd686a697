#pragma once

#include "core/figures/view.h"

// A live number is named as "recall", "train.recall" or "pin1.recall". The key of a setting is one too.

namespace cutpoint {

/// One that stands for a number, and not for words.
struct LiveNumber {
    enum class Kind { Share, Count, Other };

    QString name;
    QString label;
    Kind kind = Kind::Other;
};

/// Without their prefixes, and without the settings.
std::vector<LiveNumber> liveNumbers();
/// Throws an InputError for a name that stands for no number.
LiveNumber liveNumber(const QString& name);
/// Empty while there is no result, and where it is undefined.
std::optional<double> liveValue(const QString& name, const View& view, const Threshold& threshold);

/// `text` with each name in braces replaced by that number of the live result, or by "…" while there is none.
/// {{ stands for a brace.
QString liveText(const QString& text, const View& view, const Threshold& threshold);

/// Throws an InputError for a name that stands for nothing.
void checkLiveText(const QString& text);
bool hasLiveNumbers(const QString& text);
/// The text with a second brace before each name that stands for nothing, which then reads as it was typed.
QString withUnknownNamesEscaped(const QString& text);

} // namespace cutpoint
