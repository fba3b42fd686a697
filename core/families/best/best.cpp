#include "core/base/text.h"
#include "core/families/list.h"
#include "core/model/contest.h"

#include <QJsonArray>

namespace cutpoint {
namespace {

constexpr WarningCode chosenModel{"chosen-model", WarningCode::Note};

std::optional<Recipe> chooseWinner(const TrainingSet& set, const Tuner& tuner, const Job& job) {
    const auto contest = std::make_shared<Contest>(families(), set.recipe, set.rows, set.encoder);
    while (!contest->finished() && !job.stopped()) {
        job.report(contest->progress());
        Contest further = *contest;
        further.advance(tuner);
        // A family that was stopped part of the way has no fair score.
        if (!job.stopped())
            *contest = std::move(further);
    }
    *set.contest = contest;
    if (job.stopped() && contest->standings().empty()) {
        Recipe plain = set.recipe;
        plain.model = {.kind = families().front().id, .classWeight = set.recipe.model.classWeight};
        return plain;
    }
    set.notes->push_back(
        {chosenModel, Text::tr("%1 is the best of the %2 kinds of model that were compared.")
                          .arg(contest->winner().family->label, formatCount(contest->standings().size()))});
    Recipe recipe = contest->winner().recipe;
    if (set.recipe.model.calibration != CalibrationKind::None)
        recipe.model.calibration = set.recipe.model.calibration;
    return recipe;
}

QJsonObject candidatesReport(const Fit& fit, const Dataset&) {
    QJsonObject candidates;
    for (const Standing& each : fit.contest->standings()) {
        QJsonObject settings;
        for (const auto& [key, value] : each.recipe.model.options)
            settings[key] = value;
        candidates[each.family->id] =
            each.losses.empty() ? QJsonObject{{"failure", each.failure}}
                                : QJsonObject{{"settings", settings},
                                              {"log_loss", each.logLoss},
                                              {"interval", QJsonArray{each.interval().low, each.interval().high}},
                                              {"accuracy", each.accuracy},
                                              {"within_chance", each.withinChance}};
    }
    return {{"candidates", candidates}};
}

QStringList choiceMethods(const Fit& fit, const Dataset&) {
    return {Text::tr("The kind of model was the one of %1 with the least log loss on inner folds of the training rows.")
                .arg(formatCount(fit.contest->standings().size()))};
}

} // namespace

/// It only chooses. The fit is the winner's own, and so are its training, its file and its script.
ModelFamily bestFamily() {
    return {.id = "best",
            .label = Text::tr("Best of all"),
            .load = [](const QJsonObject&, const Encoder&) -> ModelPtr { return nullptr; },
            .methods = choiceMethods,
            .report = candidatesReport,
            .choose = chooseWinner,
            .takesClassWeights = true,
            .contenders = nullptr,
            .takesManyClasses = true};
}

} // namespace cutpoint
