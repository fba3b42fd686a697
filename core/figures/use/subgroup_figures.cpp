#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/groups_note.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/selection.h"
#include "core/figures/threshold_curves.h"
#include "core/metrics/score_bins.h"
#include "core/metrics/score_scale.h"
#include "core/metrics/usefulness.h"
#include "core/pipeline/subgroups.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

using Subgroups = std::vector<Subgroup>;

/// A share of a subgroup's rows, with Wilson's interval.
struct Rate {
    std::size_t count = 0;
    std::size_t of = 0;
    double designEffect = 1;

    std::optional<double> share() const { return ratio(static_cast<double>(count), static_cast<double>(of)); }
    Interval interval() const { return wilson(*share(), static_cast<double>(of) / designEffect); }
};

/// The three that subgroups are compared by; `rateNames` names them.
std::array<Rate, 3> ratesOf(const Confusion& counts, const ClusteredCounts& clustered) {
    return {{{counts.called(), counts.total(), clustered.designEffectAmongAll(Metric::Precision)},
             {counts.fn, counts.positives(), clustered.designEffect(Metric::Fnr)},
             {counts.fp, counts.negatives(), clustered.designEffect(Metric::Fpr)}}};
}

QStringList rateNames() {
    return {Text::tr("Flagged"), Text::tr("Positives missed"), Text::tr("Negatives flagged")};
}

std::vector<OptionSpec> subgroupOptions(const View& view, const Options&) {
    const Table& table = *shownRows(view)->table;
    const QString& label = view.run->data->label.column;
    const Column* chosen = table.find(view.subgroups);
    OptionSpec offer{.key = keys::subgroups,
                     .label = Text::tr("By"),
                     .current = view.subgroups.isEmpty() ? usualSubgroupColumn(table, label)
                                : chosen                 ? chosen->name
                                                         : view.subgroups,
                     .isSetting = true};
    for (const Column& column : table.columns())
        if (column.name != label)
            offer.choices.push_back({column.name, column.name});
    return {offer};
}

/// "Flagged: 52% of Male, 18% of Female". Levels with few rows are passed over, as theirs would be chance.
QString widestGap(const Subgroups& subgroups, const Threshold& threshold) {
    constexpr std::size_t minRows = 20;
    std::vector<std::pair<double, QString>> shares;
    for (const auto& [name, rows] : subgroups)
        if (rows->rows.size() >= minRows)
            shares.emplace_back(*shareCalled(rows->countsAt(threshold)), name);
    if (shares.size() < 2)
        return {};
    const auto [least, most] = std::ranges::minmax(shares);
    return Text::tr("Flagged: %1 of %2, %3 of %4")
        .arg(formatPercent(most.first, 0), quoted(most.second), formatPercent(least.first, 0), quoted(least.second));
}

/// A rare outcome would round to 0% or 1%.
int decimalsOf(double share) {
    return share > 0 && share < 0.1 ? 1 : 0;
}

Sheet::Cell rateCell(const Rate& rate) {
    if (!rate.share())
        return {"–"};
    const int decimals = decimalsOf(*rate.share());
    const QString ends = formatInterval(rate.interval(), [=](double end) { return formatFixed(100 * end, decimals); });
    return {.text = QString("%1 (%2)").arg(formatPercent(rate.share(), decimals), ends),
            .number = rate.share(),
            .interval = rate.interval()};
}

/// The share of positive rows, the mean probability and the AUC, which no threshold changes.
std::vector<Sheet::Cell> fixedCells(const ScoredRows& rows) {
    const double effect =
        rows.thresholds.clustered(rows.thresholds.atRaw(-HUGE_VAL)).designEffectAmongAll(Metric::Recall);
    std::vector<Sheet::Cell> cells{rateCell({rows.thresholds.positives().size(), rows.rows.size(), effect})};
    for (const ReliabilityBin& all : reliabilityBins(rows.thresholds, 1))
        cells.push_back({formatPercent(all.predicted, decimalsOf(all.predicted)), all.predicted});
    const Ranking& ranking = rows.ranking;
    cells.push_back({ranking.rocAuc ? formatScore(ranking.rocAuc) : "–", ranking.rocAuc});
    return cells;
}

Action selectSubgroup(const ScoredRows& all, const Subgroup& subgroup, const Threshold& threshold) {
    std::vector<bool> inside(all.table->rowCount());
    for (const Row row : subgroup.rows->rows)
        inside[row] = true;
    return selectIf(all, [&](std::size_t position) { return inside[all.rows[position]]; }, subgroup.name, threshold);
}

Figure buildSubgroupTable(const View& view, const Options& options, const Job& job) {
    const ScoredRowsPtr all = shownRows(view);
    Subgroups subgroups = subgroupsOf(*all, options[keys::subgroups], job);
    subgroups.push_back({Text::tr("All rows"), all});
    QStringList headers = QStringList{options[keys::subgroups], Text::tr("Rows")} + rateNames();
    headers << info(Metric::Precision).label << Text::tr("Positive");
    if (showsProbability(view.run->scale()))
        headers << Text::tr("Mean probability");
    headers << Text::tr("AUC");
    std::vector<std::vector<Sheet::Cell>> fixed;
    for (const Subgroup& subgroup : subgroups)
        fixed.push_back(fixedCells(*subgroup.rows));

    Figure figure{
        .note = joined({rowsName(*view.run, view.subset), Text::tr("in brackets: 95% intervals"), groupsNote(*all)})};
    figure.overlay = [=](const Cursor& cursor) {
        Sheet sheet{headers};
        sheet.dispensable = {
            {Text::tr("Mean probability"), Text::tr("Positive")}, {Text::tr("AUC")}, {info(Metric::Precision).label}};
        for (const auto& [name, rows] : subgroups) {
            const Confusion counts = rows->countsAt(cursor.threshold);
            const ClusteredCounts clustered = rows->clusteredAt(cursor.threshold);
            std::vector<Sheet::Cell> cells{{name}, countCell(rows->rows.size())};
            for (const Rate& rate : ratesOf(counts, clustered))
                cells.push_back(rateCell(rate));
            cells.push_back(rateCell({counts.tp, counts.called(), clustered.designEffect(Metric::Precision)}));
            std::ranges::copy(fixed[sheet.rows.size()], std::back_inserter(cells));
            sheet.rows.append(cells);
        }
        return Overlay{sheet};
    };
    figure.respond = [=](const Gesture& gesture, const Cursor& cursor) -> Action {
        const auto* clicked = std::get_if<SheetRow>(&gesture);
        return clicked ? selectSubgroup(*all, subgroups.at(clicked->index), cursor.threshold) : Action();
    };
    return figure;
}

/// Leaves the `most` with the most rows, and returns a note if any had to go.
QString keepLargest(Subgroups& subgroups, std::size_t most) {
    const std::size_t count = subgroups.size();
    if (count <= most)
        return {};
    std::ranges::stable_sort(subgroups, std::greater(), [](const Subgroup& each) { return each.rows->rows.size(); });
    subgroups.resize(most);
    return Text::tr("the %1 largest of %2").arg(most).arg(count);
}

Figure buildSubgroupRates(const View& view, const Options& options, const Job& job) {
    Subgroups subgroups = subgroupsOf(*shownRows(view), options[keys::subgroups], job);
    const QString leftOut = keepLargest(subgroups, 6);
    QStringList names;
    for (const Subgroup& subgroup : subgroups)
        names << subgroup.name;
    Figure figure{.note = joined({rowsName(*view.run, view.subset), Text::tr("lines: 95% intervals"), leftOut}),
                  .x = shareAxis({}),
                  .y = listAxis(names)};
    figure.overlay = [subgroups](const Cursor& cursor) {
        constexpr std::array inks{Ink::Text, Ink::FalseNegative, Ink::FalsePositive};
        Layers layers;
        for (int kind = 0; kind < std::ssize(inks); ++kind) {
            Segments intervals{.ink = inks[kind]};
            Dots dots{rateNames()[kind], inks[kind]};
            for (qsizetype index = 0; index < std::ssize(subgroups); ++index) {
                const ScoredRows& rows = *subgroups[index].rows;
                const Rate rate = ratesOf(rows.countsAt(cursor.threshold), rows.clusteredAt(cursor.threshold))[kind];
                if (!rate.share())
                    continue;
                const double y = placeOf(index, std::ssize(subgroups)) + 0.22 * (1 - kind);
                intervals.segments.append({rate.interval().low, y, rate.interval().high, y});
                dots.points.append({*rate.share(), y});
            }
            layers.insert(layers.end(), {intervals, dots});
        }
        return Overlay{layers, widestGap(subgroups, cursor.threshold)};
    };
    return figure;
}

Figure buildSubgroupCalibration(const View& view, const Options& options, const Job& job) {
    if (!showsProbability(view.run->scale()))
        return marginsRefused();
    Subgroups subgroups = subgroupsOf(*shownRows(view), options[keys::subgroups], job);
    const QString leftOut = keepLargest(subgroups, 6);
    Figure figure = calibrationFrame(shownRows(view)->thresholds);
    figure.note = joined({rowsName(*view.run, view.subset), Text::tr("bars: 95% intervals"), leftOut});
    // About five bins hold the rows, however low the probabilities of a rare outcome stay.
    const double highest = shownScore(view.run->scale(), std::ranges::max(shownRows(view)->scores));
    const auto bins = static_cast<int>(std::lround(5 / std::max(highest, 0.01)));
    for (std::size_t index = 0; index < subgroups.size(); ++index)
        addReliabilityCurve(figure, subgroups[index].name, unpinnedInk(view, index),
                            reliabilityBins(subgroups[index].rows->thresholds, bins));
    return figure;
}

FigureKind subgroupKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = [](const View& view) { return view.run && shownRows(view)->table->columns().size() > 1; },
            .needs = Text::tr("Subgroups need a column besides the label."),
            .options = subgroupOptions,
            .build = build};
}

} // namespace

FigureKind subgroupsKind() {
    FigureKind kind = subgroupKind("subgroups", Text::tr("Subgroups"), inFocus<buildSubgroupTable>);
    kind.wide = true;
    return kind;
}

FigureKind subgroupRatesKind() {
    return subgroupKind("subgroup-rates", Text::tr("Rates by subgroup"), inFocus<buildSubgroupRates>);
}

FigureKind subgroupCalibrationKind() {
    return subgroupKind("subgroup-calibration", Text::tr("Calibration by subgroup"), inFocus<buildSubgroupCalibration>);
}

} // namespace cutpoint
