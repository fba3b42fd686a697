#include "core/output/report_summary.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/figures/parts.h"
#include "core/figures/use/cost.h"

#include <cmath>

namespace cutpoint {
namespace {

Confusion reportedCounts(const Run& run, const Verdict& verdict) {
    return verdict.expected.value_or(run.rows(Subset::Test)->thresholds.at(verdict.threshold));
}

/// With a space in front, or empty.
QString expectationSentence(const Verdict& verdict) {
    return verdict.expected ? ' ' + Text::tr("Those shares are what new rows can expect: each fold was judged at the "
                                             "threshold that the other folds chose.")
                            : QString();
}

QString summaryOfClasses(const Run& run, const Verdict& verdict) {
    const ScoredRows& rows = *run.rows(Subset::Test);
    const ClassConfusion counts = rows.matrixAt(verdict.threshold);
    const auto share = [&](Metric metric) { return formatPercent(rows.metricAt(metric, verdict.threshold)); };
    QStringList sentences{
        Text::tr("%1 for the %2 classes of %3. On %4 %5 rows, accuracy is %6 (always the commonest class: %7), and the "
                 "mean recall of the classes is %8.")
            .arg(run.fit->family->label, formatCount(counts.classCount()), isolated(run.data->label.column),
                 formatCount(counts.decided()), subsetName(run, Subset::Test).toLower(), share(Metric::Accuracy),
                 share(Metric::BaselineAccuracy), formatPercent(macroAverage(Metric::Recall, counts)))};
    if (rows.confidences)
        sentences << Text::tr("A further %1 rows were left undecided.").arg(formatCount(counts.undecided()));
    sentences << verdict.explanation
              << Text::tr("The mean area under the classes' ROC curves is %1.").arg(formatScore(rows.rocAuc()));
    sentences.removeAll(QString());
    return sentences.join(' ');
}

/// The counts among so many rows, at the sample's prevalence or the one that is given. Both classes must have rows.
Confusion scaledCounts(const Confusion& counts, double prevalence, std::size_t rows) {
    const auto part = [](double share, std::size_t whole) {
        return static_cast<std::size_t>(std::llround(share * static_cast<double>(whole)));
    };
    const std::size_t positives = part(prevalence, rows);
    const std::size_t tp = part(valueOf(Metric::Recall, counts).value(), positives);
    const std::size_t fp = part(valueOf(Metric::Fpr, counts).value(), rows - positives);
    return {tp, fp, positives - tp, rows - positives - fp};
}

bool hasBothClasses(const Confusion& counts) {
    return counts.positives() > 0 && counts.negatives() > 0;
}

/// Natural frequencies, which people read more surely than rates (Gigerenzer and Hoffrage, 1995).
QString frequencySentences(const Confusion& counts, const Decision& decision, const Threshold& threshold) {
    constexpr double enoughPositives = 20;
    const double prevalence = decision.prevalence.value_or(ratio(counts.positives(), counts.total()).value());
    std::size_t rows = 100;
    while (prevalence * static_cast<double>(rows) < enoughPositives && rows < 1'000'000)
        rows *= 10;
    const Confusion scaled = scaledCounts(counts, prevalence, rows);
    return (decision.prevalence ? Text::tr("Of every %1 rows where it will be used, %2 are taken to be positive.")
                                : Text::tr("Of every %1 rows like these, about %2 are positive."))
               .arg(formatCount(rows), formatCount(scaled.positives())) +
           ' ' +
           Text::tr("At the threshold of %1 the model flags about %2: %3 rightly and %4 by mistake. It misses %5 of "
                    "the %6 positive rows.")
               .arg(formatNumber(threshold, 3), formatCount(scaled.called()), formatCount(scaled.tp),
                    formatCount(scaled.fp), formatCount(scaled.fn), formatCount(scaled.positives()));
}

QString testingSentence(const Run& run) {
    const bool unseen = run.test || !run.folds.empty() || run.fit->family->outOfBag;
    const QString rows = formatCount(run.rows(Subset::Test)->rows.size());
    if (unseen)
        return Text::tr("It was tested on %1 rows that it had not learned from.").arg(rows);
    return Text::tr("No rows were held out: it was tested on the same %1 rows that set it up, so it may do worse on "
                    "new ones.")
        .arg(rows);
}

} // namespace

QString summaryOf(const Run& run, const Verdict& verdict) {
    if (run.train->many)
        return summaryOfClasses(run, verdict);
    const Threshold& threshold = verdict.threshold;
    const ScoredRows& rows = *run.rows(Subset::Test);
    const Confusion counts = reportedCounts(run, verdict);
    const auto share = [&](Metric metric) { return formatMetric(metric, valueOf(metric, counts)); };
    return Text::tr("%1 for %2. On %3 %4 rows, at threshold %5, accuracy is %6 (always the commoner class: %7), "
                    "precision %8 and recall %9.")
               .arg(run.fit->family->label, isolated(run.data->label.positive), formatCount(counts.total()),
                    subsetName(run, Subset::Test).toLower(), formatNumber(threshold), share(Metric::Accuracy),
                    share(Metric::BaselineAccuracy), share(Metric::Precision), share(Metric::Recall)) +
           expectationSentence(verdict) + ' ' +
           Text::tr("The area under the ROC curve is %1.").arg(formatScore(rows.ranking.rocAuc));
}

QStringList plainSummaryOf(const Run& run, const Decision& decision, const Verdict& verdict) {
    const QString family = uncapitalised(run.fit->family->label);
    if (run.train->many)
        return {Text::tr("The model (%1) gives each row one of the classes of %2.")
                        .arg(family, quoted(run.data->label.column)) +
                    ' ' + testingSentence(run),
                summaryOfClasses(run, verdict)};
    QStringList paragraphs{
        Text::tr("The model (%1) flags the rows that are likely to be positive, which here means %2.")
            .arg(family, isolated(run.data->label.positive)) +
        ' ' + testingSentence(run)};
    const Confusion counts = reportedCounts(run, verdict);
    if (hasBothClasses(counts))
        paragraphs << frequencySentences(counts, decision, verdict.threshold) + expectationSentence(verdict);
    if (const QString cost = costSentence(counts, decision); weighsCosts(decision) && !cost.isEmpty())
        paragraphs << Text::tr(
                          "A row that is flagged by mistake costs %1, and one that is missed %2. On those terms, %3.")
                          .arg(formatNumber(decision.fpCost), formatNumber(decision.fnCost), cost);
    return paragraphs;
}

TitledSheet plainMetricsOf(const Run& run, const Decision& decision, const Verdict& verdict) {
    const Confusion counts = reportedCounts(run, verdict);
    const ClusteredCounts clustered = run.rows(Subset::Test)->clusteredAt(verdict.threshold);
    const bool elsewhere = decision.prevalence && hasBothClasses(counts);
    const Confusion inUse = elsewhere ? scaledCounts(counts, *decision.prevalence, 1'000'000'000) : counts;
    const std::vector<std::pair<Metric, QString>> lines{
        {Metric::Recall, Text::tr("Positive rows that are flagged (recall)")},
        {Metric::Specificity, Text::tr("Negative rows that are not flagged (specificity)")},
        {Metric::Precision, Text::tr("Flagged rows that are positive (precision)")},
        {Metric::Npv, Text::tr("Unflagged rows that are negative (negative predictive value)")},
        {Metric::Accuracy, Text::tr("All rows that are called rightly (accuracy)")},
        {Metric::BaselineAccuracy, Text::tr("The same with no model, always giving the commoner answer")}};
    TitledSheet table{Text::tr("How well it does"),
                      {{Text::tr("Share of"), Text::tr("Value"), Text::tr("95% interval")}}};
    for (const auto& [metric, words] : lines) {
        const bool ofOneClass = metric == Metric::Recall || metric == Metric::Specificity;
        const std::optional<double> value = valueOf(metric, ofOneClass ? counts : inUse);
        const std::optional<Interval> interval =
            ofOneClass || !elsewhere ? intervalOf(metric, counts, clustered) : std::nullopt;
        const auto percent = [](double share) { return formatPercent(share); };
        table.sheet.rows.append(
            {{words},
             {formatPercent(value), value},
             interval ? Sheet::Cell{formatInterval(*interval, percent), interval->low} : Sheet::Cell()});
    }
    table.note = elsewhere
                     ? Text::tr("The last four are for a prevalence of %1.").arg(formatPercent(decision.prevalence))
                     : Text::tr("The last four change where positive rows are rarer or commoner than here.");
    return table;
}

bool weighsCosts(const Decision& decision) {
    return decision.rule == Rule::Cost || decision.fpCost != Decision().fpCost || decision.fnCost != Decision().fnCost;
}

} // namespace cutpoint
