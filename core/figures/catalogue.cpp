#include "core/figures/catalogue.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/kinds.h"
#include "core/figures/markers/kinds.h"
#include "core/figures/panel_options.h"

#include <algorithm>

namespace cutpoint {

#define FIGURE(describe) FigureKind describe();
#include "core/figures/families/list.inc"

namespace {

std::vector<FigureKind> familyKinds() {
    return {
#define FIGURE(describe) describe(),
#include "core/figures/families/list.inc"
    };
}

std::vector<FigureKind> listKinds() {
    const std::vector<std::pair<QString, std::vector<FigureKind>>> groups = {
        {Text::tr("Model"),
         {boundaryKind(), sigmoidKind(), weightsKind(), coefficientsKind(), importanceKind(), effectKind(), rowKind(),
          whatIfKind()}},
        {Text::tr("Risk factors"), {oddsKind(), oddsTableKind(), oddsCurveKind(), factorTestsKind(), modelFitKind()}},
        {Text::tr("Inside the model"), familyKinds()},
        {Text::tr("Training"), {lossKind(), accuracyKind(), landscapeKind(), varianceKind(), guessKind()}},
        {Text::tr("Threshold"),
         {confusionKind(), rocKind(), precisionRecallKind(), scoresKind(), thresholdsKind(), metricsKind(),
          byClassKind(), coverageKind()}},
        {Text::tr("In use"),
         {calibrationKind(), costKind(), benefitKind(), gainKind(), liftKind(), subgroupsKind(), subgroupRatesKind(),
          subgroupCalibrationKind()}},
        {Text::tr("Comparison"), {modelsKind(), boundariesKind(), runsKind(), foldsKind(), sweepKind(), pathKind()}},
        {Text::tr("Tests and markers"),
         {markerRocKind(), markerAccuracyKind(), markerPairsKind(), markerCutoffsKind()}},
        {Text::tr("Data"),
         {dataKind(), galleryKind(), columnsKind(), associationsKind(), distributionKind(), ratesKind(),
          characteristicsKind(), correlationsKind(), missingKind()}}};
    std::vector<FigureKind> kinds;
    for (const auto& [group, members] : groups)
        for (const FigureKind& kind : members)
            kinds.emplace_back(kind).group = group;
    return kinds;
}

Figure figureOfKind(const FigureKind& kind, const Options& chosen, const View& view, const Job& job,
                    const std::function<void(const Figure&)>& onStage) {
    if (!kind.applies(view))
        return {.message = view.run ? kind.needs : Text::tr("No model has been trained yet.")};
    try {
        Figure figure = kind.build(view, settledOptions(kind, view, chosen), job);
        while (figure.next) {
            onStage(figure);
            figure = figure.next(job);
        }
        return figure;
    } catch (const Cancelled&) {
        throw;
    } catch (...) {
        const InputError problem = currentProblem();
        return {.message = problem.message(), .remedy = problem.remedy()};
    }
}

} // namespace

const std::vector<FigureKind>& figureKinds() {
    return inCurrentWording<listKinds>();
}

const FigureKind* findFigureKind(const QString& id) {
    const auto found = std::ranges::find(figureKinds(), id, &FigureKind::id);
    return found == figureKinds().end() ? nullptr : &*found;
}

QString noSuchFigure(const QString& id) {
    QStringList ids;
    for (const FigureKind& each : figureKinds())
        ids << each.id;
    return Text::tr("There is no figure %1.").arg(quoted(id)) + suggestion(id, ids);
}

FigurePtr buildFigure(const PanelState& panel, const View& view, const Job& job,
                      const std::function<void(const FigurePtr&)>& onStage) {
    const FigureKind* kind = findFigureKind(panel.figure);
    if (!kind)
        return std::make_shared<const Figure>(Figure{.message = noSuchFigure(panel.figure)});
    const auto titled = [kind](Figure figure) {
        if (figure.title.isEmpty())
            figure.title = kind->title;
        return std::make_shared<const Figure>(std::move(figure));
    };
    return titled(figureOfKind(*kind, panel.options, view, job, [&](const Figure& stage) {
        if (onStage)
            onStage(titled(stage));
    }));
}

std::vector<PanelState> panelsFor(const View& view) {
    QStringList own{"loss", "accuracy"};
    if (view.run) {
        own = view.run->fit->family->panels + own + QStringList{"classes", "scores", "thresholds"};
        own.removeDuplicates();
        const auto isBlank = [&](const QString& id) {
            const FigureKind* kind = findFigureKind(id);
            return !kind || !kind->applies(view);
        };
        own.removeIf(isBlank);
        if (!isBlank("gallery"))
            own.insert(1, "gallery");
    }
    return {{"boundary"}, {own[0]}, {own[1]}, {"confusion"}, {"roc"}, {"pr"}};
}

} // namespace cutpoint
