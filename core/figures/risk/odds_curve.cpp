#include "core/base/text.h"
#include "core/families/linear/crude.h"
#include "core/families/linear/effect_tests.h"
#include "core/figures/kinds.h"
#include "core/figures/risk/odds_parts.h"
#include "core/metrics/distributions.h"
#include "core/numeric/row_pass.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace cutpoint {
namespace {

/// The odds ratio of each value of one number against its median.
class OddsCurves {
public:
    OddsCurves(const ExactFit& fit, int input) : fit_(fit), input_(input), typical_(fit.encoder) {
        constexpr std::size_t maxCurves = 6;
        for (const Term& term : fit.encoder.terms)
            if (std::ranges::count(term.inputs, input) > 0)
                partners_.insert(term.inputs.begin(), term.inputs.end());
        // The fit's encoder may have the medians of the training rows alone.
        for (const int index : partners_) {
            Input& partner = typical_.inputs[index];
            if (!partner.isCategory())
                partner.median = quantile(cellsOf(partner), 0.5);
            std::optional<Levels> levels = split_ || index == input ? std::nullopt : Levels::in(fit, index);
            if (levels && levels->counts.size() <= maxCurves) {
                split_ = index;
                levels_ = std::move(*levels);
            }
        }
        partners_.erase(input);
        const Buffer<double> cells = cellsOf(own());
        Range bulk{quantile(cells, 0.01), quantile(cells, 0.99)};
        if (bulk.length() == 0)
            bulk = {quantile(cells, 0), quantile(cells, 1)};
        values_ = bulk.steps(121);
    }

    const Input& own() const { return typical_.inputs[input_]; }
    const std::vector<double>& values() const { return values_; }
    /// How many standard errors the band reaches.
    double errorsInInterval() const {
        const std::optional<double> degrees = fit_.sample->fewDegrees();
        return degrees ? t95(*degrees) : z95;
    }
    int count() const { return split_ ? static_cast<int>(levels_.counts.size()) : 1; }
    /// A category, or column of 0 and 1, that the number interacts with, and that has a curve for each level. May be
    /// null.
    const Input* split() const { return split_ ? &typical_.inputs[*split_] : nullptr; }

    /// "sbp = 134" for each other column that changes the curves.
    QStringList held() const {
        QStringList parts;
        for (const int index : partners_)
            if (const Input& partner = typical_.inputs[index]; index != split_)
                parts << isolated(partner.column) + " = " +
                             (partner.isCategory() ? isolated(partner.levelName(partner.commonest))
                                                   : formatNumber(partner.median));
        return parts;
    }

    /// The values that the rows of a level have. Its curve goes no further.
    Range extentOf(int level) const {
        if (!split_)
            return {values_.front(), values_.back()};
        const Buffer<double> cells = cellsOf(own());
        Range extent;
        for (std::size_t position = 0; position < cells.size(); ++position)
            if (levels_.of[position] == level)
                extent.include(cells[position]);
        return extent;
    }

    /// One for each value.
    std::vector<Estimate> estimates(int level) const {
        Encoder typical = typical_;
        if (split_)
            typical.inputs[*split_].median = typical.inputs[*split_].commonest = level;
        Buffer<double> cells(values_.begin(), values_.end());
        cells.push_back(own().median);
        const std::size_t count = cells.size();
        std::vector<Column> columns = typicalColumns(typical, count);
        columns[input_] = Column::ofNumbers(own().column, std::move(cells));
        const Table table(std::move(columns), count);
        const DesignMatrix x = fit_.encoder.encode(table, table.allRows(), fit_.sample->job);

        Contrasts rows = Contrasts::Zero(count, x.columns + 1);
        for (std::size_t row = 0; row < count; ++row)
            forEachCell(x, row, [&](std::size_t term, double cell) { rows(row, term) = cell * x.scales[term]; });
        return fit_.estimates(rows.topRows(count - 1).rowwise() - rows.row(count - 1), false);
    }

private:
    Buffer<double> cellsOf(const Input& input) const {
        return fit_.sample->rows.table->column(input.column).values(fit_.sample->rows.rows);
    }

    const ExactFit& fit_;
    int input_;
    Encoder typical_;
    std::set<int> partners_;
    std::optional<int> split_;
    Levels levels_; ///< of that input
    std::vector<double> values_;
};

/// Adds one curve with its band. Returns its extent, as logarithms.
std::pair<Range, Range> addOddsCurve(Figure& figure, Sheet& numbers, const OddsCurves& curves, int level) {
    const Input* split = curves.split();
    const QString name = split ? isolated(split->column) + " = " + isolated(Levels::name(*split, level)) : QString();
    const Ink ink = split ? seriesInk(level) : Ink::Accent;
    Line line{name, ink};
    Area band{.ink = ink};
    const Range extent = curves.extentOf(level);
    constexpr double offThePlot = 100; // a band may have no bounds
    Range ofLine;
    Range ofBand;
    for (std::size_t step = 0; const Estimate& estimate : curves.estimates(level)) {
        const double x = curves.values()[step++];
        // At the median itself there is no error.
        if (!extent.contains(x) || (!estimate.odds && estimate.standardError != 0))
            continue;
        const double middle = estimate.logOdds / std::numbers::ln10;
        const double reach =
            estimate.odds
                ? std::min(curves.errorsInInterval() * estimate.standardError / std::numbers::ln10, offThePlot)
                : 0;
        line.points.append({x, middle});
        band.outline.append({x, middle + reach});
        band.outline.prepend({x, middle - reach});
        ofLine.include(middle);
        ofBand.include({middle - reach, middle + reach});
        auto& row = numbers.rows.emplace_back(std::vector<Sheet::Cell>{
            exactCell(x), oddsRatioCell(estimate.odds.value_or(OddsRatio{.interval = {1, 1}}))});
        if (split)
            row.insert(row.begin(), {Levels::name(*split, level)});
    }
    figure.layers.insert(figure.layers.begin(), std::move(band));
    figure.layers.emplace_back(std::move(line));
    return {ofLine, ofBand};
}

QString curveTests(const Inference& inference, int input) {
    const ExactFit& fit = *inference.exact;
    const auto phrase = [](const QString& name, const std::optional<ChiSquaredTest>& test) {
        return test ? name + ' ' + pValuePhrase(test->p) : QString();
    };
    const EffectTests tests(fit);
    const bool bends = !fit.encoder.inputs[input].knots.empty();
    return joined({phrase(Text::tr("Overall"), tests.of({input})),
                   bends ? phrase(Text::tr("Non-linearity"), tests.ofBend(input)) : QString(),
                   tests.kind() != EffectTests::Kind::LikelihoodRatio ? testsNote(inference, tests) : QString()});
}

/// The numbers with more than two values, those that bend first.
std::vector<Choice> curveColumns(const View& view) {
    std::vector<Choice> columns;
    for (const bool bends : {true, false})
        for (const Input& input : view.run->fit->encoder.inputs)
            if (!input.isCategory() && input.knots.empty() != bends && input.low < input.high &&
                (input.low != 0 || input.high != 1 || (input.median != 0 && input.median != 1)))
                columns.push_back({input.column, input.column});
    return columns;
}

Figure buildOddsCurve(const View& view, const Options& options, const Job& job) {
    const Inference inference = infer(*view.run->fit, *view.run->data, job, TermIntervals::Wald);
    if (!inference.whyNone.isEmpty())
        return noOddsFigure(inference);
    const ExactFit& fit = *inference.exact;
    const QString column = options.value("column");
    const auto input = static_cast<int>(fit.encoder.columns().indexOf(column));
    if (input < 0)
        return {.message = column.isEmpty()
                               ? Text::tr("A curve needs a feature that is a measurement.")
                               : Text::tr("%1 is constant or redundant in the complete rows.").arg(quoted(column))};

    const OddsCurves curves(fit, input);
    // Where the forest plot's button offers a remedy, the terms are chosen from here.
    Figure figure{.remedy = inference.remedy ? std::optional(termsRemedy()) : std::nullopt};
    Sheet numbers{{column, Text::tr("Odds ratio")}};
    if (curves.split())
        numbers.headers.prepend(curves.split()->column);
    Range lines{0, 0};
    Range bands{0, 0};
    for (int level = 0; level < curves.count(); ++level) {
        const auto [ofLine, ofBand] = addOddsCurve(figure, numbers, curves, level);
        lines.include(ofLine);
        bands.include(ofBand);
    }
    if (numbers.rows.size() < 2)
        return {.message = Text::tr("%1 separates the classes, so it has no finite odds ratio.").arg(quoted(column)),
                .remedy = inference.remedy};
    const double median = curves.own().median;
    figure.layers.emplace_back(Guide{.orientation = Qt::Horizontal, .ink = Ink::Muted});
    figure.layers.emplace_back(Dots{.ink = Ink::Text, .points = {{median, 0}}, .shape = Dots::Shape::Ring});
    figure.x = axisOver(column, {curves.values().front(), curves.values().back()});
    figure.y =
        axisOver(Text::tr("Adjusted odds ratio"),
                 Range{std::max({bands.min, lines.min - 1, -3.0}), std::min({bands.max, lines.max + 1, 3.0})}.padded(),
                 Axis::Format::PowerOfTen);
    const QStringList held = curves.held();
    figure.note =
        joined({Text::tr("Against the median, %1, with a 95% band").arg(formatNumber(median)),
                held.isEmpty() ? QString() : Text::tr("At %1").arg(held.join(", ")), curveTests(inference, input)});
    figure.numbers = [numbers](const Cursor&) { return numbers; };
    return figure;
}

} // namespace

FigureKind oddsCurveKind() {
    FigureKind kind = oddsFigureKind("odds-curve", Text::tr("Odds ratio curve"), buildOddsCurve);
    kind.options = [](const View& view, const Options& chosen) {
        std::vector<Choice> columns = curveColumns(view);
        return columns.empty() ? std::vector<OptionSpec>()
                               : std::vector{option(chosen, {"column", Text::tr("Column"), std::move(columns)})};
    };
    return kind;
}

} // namespace cutpoint
