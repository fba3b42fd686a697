#include "core/base/text.h"
#include "core/families/linear/automatic_penalty.h"
#include "core/families/linear/collinearity.h"
#include "core/figures/class_weights.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/figures/risk/odds_parts.h"
#include "core/model/file_units.h"

namespace cutpoint {
namespace {

std::vector<Sheet::Cell> estimateRow(const Estimate& estimate, std::optional<double> vif) {
    if (!estimate.odds)
        return {{estimate.term}, {Text::tr("separates the classes")}, {}, {}, {}, vifCell(vif)};
    return {{estimate.term},
            oddsRatioCell(*estimate.odds),
            pValueCell(estimate.odds->p),
            numberCell(estimate.logOdds),
            numberCell(estimate.standardError),
            vifCell(vif)};
}

/// The weights of the model that makes the predictions.
Figure weightsTable(const View& view, const QString& whyNoOdds) {
    const Fit& fit = *view.run->fit;
    const bool many = hasClassWeights(view);
    Sheet sheet{QStringList{Text::tr("Term")} +
                (many ? view.run->data->label.classNames() : QStringList{Text::tr("Estimate")})};
    for (const QString& name : QStringList{Text::tr("(intercept)")} + fit.encoder.termNames())
        sheet.rows.append(std::vector<Sheet::Cell>{{name}});
    for (const LinearModel& scaled : many ? fit.model->linearByClass() : std::span(fit.model->linear(), 1)) {
        const LinearModel model = inFileUnits(fit.encoder, scaled);
        sheet.rows[0].push_back(numberCell(model.intercept));
        for (qsizetype row = 1; const double weight : model.weights)
            sheet.rows[row++].push_back(numberCell(weight));
    }
    const QString units = hasProducts(fit.encoder) ? Text::tr("The trained model's, per unit of each scaled term")
                                                   : Text::tr("The trained model's, per unit of each column");
    return tableFigure(std::move(sheet), joined({units, whyNoOdds}));
}

Figure oddsTable(const Inference& inference) {
    Sheet sheet{{Text::tr("Term"), Text::tr("Odds ratio"), Text::tr("p"), Text::tr("Estimate"), Text::tr("SE"),
                 Text::tr("VIF")}};
    sheet.dispensable = {{Text::tr("VIF")}, {Text::tr("Estimate"), Text::tr("SE")}};
    const Collinearity collinearity(*inference.exact);
    for (std::size_t term = 0; term < inference.terms.size(); ++term)
        sheet.rows.append(estimateRow(inference.terms[term], collinearity.vif({term})));
    sheet.rows.append(estimateRow(inference.intercept, {}));
    QStringList units{Text::tr("Per unit of each column")};
    for (const Input& input : inference.exact->encoder.inputs)
        if (const double unit = inference.exact->sample->unitOf(input); unit != 1 && input.knots.empty())
            units << Text::tr("%1 per %2").arg(isolated(input.column), formatNumber(unit));
    return tableFigure(std::move(sheet),
                       joined({oddsRowsNote(inference), units.join(", "), oddsIntervalsNote(inference),
                               Text::tr("AIC %1").arg(formatFixed(inference.aic, 1))}));
}

/// Whoever types a penalty wants to see what it does to the weights.
std::vector<OptionSpec> coefficientOptions(const View& view, const Options& chosen) {
    const Fit& fit = *view.run->fit;
    if (hasClassWeights(view) || !whyNoInference(fit).isEmpty())
        return {};
    return {option(chosen, {"show",
                            Text::tr("Show"),
                            {{"odds", Text::tr("Odds ratios")}, {"model", Text::tr("The trained model")}},
                            hasTypedPenalty(fit) ? "model" : "odds"})};
}

Figure buildCoefficients(const View& view, const Options& options, const Job& job) {
    const Fit& fit = *view.run->fit;
    if (hasClassWeights(view) || options.value("show") == "model")
        return weightsTable(view, {});
    const Inference inference = infer(fit, *view.run->data, job);
    Figure figure = inference.whyNone.isEmpty() ? oddsTable(inference) : weightsTable(view, inference.whyNone);
    figure.remedy = inference.remedy;
    return figure;
}

} // namespace

FigureKind coefficientsKind() {
    return {.id = "coefficients",
            .title = Text::tr("Coefficients"),
            .applies = [](const View& view) { return hasLinearModel(view) || hasClassWeights(view); },
            .needs = Text::tr("Only a linear model has coefficients."),
            .options = coefficientOptions,
            .build = buildCoefficients};
}

} // namespace cutpoint
