#include "core/base/text.h"
#include "core/families/linear/automatic_penalty.h"
#include "core/families/linear/inference.h"
#include "core/figures/class_weights.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/model/file_units.h"

namespace cutpoint {
namespace {

Sheet::Cell numberCell(double value) {
    return {formatNumber(value), value};
}

/// "2.56 (1.16 to 5.62)", with more decimals where the interval is narrow.
Sheet::Cell ratioCell(const OddsRatio& odds) {
    const double width = odds.interval.high - odds.interval.low;
    const int decimals = width > 0 ? static_cast<int>(std::clamp(std::ceil(1 - std::log10(width)), 2.0, 12.0)) : 2;
    const auto format = [&](double ratio) {
        if (std::isinf(ratio))
            return QString("∞");
        return ratio < 0.01 || ratio >= 1000 ? formatNumber(ratio, 2)
                                             : formatFixed(ratio, std::min(decimals, ratio < 0.1 ? 4 : 12));
    };
    return {.text = QString("%1 (%2)").arg(format(odds.value), formatInterval(odds.interval, format)),
            .number = odds.value,
            .interval = odds.interval};
}

std::vector<Sheet::Cell> estimateRow(const Estimate& estimate) {
    if (!estimate.odds)
        return {{estimate.term}, {Text::tr("separates the classes")}, {}, {}, {}};
    return {{estimate.term},
            ratioCell(*estimate.odds),
            {formatP(estimate.odds->p), estimate.odds->p},
            numberCell(estimate.logOdds),
            numberCell(estimate.standardError)};
}

QString rowsNote(const Inference& inference) {
    const QString used = Text::tr("%1 rows, %2 events").arg(formatCount(inference.rows), formatCount(inference.events));
    return inference.incomplete == 0
               ? used
               : Text::tr("%1 (%2 incomplete rows left out)").arg(used, formatCount(inference.incomplete));
}

QString intervalsNote(const Inference& inference) {
    if (inference.errors == Errors::Clustered)
        return Text::tr("95% intervals, allowing for %1 groups").arg(formatCount(inference.groups));
    return inference.errors == Errors::Profile ? Text::tr("95% profile intervals") : Text::tr("95% intervals");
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
    Sheet sheet{{Text::tr("Term"), Text::tr("Odds ratio"), Text::tr("p"), Text::tr("Estimate"), Text::tr("SE")}};
    for (const Estimate& term : inference.terms)
        sheet.rows.append(estimateRow(term));
    sheet.rows.append(estimateRow(inference.intercept));
    return tableFigure(std::move(sheet),
                       joined({rowsNote(inference), Text::tr("Per unit of each column"), intervalsNote(inference),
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

Figure buildOdds(const View& view, const Options&, const Job& job) {
    Inference fitted = infer(*view.run->fit, *view.run->data, job);
    if (!fitted.whyNone.isEmpty())
        return {.message = fitted.whyNone, .remedy = fitted.remedy};
    std::erase_if(fitted.terms, [](const Estimate& term) { return !term.odds; });
    const QString separating =
        fitted.separating.isEmpty()
            ? QString()
            : Text::tr("No estimate for what separates the classes: %1").arg(quotedList(fitted.separating, 3));
    if (fitted.terms.empty() && !separating.isEmpty())
        return {.message = separating + '.', .remedy = fitted.remedy};
    std::vector<double> evidence;
    evidence.reserve(fitted.terms.size());
    for (const Estimate& term : fitted.terms)
        evidence.push_back(term.odds->z);
    const std::vector<std::size_t> shown = largest(evidence, mostListed);

    const auto exponent = [](double ratio) { return std::clamp(std::log10(ratio), -300.0, 300.0); };
    QStringList names;
    Dots ratios;
    Segments intervals{.ink = Ink::Accent};
    Range range{0, 0};
    for (const std::size_t index : shown) {
        const double y = placeOf(names.size(), static_cast<qsizetype>(shown.size()));
        names << fitted.terms[index].term;
        const OddsRatio& odds = *fitted.terms[index].odds;
        const Range interval{exponent(odds.interval.low), exponent(odds.interval.high)};
        ratios.points.append({exponent(odds.value), y});
        intervals.segments.append({interval.min, y, interval.max, y});
        range.include(interval);
    }
    return {.note = joined(
                {rowsNote(fitted), intervalsNote(fitted), largestNote(shown.size(), evidence.size()), separating}),
            .x = axisOver(Text::tr("Odds ratio"), range.padded(), Axis::Format::PowerOfTen),
            .y = listAxis(names),
            .layers = {Guide{.ink = Ink::Muted}, intervals, ratios}};
}

FigureKind coefficientKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = hasLinearModel,
            .needs = Text::tr("Only a linear model has coefficients."),
            .build = build};
}

} // namespace

FigureKind coefficientsKind() {
    FigureKind kind = coefficientKind("coefficients", Text::tr("Coefficients"), buildCoefficients);
    kind.applies = [](const View& view) { return hasLinearModel(view) || hasClassWeights(view); };
    kind.options = coefficientOptions;
    return kind;
}

FigureKind oddsKind() {
    return coefficientKind("odds", Text::tr("Odds ratios"), buildOdds);
}

} // namespace cutpoint
