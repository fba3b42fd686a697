#pragma once

#include "core/figures/view.h"

namespace cutpoint {

/// `text` with each {name}, {train.name} or {pin1.name} replaced by that figure of the live result, or by "…" while
/// there is none. {{ stands for a brace.
QString liveText(const QString& text, const View& view, const Threshold& threshold);

/// Throws an InputError for a name that stands for nothing.
void checkLiveText(const QString& text);

} // namespace cutpoint
