#include "core/figures/markers/marker_study.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/figures/explore/exploration.h"
#include "core/figures/markers/kinds.h"
#include "core/figures/parts.h"
#include "core/metrics/diagnostic.h"
#include "core/metrics/threshold_rule.h"
#include "core/metrics/uncertainty.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr QLatin1String markerLink("markers");

struct CutoffRule {
    Choice choice;
    Decision decision;
};

std::vector<CutoffRule> cutoffRules() {
    std::vector<CutoffRule> rules{{{"youden", Text::tr("Youden's index")}, {.rule = Rule::Youden}}};
    for (const int percent : {80, 90, 95})
        rules.push_back({{QString("sensitivity-%1").arg(percent), Text::tr("Sensitivity of at least %1%").arg(percent)},
                         {.rule = Rule::MinRecall, .target = percent / 100.0}});
    for (const int percent : {80, 90, 95})
        rules.push_back({{QString("specificity-%1").arg(percent), Text::tr("Specificity of at least %1%").arg(percent)},
                         {.rule = Rule::MaxFpr, .target = (100 - percent) / 100.0}});
    return rules;
}

QString cutoffKey(const QString& marker) {
    return "cutoff." + marker;
}

QString directionKey(const QString& marker) {
    return "direction." + marker;
}

/// Numbers, results such as yes and no, and grades that are labelled codes.
std::vector<const Column*> markerColumns(const View& view) {
    std::vector<const Column*> columns = exploredColumns(view);
    std::erase_if(columns, [](const Column* column) {
        return column->coded() && !column->labelledCodes && column->coded()->levels.size() != 2;
    });
    return columns;
}

/// Of many classes, the one that is chosen, else the one in focus.
int positiveClass(const View& view, const Options& options) {
    const Label label = exploredLabel(view);
    if (!label.hasManyClasses())
        return 1;
    const qsizetype chosen = label.classNames().indexOf(options["class"]);
    return chosen >= 0 ? static_cast<int>(chosen) : view.run ? view.run->rule().focus : 0;
}

std::optional<double> typedOption(const Options& options, const QString& key) {
    if (options[key].isEmpty())
        return {};
    bool isNumber = false;
    const double number = options[key].toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        throw InputError(Text::tr("The option %1 must be a number, not %2.").arg(quoted(key), quoted(options[key])));
    return number;
}

bool hasTwoResults(const Marker& marker) {
    const auto [lowest, highest] = std::ranges::minmax(marker.raw);
    return marker.table.atRaw(highest) == marker.table.atRaw(std::nextafter(lowest, HUGE_VAL));
}

void orient(Marker& marker, const MarkerStudy& study, const QString& direction) {
    marker.table = {marker.raw, study.labels, ScoreScale::Margin};
    marker.ranking = rankOrder(marker.table);
    // Reversing every marker whose AUC is under 0.5 would make noise look useful. Two results have no order of their
    // own.
    const std::optional<Interval>& interval = marker.ranking.rocAucInterval;
    const bool clearlyFalls = hasTwoResults(marker) ? marker.ranking.rocAuc < 0.5 : interval && interval->high < 0.5;
    const bool falls = direction == "low" || (direction != "high" && clearlyFalls);
    if (falls)
        std::ranges::transform(marker.raw, marker.raw.begin(), std::negate());
    else if (study.clusters.empty())
        return;
    marker.table = {marker.raw, study.labels, falls ? ScoreScale::Falling : ScoreScale::Margin, study.clusters};
    marker.ranking = rankOrder(marker.table);
}

void placeCutoff(Marker& marker, const Decision& rule, std::optional<double> typed) {
    marker.byRule = !typed && !hasTwoResults(marker);
    if (marker.byRule) {
        // Where the top score alone raises too many false alarms, only calling no row meets the target.
        const std::optional<Threshold> chosen = chooseThreshold(marker.table, rule);
        marker.cut = chosen ? rawCut(marker.table.scale(), *chosen) : HUGE_VAL;
    } else {
        marker.cut = typed ? rawCut(marker.table.scale(), *typed) : std::ranges::max(marker.raw);
    }
    marker.counts = marker.table.atRaw(marker.cut);
}

OptionSpec cutoffForm(const View& view, const Options& chosen) {
    OptionSpec rule{"rule", Text::tr("Goal")};
    for (const CutoffRule& each : cutoffRules())
        rule.choices.push_back(each.choice);
    OptionSpec form{.key = "cutoffs", .label = Text::tr("Cut-offs"), .parts = {option(chosen, rule)}};
    for (const QString& name : markerNames(view, chosen)) {
        const CodedCells* coded = view.table->column(name).coded();
        OptionSpec direction{directionKey(name),
                             name,
                             {{"auto", Text::tr("Automatic direction")},
                              {"high", Text::tr("Positive at or above")},
                              {"low", Text::tr("Positive at or below")}}};
        OptionSpec cutoff{.key = cutoffKey(name), .placeholder = Text::tr("By the goal")};
        if (coded && coded->levels.size() == 2) {
            direction.choices[1].label = Text::tr("Positive if %1").arg(isolated(coded->levels[1]));
            direction.choices[2].label = Text::tr("Positive if %1").arg(isolated(coded->levels[0]));
            form.parts.push_back(option(chosen, direction));
            continue;
        }
        if (coded) {
            cutoff.choices.push_back({"", cutoff.placeholder});
            for (qsizetype code = 0; code < coded->levels.size(); ++code)
                cutoff.choices.push_back({QString::number(code), coded->levels[code]});
            cutoff = option(chosen, cutoff);
        } else {
            cutoff.typed = OptionSpec::Typed::Number;
            cutoff.current = chosen[cutoff.key];
        }
        form.parts.insert(form.parts.end(), {option(chosen, direction), cutoff});
    }
    return form;
}

/// The positions among the labelled rows that have a value in every column.
Rows sharedPositions(const std::vector<Scores>& columns, std::size_t rows) {
    Rows positions = indexRange(rows);
    for (const Scores& values : columns)
        std::erase_if(positions, [&](Row position) { return !std::isfinite(values[position]); });
    return positions;
}

} // namespace

Sheet::Cell Marker::cutoffCell(double rawCutoff) const {
    if (std::isinf(rawCutoff))
        return {Text::tr("none")};
    const double value = shownScore(table.scale(), rawCutoff) + 0.0;
    const QString sign = falls() ? "≤ " : "≥ ";
    if (!levels.isEmpty())
        return {(levels.size() == 2 ? QString() : sign) + isolated(levels[static_cast<qsizetype>(value)])};
    // As few digits as still call the same rows.
    double rounded = value;
    for (int digits = 6; digits <= 17; ++digits) {
        rounded = QString::number(value, 'g', digits).toDouble();
        if (table.at(rounded) == table.atRaw(rawCutoff))
            break;
    }
    return {sign + formatExact(rounded), value};
}

SetOption Marker::choose(double rawCutoff) const {
    return {cutoffKey(name), formatExact(shownScore(table.scale(), rawCutoff) + 0.0)};
}

QStringList markerNames(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t usualCount = 3;
    const std::vector<const Column*> columns = markerColumns(view);
    QStringList names = tickedColumns(columnTicks(options, "markers", {}, columns).current);
    if (!names.isEmpty())
        return names;

    const auto explored = exploration(view, job);
    std::vector<const ColumnByClass*> usable;
    for (const ColumnByClass& each : explored->columns)
        if (std::ranges::binary_search(columns, each.column))
            usable.push_back(&each);
    // A column with many gaps would take its rows away from the others, so it comes only if there is no other.
    const auto isNearlyComplete = [&](const ColumnByClass* each) {
        return each->column->strays.empty() && 5 * each->missing <= explored->rows.size();
    };
    std::ranges::stable_sort(usable, std::greater(), [&, id = positiveClass(view, options)](const ColumnByClass* each) {
        return std::pair(isNearlyComplete(each), each->strength(id));
    });
    for (std::size_t index = 0; index < std::min(usable.size(), usualCount); ++index)
        if (index == 0 || isNearlyComplete(usable[index]))
            names << usable[index]->column->name;
    return names;
}

MarkerStudy markerStudy(const View& view, const Options& options, const Job& job) {
    constexpr qsizetype maxMarkers = 16;
    const QStringList names = markerNames(view, options, job);
    if (names.size() > maxMarkers)
        throw InputError(Text::tr("Up to %1 markers can be compared at once.").arg(maxMarkers));
    const Label label = exploredLabel(view);
    const LabelledRows labelled = exploredRows(view);
    std::vector<Scores> values;
    for (const QString& name : names) {
        refuseStrays(*view.table, view.table->column(name), view.recipe.data);
        values.push_back(view.table->column(name).values(labelled.rows));
    }
    const Rows shared = sharedPositions(values, labelled.rows.size());
    const int positive = positiveClass(view, options);

    const LabelledRows judged = labelled.at(shared);
    MarkerStudy study{.labels = judged.classes.againstRest(positive),
                      .clusters = clustersOf(judged),
                      .positive = (label.hasManyClasses() ? label.withFocus(positive) : label).positive,
                      .leftOut = labelled.rows.size() - shared.size(),
                      .unlabelled = view.table->rowCount() - labelled.rows.size(),
                      .prevalence = typedOption(options, "prevalence")};
    if (!study.clusters.empty())
        study.group = judged.groups->column;
    if (study.positives() == 0 || study.positives() == shared.size())
        throw InputError(Text::tr("The rows with a value for %1 do not hold both classes. Tick other markers.")
                             .arg(quotedList(names)));
    if (study.prevalence && (*study.prevalence <= 0 || *study.prevalence >= 1))
        throw InputError(Text::tr("The prevalence must lie between 0 and 1."));
    for (const CutoffRule& each : cutoffRules())
        if (each.choice.name == options["rule"])
            std::tie(study.rule, study.ruleName) = std::tie(each.decision, each.choice.label);

    study.markers.resize(names.size());
    parallelFor(study.markers.size(), [&](std::size_t index) {
        job.checkpoint();
        Marker& marker = study.markers[index];
        marker = {names[static_cast<qsizetype>(index)], seriesInk(index)};
        if (const CodedCells* coded = view.table->column(marker.name).coded())
            marker.levels = coded->levels;
        for (const Row position : shared)
            marker.raw.push_back(values[index][position]);
        orient(marker, study, options[directionKey(marker.name)]);
        placeCutoff(marker, study.rule, typedOption(options, cutoffKey(marker.name)));
    });

    return study;
}

QString MarkerStudy::note() const {
    return joined({Text::tr("n = %1, including %2 with %3")
                       .arg(formatCount(labels.size()), formatCount(positives()), isolated(positive)),
                   leftOut > 0 ? Text::tr("%1 left out for a missing marker").arg(formatCount(leftOut)) : QString()});
}

std::size_t MarkerStudy::positives() const {
    return std::ranges::count(labels, 1);
}

std::vector<MarkerPair> MarkerStudy::pairs(const Job& job) const {
    std::vector<Scores> placed;
    for (const Marker& marker : markers) {
        job.checkpoint();
        placed.push_back(placements(marker.raw, labels));
    }
    std::vector<MarkerPair> tested;
    std::vector<double> p;
    for (std::size_t first = 0; first < placed.size(); ++first)
        for (std::size_t second = first + 1; second < placed.size(); ++second) {
            job.checkpoint();
            const std::optional<AucComparison> test =
                comparePlacements(placed[first], placed[second], labels, clusters);
            if (!test)
                continue;
            // Markers that rank the rows alike differ by nothing, and no interval has zero width.
            const bool varies = test->interval.low < test->interval.high;
            tested.push_back({QString("%1 − %2").arg(isolated(markers[first].name), isolated(markers[second].name)),
                              test->first - test->second, varies ? std::optional(test->interval) : std::nullopt,
                              test->p});
            p.push_back(test->p);
        }
    auto pair = tested.begin();
    for (const double adjusted : holmAdjusted(p))
        (pair++)->holmP = adjusted;
    return tested;
}

std::vector<OptionSpec> markerOptions(const View& view, const Options& chosen, const QStringList& onShow) {
    std::vector<OptionSpec> options{columnTicks(chosen, "markers", Text::tr("Markers"), markerColumns(view)),
                                    cutoffForm(view, chosen),
                                    {.key = "prevalence",
                                     .label = Text::tr("Prevalence"),
                                     .current = chosen["prevalence"],
                                     .typed = OptionSpec::Typed::Share,
                                     .placeholder = Text::tr("As in these rows")}};
    if (const Label label = exploredLabel(view); label.hasManyClasses()) {
        OptionSpec& offer = options.emplace_back(OptionSpec{"class", Text::tr("Class")});
        offer.choices = namedChoices(label.classNames());
        offer.current = offer.choices[positiveClass(view, chosen)].name;
    }
    for (OptionSpec& each : options)
        each.hidden = !onShow.contains(each.key);
    return options;
}

FigureKind markerKind(const QString& id, const QString& title, decltype(FigureKind::options) options,
                      decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = [](const View& view) { return canExplore(view) && !markerColumns(view).empty(); },
            .needs = Text::tr("A marker is a column of numbers, or one with two results such as yes and no."),
            .options = options,
            .build = build,
            .linked = markerLink};
}

std::vector<PanelState> markerPanels(const std::vector<PanelState>& onShow, const Decision& decision) {
    Options options;
    if (decision.prevalence)
        options["prevalence"] = formatExact(*decision.prevalence);
    if (const auto panel = std::ranges::find_if(onShow, showsMarkers); panel != onShow.end())
        options.insert(panel->options);
    return {
        {"marker-roc", options}, {"marker-pairs", options}, {"marker-cutoffs", options}, {"marker-accuracy", options}};
}

bool showsMarkers(const PanelState& panel) {
    const FigureKind* kind = findFigureKind(panel.figure);
    return kind && kind->linked == markerLink;
}

} // namespace cutpoint
