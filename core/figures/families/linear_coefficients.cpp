#include "core/base/text.h"
#include "core/families/linear/coefficients.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"

namespace cutpoint {
namespace {

QString unitsNote(const Run& run) {
    return hasProducts(run.fit->encoder) ? Text::tr("Per unit of each scaled term")
                                         : Text::tr("Per unit of each column");
}

std::vector<Sheet::Cell> coefficientRow(const Coefficient& coefficient, const QString& name, bool withErrors) {
    const auto number = [](std::optional<double> value) { return Sheet::Cell{formatNumber(value), value}; };
    std::vector<Sheet::Cell> row{{name}, number(coefficient.value)};
    if (!withErrors)
        return row;
    row.push_back(number(coefficient.standardError));
    if (const auto& odds = coefficient.odds)
        row.insert(row.end(), {number(odds->value),
                               number(odds->interval.low),
                               number(odds->interval.high),
                               {formatP(odds->p), odds->p}});
    else
        row.resize(row.size() + 4);
    return row;
}

Figure buildCoefficients(const View& view, const Options&, const Job& job) {
    const Coefficients fitted = coefficients(*view.run->fit, *view.run->data, job);
    const bool withErrors = fitted.whyNoErrors.isEmpty();
    Sheet sheet{{Text::tr("Term"), Text::tr("Estimate")}};
    if (withErrors)
        sheet.headers << Text::tr("SE") << Text::tr("Odds ratio") << Text::tr("2.5%") << Text::tr("97.5%")
                      << Text::tr("p");
    sheet.rows.append(coefficientRow(fitted.intercept, Text::tr("(intercept)"), withErrors));
    for (const Coefficient& term : fitted.terms)
        sheet.rows.append(coefficientRow(term, term.term, withErrors));
    Figure figure = tableFigure(std::move(sheet), joined({unitsNote(*view.run), fitted.whyNoErrors}));
    figure.remedy = fitted.remedy;
    return figure;
}

Figure buildOdds(const View& view, const Options&, const Job& job) {
    const Coefficients fitted = coefficients(*view.run->fit, *view.run->data, job);
    if (!fitted.whyNoErrors.isEmpty())
        return {.message = fitted.whyNoErrors, .remedy = fitted.remedy};
    std::vector<double> evidence;
    evidence.reserve(fitted.terms.size());
    for (const Coefficient& term : fitted.terms)
        evidence.push_back(term.odds ? term.odds->z : 0);
    const std::vector<std::size_t> shown = largest(evidence, mostListed);

    const auto exponent = [](double ratio) { return std::clamp(std::log10(ratio), -300.0, 300.0); };
    QStringList names;
    Dots ratios;
    Segments intervals{.ink = Ink::Accent};
    Range range{0, 0};
    for (const std::size_t index : shown) {
        const double y = placeOf(names.size(), static_cast<qsizetype>(shown.size()));
        names << fitted.terms[index].term;
        if (const auto& odds = fitted.terms[index].odds) {
            const Range interval{exponent(odds->interval.low), exponent(odds->interval.high)};
            ratios.points.append({exponent(odds->value), y});
            intervals.segments.append({interval.min, y, interval.max, y});
            range.include(interval);
        }
    }
    return {.note =
                joined({unitsNote(*view.run), Text::tr("95% intervals"), largestNote(shown.size(), evidence.size())}),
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
    return coefficientKind("coefficients", Text::tr("Coefficients"), buildCoefficients);
}

FigureKind oddsKind() {
    return coefficientKind("odds", Text::tr("Odds ratios"), buildOdds);
}

} // namespace cutpoint
