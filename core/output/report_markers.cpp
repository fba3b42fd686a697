#include "core/output/report_markers.h"

#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/metrics/diagnostic.h"
#include "core/output/report_methods.h"

#include <algorithm>

namespace cutpoint {
namespace {

QString markerParagraph(const Marker& marker) {
    const auto share = [&](Metric metric) {
        const DiagnosticEstimate estimate =
            diagnosticEstimate(metric, marker.counts, marker.table.clustered(marker.counts)).value();
        return formatEstimate(estimate.value, estimate.interval, [](double value) { return formatPercent(value); });
    };
    return Text::tr("%1 had an AUC of %2. At the cut-off %3, its sensitivity was %4 and its specificity %5.")
        .arg(quoted(marker.name), formatEstimate(*marker.ranking.rocAuc, marker.ranking.rocAucInterval, formatScore),
             marker.cutoffCell(marker.cut).text, share(Metric::Recall), share(Metric::Specificity));
}

QString differencesParagraph(const std::vector<MarkerPair>& pairs) {
    constexpr std::size_t maxListed = 3;
    if (pairs.size() > maxListed)
        return Text::tr("By DeLong's test the AUCs differed in %1 of the %2 pairs (p < 0.05 after Holm's adjustment).")
            .arg(formatCount(std::ranges::count_if(pairs, [](const MarkerPair& pair) { return pair.holmP < 0.05; })),
                 formatCount(pairs.size()));
    QStringList parts;
    for (const MarkerPair& pair : pairs)
        parts << Text::tr("%1, %2, %3")
                     .arg(pair.name, formatEstimate(pair.difference, pair.interval, formatScore), pValuePhrase(pair.p));
    return Text::tr("Differences in AUC, with DeLong's unadjusted p: %1.").arg(parts.join("; "));
}

QStringList namesOfMarkers(const MarkerStudy& study, const std::function<bool(const Marker&)>& wanted) {
    QStringList names;
    for (const Marker& marker : study.markers)
        if (wanted(marker))
            names << marker.name;
    return names;
}

QString wholeList(const QStringList& names) {
    return quotedList(names, static_cast<int>(names.size()));
}

QString judgedRowsSentence(const MarkerStudy& study) {
    return (study.markers.size() == 1 ? Text::tr("%1 was judged as a marker on %2 rows, of which %3 had %4.")
                                      : Text::tr("%1 were judged as markers on the same %2 rows, of which %3 had %4."))
        .arg(wholeList(namesOfMarkers(study, [](const Marker&) { return true; })), formatCount(study.labels.size()),
             formatCount(study.positives()), isolated(study.positive));
}

QStringList cutoffSentences(const MarkerStudy& study) {
    QStringList cutoffs;
    for (const Marker& marker : study.markers)
        cutoffs << Text::tr("%1 for %2").arg(marker.cutoffCell(marker.cut).text, quoted(marker.name));
    QStringList sentences{Text::tr("A positive result was %1.").arg(cutoffs.join(", "))};
    if (const QStringList names = namesOfMarkers(study, &Marker::byRule); !names.isEmpty())
        sentences << Text::tr("For %1 the cut-off was chosen on these rows, for the goal %2.")
                         .arg(wholeList(names), quoted(study.ruleName))
                  << Text::tr("Sensitivity and specificity were therefore also cross-validated, with each tenth of the "
                              "rows judged at the cut-off chosen on the rest.");
    return sentences;
}

} // namespace

QStringList markerSummary(const MarkerStudy& study, const Job& job) {
    QStringList paragraphs{judgedRowsSentence(study) + ' ' + Text::tr("Brackets give 95% intervals.")};
    for (const Marker& marker : study.markers)
        paragraphs << markerParagraph(marker);
    if (const std::vector<MarkerPair> pairs = study.pairs(job); !pairs.empty())
        paragraphs << differencesParagraph(pairs);
    if (std::ranges::any_of(study.markers, &Marker::byRule))
        paragraphs << Text::tr("A cut-off that was chosen on these rows may do worse on new ones.");
    return paragraphs;
}

QStringList markerSentences(const MarkerStudy& study) {
    QStringList sentences{judgedRowsSentence(study)};
    if (study.unlabelled > 0)
        sentences << Text::tr("Rows with no label (%1) were left out.").arg(formatCount(study.unlabelled));
    if (study.leftOut > 0)
        sentences
            << Text::tr("Rows that lacked any marker's value (%1) were left out.").arg(formatCount(study.leftOut));
    sentences << cutoffSentences(study)
              << Text::tr(
                     "The markers' intervals are at 95%: DeLong's for the area under the ROC curve (AUC), Wilson's "
                     "for proportions, and on the log scale for likelihood ratios.");
    if (study.prevalence)
        sentences << Text::tr("Predictive values and their intervals are for a prevalence of %1%, from the likelihood "
                              "ratios by Bayes' theorem.")
                         .arg(formatNumber(100 * *study.prevalence, 6));
    if (study.markers.size() > 1)
        sentences << (study.markers.size() == 2
                          ? Text::tr("The two AUCs were compared by DeLong's paired test.")
                          : Text::tr(
                                "Each pair of AUCs was compared by DeLong's paired test, and the p-values are also "
                                "given after Holm's adjustment."));
    if (!study.clusters.empty())
        sentences << groupsSentence(study.group);
    return sentences;
}

} // namespace cutpoint
