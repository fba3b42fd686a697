#include "core/figures/pins.h"

#include "core/base/text.h"
#include "core/figures/parts.h"

namespace cutpoint {

QString ShownPins::currentName() const {
    return pins.empty() ? QString() : Text::tr("Current");
}

ShownPins comparablePins(const View& view, const std::function<bool(const Run&)>& drawable) {
    ShownPins shown;
    QStringList others;
    QStringList unfit;
    for (std::size_t index = 0; index < view.pins.size(); ++index) {
        const auto& [name, run, pinnedAt] = view.pins[index];
        if (!comparable(*run, *view.run, view.subset))
            others << name;
        else if (!drawable || drawable(*run))
            shown.pins.push_back({name, seriesInk(index), run, run->rows(view.subset)});
        else
            unfit << name;
    }
    if (!others.isEmpty())
        shown.note = Text::tr("Not shown (other rows or labels): %1").arg(quotedList(others, 1));
    if (!unfit.isEmpty())
        shown.note = joined({shown.note, Text::tr("Not shown (needs other axes): %1").arg(quotedList(unfit, 1))});
    return shown;
}

double thresholdFor(const Run& pinned, ScoreScale current, const Cursor& cursor) {
    const bool alike = showsProbability(pinned.scale()) == showsProbability(current);
    return alike ? cursor.threshold : defaultThreshold(pinned.scale());
}

} // namespace cutpoint
