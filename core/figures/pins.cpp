#include "core/figures/pins.h"

#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/run_names.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/decide.h"

#include <mutex>

namespace cutpoint {
namespace {

/// Models' probabilities share a scale, and so do the margins of one family. Two columns of scores never do.
bool haveSameScale(const Fit& first, const Fit& second) {
    const auto ownColumn = [](const Fit& fit) {
        return fit.calibrations.empty() ? fit.family->input(fit.recipe).column : QString();
    };
    return ownColumn(first) == ownColumn(second) && showsProbability(first.scale) == showsProbability(second.scale) &&
           (showsProbability(first.scale) || first.family == second.family);
}

/// Painting rows or drawing them again leaves this true, even where it moves a cut or adds a class.
bool predictSameThing(const Run& first, const Run& second) {
    const DataSource& one = first.recipe.data;
    const DataSource& other = second.recipe.data;
    const Label& label = first.data->label;
    return one.example == other.example && one.file == other.file && label.column == second.data->label.column &&
           (first.recipe.label == second.recipe.label || label.classNames() == second.data->label.classNames());
}

ShownPins pinsThat(const View& view, const std::function<bool(const Run&)>& belong,
                   const std::function<bool(const Run&)>& drawable) {
    ShownPins shown{.runName = nameOfRun(view)};
    QStringList others;
    QStringList unfit;
    for (std::size_t index = 0; index < view.pins.size(); ++index) {
        const Pin& pin = view.pins[index];
        if (!belong(*pin.run))
            others << pin.name;
        else if (!drawable || drawable(*pin.run))
            shown.pins.push_back(
                {pin.name, seriesInk(index), pin.run, pin.run->rows(view.subset), thresholdOf(pin, *view.run)});
        else
            unfit << pin.name;
    }
    if (!others.isEmpty())
        shown.note = Text::tr("Not shown (other rows or labels): %1").arg(quotedList(others, 1));
    if (!unfit.isEmpty())
        shown.note = joined({shown.note, Text::tr("Not shown (needs other axes): %1").arg(quotedList(unfit, 1))});
    return shown;
}

} // namespace

QString nameOfRun(const View& view) {
    std::vector<NamedRecipe> others;
    others.reserve(view.pins.size());
    for (const Pin& pin : view.pins)
        others.push_back({pin.name, &pin.run->recipe});
    return nameAmong(view.run->recipe, others);
}

ShownPins comparablePins(const View& view, const std::function<bool(const Run&)>& drawable) {
    return pinsThat(view, [&](const Run& pinned) { return comparable(pinned, *view.run, view.subset); }, drawable);
}

ShownPins pinnedModels(const View& view, const std::function<bool(const Run&)>& drawable) {
    const auto belongs = [&](const Run& pinned) {
        return comparable(pinned, *view.run, view.subset) || predictSameThing(pinned, *view.run);
    };
    return pinsThat(view, belongs, drawable);
}

ClassRule ruleOfPin(const Run& pinned, const Decision& own, const Run& current, const Decision& decision) {
    const ClassRule followed = classRule(pinned, decision);
    if (decision.rule != Rule::None || haveSameScale(*pinned.fit, *current.fit))
        return followed;
    const ClassRule kept = classRule(pinned, own);
    const bool elsewhere = kept.kind == ClassRule::Kind::Threshold && kept.focus != followed.focus;
    return {kept.kind, followed.focus, elsewhere ? std::optional(kept.focus) : std::nullopt};
}

ThresholdOf thresholdOf(const Pin& pin, const Run& current) {
    // Choosing by a goal walks all the scores, and the cursor changes far more often than the goal.
    struct Chosen {
        std::mutex mutex;
        std::optional<Decision> decision;
        Threshold threshold;
    };
    return [pin, follows = haveSameScale(*pin.run->fit, *current.fit) && pin.run->rule().kind == current.rule().kind,
            chosen = std::make_shared<Chosen>()](const Cursor& cursor) {
        if (cursor.decision.rule == Rule::None || !pin.run->tuning)
            return follows ? cursor.threshold : Threshold(pin.threshold.value_or(pin.run->fit->defaultThreshold()));
        const std::scoped_lock lock(chosen->mutex);
        if (std::exchange(chosen->decision, cursor.decision) != cursor.decision)
            chosen->threshold = thresholdFor(*pin.run, cursor.decision);
        return chosen->threshold;
    };
}

} // namespace cutpoint
