#include "core/base/text.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/groups_note.h"
#include "core/figures/markers/kinds.h"
#include "core/figures/markers/marker_study.h"
#include "core/figures/parts.h"
#include "core/metrics/diagnostic.h"
#include "core/metrics/threshold_rule.h"

#include <algorithm>
#include <array>
#include <cmath>

// The tables of a marker study: the accuracy of each marker, each pair's difference, and all cut-offs of one marker.

namespace cutpoint {
namespace {

using MarkerRow = std::vector<Sheet::Cell>;

QString formatLikelihoodRatio(double value) {
    return std::isinf(value) ? "∞" : formatFixed(value, value < 10 ? 2 : 1);
}

/// A column of measures of a test's accuracy.
struct AccuracyMeasure {
    QString heading;
    Metric metric;
    std::optional<double> prevalence; ///< for a predictive value elsewhere than in these rows

    Sheet::Cell cell(const Confusion& counts, const ClusteredCounts& clustered, bool withInterval) const {
        const std::optional<DiagnosticEstimate> estimate =
            prevalence ? predictiveValueAt(metric, counts, clustered, *prevalence)
                       : diagnosticEstimate(metric, counts, clustered);
        if (!estimate)
            return {};
        const std::optional<Interval> interval = withInterval ? std::optional(estimate->interval) : std::nullopt;
        if (!info(metric).isShare)
            return estimateCell(estimate->value, interval, formatLikelihoodRatio);
        // At a low prevalence, the NPV would otherwise round to 100%.
        const double gap = std::min(estimate->value, 1 - estimate->value);
        const int decimals = prevalence && gap > 0 && gap < 0.01 ? 2 : 1;
        Sheet::Cell cell =
            estimateCell(estimate->value, interval, [=](double share) { return formatFixed(100 * share, decimals); });
        cell.text.insert(formatFixed(100 * estimate->value, decimals).size(), '%');
        return cell;
    }
};

std::vector<AccuracyMeasure> accuracyMeasures(std::optional<double> prevalence) {
    const auto there = [&](const QString& name) {
        return prevalence ? Text::tr("%1 at %2%").arg(name, formatNumber(100 * *prevalence, 6)) : name;
    };
    return {{Text::tr("Sensitivity"), Metric::Recall},
            {Text::tr("Specificity"), Metric::Specificity},
            {there(Text::tr("PPV")), Metric::Precision, prevalence},
            {there(Text::tr("NPV")), Metric::Npv, prevalence},
            {info(Metric::LrPositive).label, Metric::LrPositive},
            {info(Metric::LrNegative).label, Metric::LrNegative}};
}

/// Adds the accuracy at a cut-off, then its four counts.
class AccuracyColumns {
public:
    explicit AccuracyColumns(const MarkerStudy& study) : measures_(accuracyMeasures(study.prevalence)) {}

    QStringList headers() const {
        QStringList headers;
        for (const AccuracyMeasure& measure : measures_)
            headers << measure.heading;
        return headers + countHeaders();
    }

    /// The counts, the likelihood ratios, a table's `own` columns, and last the predictive values.
    QList<QStringList> dispensable(const QStringList& own) const {
        const QStringList all = headers();
        return {countHeaders(), all.mid(4, 2), own, all.mid(2, 2)};
    }

    MarkerRow after(MarkerRow row, const Marker& marker, const Confusion& counts, bool withIntervals) const {
        const ClusteredCounts clustered = marker.table.clustered(counts);
        for (const AccuracyMeasure& measure : measures_)
            row.push_back(measure.cell(counts, clustered, withIntervals));
        for (const std::size_t count : {counts.tp, counts.fp, counts.fn, counts.tn})
            row.push_back(countCell(count));
        return row;
    }

private:
    static QStringList countHeaders() { return {Text::tr("TP"), Text::tr("FP"), Text::tr("FN"), Text::tr("TN")}; }

    std::vector<AccuracyMeasure> measures_;
};

/// Each tenth of the rows is judged at the cut-off that the rule picks on the rest. The rows of each class, or whole
/// clusters, are dealt to the folds in turn.
Confusion crossValidatedAccuracy(const Marker& marker, const MarkerStudy& study) {
    constexpr std::size_t foldCount = 10;
    std::array<Scores, foldCount> scores;
    std::array<BinaryLabels, foldCount> labels;
    std::array<std::size_t, 2> dealt{};
    const auto deal = [&](RowSpan rows) {
        const std::size_t fold = dealt[study.labels[rows.front()]]++ % foldCount;
        for (const Row row : rows) {
            scores[fold].push_back(marker.raw[row]);
            labels[fold].push_back(study.labels[row]);
        }
    };
    std::ranges::for_each(study.clusters, deal);
    for (Row row = 0; study.clusters.empty() && row < study.labels.size(); ++row)
        deal({&row, 1});
    std::array<ThresholdTable, foldCount> tables;
    std::array<const ThresholdTable*, foldCount> folds{};
    for (std::size_t fold = 0; fold < foldCount; ++fold)
        folds[fold] = &(tables[fold] = {scores[fold], labels[fold], marker.table.scale()});
    return crossValidatedCounts(marker.table, folds, study.rule, shownScore(marker.table.scale(), marker.cut));
}

Figure buildMarkerAccuracy(const View& view, const Options& options, const Job& job) {
    const MarkerStudy study = markerStudy(view, options, job);
    const AccuracyColumns columns(study);
    const bool anyByRule = std::ranges::any_of(study.markers, &Marker::byRule);
    Sheet sheet{QStringList{Text::tr("Marker"), Text::tr("Positive if")} + columns.headers() +
                QStringList{Text::tr("AUC")}};
    const QStringList crossValidated{Text::tr("Sensitivity (CV)"), Text::tr("Specificity (CV)")};
    if (anyByRule)
        sheet.headers << crossValidated;
    sheet.dispensable = columns.dispensable(crossValidated);
    QStringList typed;
    for (const Marker& marker : study.markers) {
        job.checkpoint();
        // As text, the cut-off keeps its direction in an exported file.
        MarkerRow row = columns.after({{marker.name, {}, marker.ink}, {marker.cutoffCell(marker.cut).text}}, marker,
                                      marker.counts, true);
        row.push_back(estimateCell(*marker.ranking.rocAuc, marker.ranking.rocAucInterval, formatScore));
        if (marker.byRule) {
            const Confusion expected = crossValidatedAccuracy(marker, study);
            for (const Metric metric : {Metric::Recall, Metric::Specificity})
                row.push_back(AccuracyMeasure{.metric = metric}.cell(expected, {}, false));
        } else {
            typed << marker.name;
        }
        row.resize(sheet.headers.size());
        sheet.rows.append(row);
    }
    QString chosen = anyByRule ? Text::tr("Cut-offs chosen on these rows (%1)").arg(study.ruleName) : QString();
    if (anyByRule && !typed.isEmpty())
        chosen = Text::tr("%1, except for %2").arg(chosen, quotedList(typed, 3));
    return tableFigure(std::move(sheet),
                       joined({study.note(), chosen, anyByRule ? Text::tr("CV: cross-validated") : QString(),
                               Text::tr("95% intervals"), groupsNote(study.group)}));
}

Figure buildMarkerPairs(const View& view, const Options& options, const Job& job) {
    const MarkerStudy study = markerStudy(view, options, job);
    const std::vector<MarkerPair> pairs = study.pairs(job);
    Sheet sheet{{Text::tr("Pair"), Text::tr("AUC difference"), Text::tr("p")}};
    if (pairs.empty())
        return tableFigure(std::move(sheet),
                           study.markers.size() < 2 ? Text::tr("Tick a second marker to compare the two.")
                           : study.clusters.empty() ? Text::tr("The test needs two rows of each class.")
                                                    : Text::tr("Too few groups have rows of each class for a test."));
    const bool several = pairs.size() > 1;
    if (several) {
        sheet.headers << Text::tr("p (Holm)");
        sheet.dispensable = {{Text::tr("p")}};
    }
    for (const auto& [name, difference, interval, p, holmP] : pairs) {
        sheet.rows.append({{name}, estimateCell(difference, interval, formatScore), pValueCell(p)});
        if (several)
            sheet.rows.back().push_back(pValueCell(holmP));
    }
    return tableFigure(std::move(sheet), joined({Text::tr("DeLong's paired test and 95% interval"),
                                                 several ? Text::tr("Holm: for %1 pairs").arg(pairs.size()) : QString(),
                                                 groupsNote(study.group)}));
}

/// From the lowest value of the marker to the highest.
std::vector<OperatingPoint> cutoffsOf(const Marker& marker, std::size_t most) {
    std::vector<OperatingPoint> points = marker.table.curve(most);
    if (!marker.falls())
        std::ranges::reverse(points);
    return points;
}

Sheet cutoffSheet(const Marker& marker, const AccuracyColumns& columns, std::span<const OperatingPoint> points,
                  bool withIntervals) {
    Sheet sheet{QStringList{Text::tr("Positive if")} + columns.headers() + QStringList{Text::tr("Youden's index")}};
    sheet.dispensable = columns.dispensable({sheet.headers.back()});
    for (const auto& [raw, counts] : points) {
        Sheet::Cell cutoff = marker.cutoffCell(raw);
        if (counts == marker.counts)
            cutoff.ink = marker.ink;
        const double youden = 2 * *valueOf(Metric::BalancedAccuracy, counts) - 1;
        sheet.rows.emplace_back(columns.after({cutoff}, marker, counts, withIntervals)).push_back(scoreCell(youden));
    }
    return sheet;
}

Figure buildMarkerCutoffs(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t maxShown = 2000;
    constexpr std::size_t maxExported = 50'000;
    const auto study = std::make_shared<const MarkerStudy>(markerStudy(view, options, job));
    const std::shared_ptr<const Marker> marker(study,
                                               &*std::ranges::find(study->markers, options["marker"], &Marker::name));
    const AccuracyColumns columns(*study);
    const std::vector<OperatingPoint> points = cutoffsOf(*marker, maxShown);
    std::size_t all = 0;
    marker->table.forEachPoint([&](const OperatingPoint&) { ++all; });

    Figure figure = tableFigure(
        cutoffSheet(*marker, columns, points, false),
        points.size() < all ? Text::tr("%1 of the %2 cut-offs").arg(formatCount(points.size()), formatCount(all))
                            : QString());
    figure.title = Text::tr("Cut-offs of %1").arg(isolated(marker->name));
    figure.numbers = [=](const Cursor&) {
        Sheet numbers = cutoffSheet(*marker, columns, cutoffsOf(*marker, maxExported), true);
        // A file gets the bare numbers, so the heading must give their direction.
        if (marker->levels.isEmpty())
            numbers.headers[0] = marker->falls() ? Text::tr("Positive at or below") : Text::tr("Positive at or above");
        return numbers;
    };
    figure.respond = [=](const Gesture& gesture, const Cursor&) -> Action {
        if (const auto* row = std::get_if<SheetRow>(&gesture); row && row->index < std::ssize(points))
            return marker->choose(points[row->index].raw);
        return {};
    };
    return figure;
}

std::vector<OptionSpec> markerAccuracyOptions(const View& view, const Options& chosen) {
    return markerOptions(view, chosen, {"markers", "cutoffs", "prevalence", "class"});
}

std::vector<OptionSpec> markerPairsOptions(const View& view, const Options& chosen) {
    return markerOptions(view, chosen, {"markers"});
}

std::vector<OptionSpec> markerCutoffsOptions(const View& view, const Options& chosen) {
    const OptionSpec marker{"marker", Text::tr("Of"), namedChoices(markerNames(view, chosen))};
    std::vector<OptionSpec> options = markerOptions(view, chosen, {});
    options.push_back(option(chosen, marker));
    return options;
}

} // namespace

FigureKind markerAccuracyKind() {
    FigureKind kind =
        markerKind("marker-accuracy", Text::tr("Accuracy of markers"), markerAccuracyOptions, buildMarkerAccuracy);
    kind.wide = true;
    return kind;
}

FigureKind markerPairsKind() {
    return markerKind("marker-pairs", Text::tr("Differences in AUC"), markerPairsOptions, buildMarkerPairs);
}

FigureKind markerCutoffsKind() {
    return markerKind("marker-cutoffs", Text::tr("All cut-offs"), markerCutoffsOptions, buildMarkerCutoffs);
}

} // namespace cutpoint
