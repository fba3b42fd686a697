#include "core/base/text.h"
#include "core/families/linear/effect_tests.h"
#include "core/families/linear/term_contrasts.h"
#include "core/figures/kinds.h"
#include "core/figures/risk/forest_plot.h"
#include "core/figures/risk/odds_parts.h"
#include "core/figures/risk/odds_rows.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace cutpoint {
namespace {

/// About as many as can be read in a tall panel.
constexpr std::size_t maxForestRows = 44;

/// Which odds ratios a table has.
struct OddsColumns : OddsWanted {
    bool crudeP = true;

    QStringList headers() const {
        QStringList names{Text::tr("Factor"), Text::tr("n"), Text::tr("Events")};
        if (crude)
            names << Text::tr("Crude OR (95% CI)");
        if (crude && crudeP)
            names << (adjusted ? Text::tr("Crude p") : Text::tr("p"));
        if (adjusted)
            names << Text::tr("Adjusted OR (95% CI)") << Text::tr("p");
        return names;
    }

    QList<QStringList> dispensable() const {
        QList<QStringList> groups{{Text::tr("Events")}, {Text::tr("n")}, {Text::tr("Crude p")}, {Text::tr("p")}};
        if (adjusted)
            groups.append({Text::tr("Crude OR (95% CI)")});
        return groups;
    }

    std::vector<Sheet::Cell> cells(const OddsRow& row, const QString& indent) const {
        const auto ratio = [&](const std::optional<Estimate>& estimate, const QString& remark) -> Sheet::Cell {
            if (row.isReference)
                return {Text::tr("1 (reference)"), 1};
            if (!estimate)
                return {remark};
            return estimate->odds ? oddsRatioCell(*estimate->odds) : Sheet::Cell{Text::tr("no finite estimate")};
        };
        const auto p = [](const std::optional<Estimate>& estimate) {
            return estimate && estimate->odds ? pValueCell(estimate->odds->p) : Sheet::Cell();
        };
        std::vector<Sheet::Cell> line{{indent + row.name}, {}, {}};
        if (row.count)
            line = {line.front(), countCell(row.count->rows), countCell(row.count->events)};
        if (crude)
            line.push_back(ratio(row.crude, {}));
        if (crude && crudeP)
            line.push_back(p(row.crude));
        if (adjusted)
            line.insert(line.end(), {ratio(row.adjusted, row.remark), p(row.adjusted)});
        return line;
    }
};

struct OddsSheet {
    Sheet sheet;
    QString note;
};

bool hasCrudeRatio(const OddsBlock& block) {
    const auto has = [](const OddsRow& row) { return row.crude && row.crude->odds; };
    return has(block.own) || std::ranges::any_of(block.rows, has);
}

/// The largest |z| of a block: of its adjusted odds ratios, or else of its crude ones.
double evidenceOf(const OddsBlock& block) {
    const auto of = [](const OddsRow& row) {
        return std::abs(row.adjusted.value_or(row.crude.value_or(Estimate())).odds.value_or(OddsRatio()).z);
    };
    double evidence = of(block.own);
    for (const OddsRow& row : block.rows)
        evidence = std::max(evidence, of(row));
    return evidence;
}

/// The places of the blocks with the strongest evidence, rising, as far as `maxRows` rows hold them.
std::vector<std::size_t> strongestBlocks(const std::vector<OddsBlock>& blocks, std::size_t maxRows) {
    std::multimap<double, std::size_t, std::greater<>> ranked;
    for (const OddsBlock& block : blocks)
        ranked.emplace(evidenceOf(block), ranked.size());
    std::vector<std::size_t> kept;
    for (std::size_t rows = 0; const auto& [evidence, place] : ranked)
        if (const std::size_t more = rows + 1 + blocks[place].rows.size(); rows == 0 || more <= maxRows) {
            kept.push_back(place);
            rows = more;
        }
    std::ranges::sort(kept);
    return kept;
}

/// Empty if there is nothing to show: no adjusted odds ratios, and not one crude one either.
std::optional<OddsSheet> oddsSheet(const Inference& inference, const OddsColumns& columns, std::size_t maxRows) {
    if (!inference.exact)
        return std::nullopt;
    const ExactFit& fit = *inference.exact;
    const EffectTests tests(fit);
    std::vector<std::vector<int>> effects = tests.effects();
    if (!columns.adjusted)
        std::erase_if(effects, [](const std::vector<int>& inputs) { return inputs.size() > 1; });
    std::vector<OddsBlock> blocks(effects.size());
    parallelFor(effects.size(),
                [&](std::size_t index) { blocks[index] = oddsBlock(inference, effects[index], columns); });
    if (!fit.isRegular() && std::ranges::none_of(blocks, hasCrudeRatio))
        return std::nullopt;

    const std::vector<std::size_t> shown = strongestBlocks(blocks, maxRows);
    std::vector<std::optional<ChiSquaredTest>> wholes(effects.size());
    parallelFor(shown.size(), [&](std::size_t next) {
        if (const std::size_t index = shown[next]; columns.adjusted && termsOf(fit.encoder, effects[index]).size() > 1)
            wholes[index] = tests.of(effects[index]);
    });

    Sheet sheet{.headers = columns.headers(), .dispensable = columns.dispensable()};
    for (const std::size_t index : shown) {
        sheet.rows.append(columns.cells(blocks[index].own, {}));
        if (const std::optional<ChiSquaredTest>& whole = wholes[index])
            sheet.rows.back().back() = pValueCell(whole->p);
        for (const OddsRow& row : blocks[index].rows)
            sheet.rows.append(columns.cells(row, "  "));
    }
    QStringList notes{oddsRowsNote(inference)};
    if (inference.errors != Errors::Wald || fit.sample->firth)
        notes << oddsIntervalsNote(inference);
    if (shown.size() < effects.size())
        notes << Text::tr("%1 of the %2 factors in the model, by strength of evidence")
                     .arg(formatCount(shown.size()), formatCount(effects.size()));
    if (std::ranges::any_of(wholes, [](const auto& whole) { return whole.has_value(); }))
        notes << (tests.kind() == EffectTests::Kind::Wald ? Text::tr("p of a whole factor by Wald's test")
                                                          : Text::tr("p of a whole factor by likelihood ratio"));
    if (columns.adjusted)
        notes << interactionNote(fit);
    if (!inference.setAside.isEmpty())
        notes << Text::tr("Constant or redundant: %1").arg(quotedList(inference.setAside, 3));
    return OddsSheet{std::move(sheet), joined(notes << inference.whyNone)};
}

Figure buildOddsTable(const View& view, const Options&, const Job& job) {
    const Inference inference = infer(*view.run->fit, *view.run->data, job);
    std::optional<OddsSheet> table =
        oddsSheet(inference, {{.adjusted = inference.whyNone.isEmpty()}}, std::numeric_limits<std::size_t>::max());
    if (!table)
        return noOddsFigure(inference);
    Figure figure = tableFigure(std::move(table->sheet), table->note);
    figure.remedy = inference.remedy.value_or(termsRemedy());
    return figure;
}

/// Holds 1 and every estimate. An interval that reaches far beyond them all would squeeze the others, and is cut.
Axis ratioAxis(const ForestPlot& plot, const QString& title) {
    Range estimates{0, 0};
    Range intervals;
    for (const std::vector<Sheet::Cell>& row : plot.sheet.rows)
        for (const int column : plot.drawn)
            if (const Sheet::Cell& cell = row[column]; cell.interval) {
                estimates.include(std::log10(*cell.number));
                intervals.include(std::log10(cell.interval->low));
                intervals.include(std::log10(cell.interval->high));
            }
    const double reach = std::max(estimates.length() / 2, 1.0);
    Range shown = estimates;
    if (!intervals.empty())
        shown.include({std::max(intervals.min, estimates.min - reach), std::min(intervals.max, estimates.max + reach)});
    // Beyond a thousandfold, a ratio comes from its unit or from a few rows.
    shown = {std::max(shown.min, -3.0), std::min(shown.max, 3.0)};
    return axisOver(title, shown.padded(0.04), Axis::Format::PowerOfTen);
}

std::vector<OptionSpec> forestOptions(const View& view, const Options& chosen) {
    if (!whyNoInference(*view.run->fit).isEmpty())
        return {};
    std::vector offers{option(chosen, {"show",
                                       Text::tr("Show"),
                                       {{"both", Text::tr("Crude and adjusted")},
                                        {"adjusted", Text::tr("Adjusted")},
                                        {"crude", Text::tr("Crude")},
                                        {"table", Text::tr("A table to copy")}}})};
    // A term takes three rows at most: its own, its heading and its reference.
    if (3 * view.run->fit->encoder.terms.size() > maxForestRows && offers.front().current != "table")
        offers.push_back(
            option(chosen, {"factors",
                            Text::tr("If long"),
                            {{"strongest", Text::tr("The strongest")}, {"all", Text::tr("All factors")}}}));
    return offers;
}

Figure buildForestPlot(const View& view, const Options& options, const Job& job) {
    const QString show = options.value("show");
    if (show == "table")
        return buildOddsTable(view, options, job);
    const Inference inference = infer(*view.run->fit, *view.run->data, job);
    const bool adjusted = show != "crude" && inference.whyNone.isEmpty();
    const bool both = adjusted && show == "both";
    const std::optional<OddsSheet> table =
        oddsSheet(inference, {{.crude = both || !adjusted, .adjusted = adjusted}, !both},
                  options.value("factors") == "strongest" ? maxForestRows : std::numeric_limits<std::size_t>::max());
    if (!table)
        return noOddsFigure(inference);
    const auto& [sheet, note] = *table;
    const auto last = static_cast<int>(sheet.headers.size() - 1);
    const auto plot = std::make_shared<const ForestPlot>(
        ForestPlot{sheet, both ? std::vector{last - 2, last - 1} : std::vector{last - 1}});
    return {.note = note,
            .remedy = inference.remedy.value_or(termsRemedy()),
            .x = ratioAxis(*plot, Text::tr("Odds ratio for %1").arg(isolated(view.run->data->label.positive))),
            .numbers = [plot](const Cursor&) { return plot->sheet; },
            .forestPlot = plot};
}

} // namespace

FigureKind oddsKind() {
    FigureKind kind = oddsFigureKind("odds", Text::tr("Odds ratios"), buildForestPlot);
    kind.options = forestOptions;
    kind.wide = true;
    return kind;
}

FigureKind oddsTableKind() {
    FigureKind kind = oddsFigureKind("odds-table", Text::tr("Crude and adjusted odds ratios"), buildOddsTable);
    kind.wide = true;
    return kind;
}

} // namespace cutpoint
