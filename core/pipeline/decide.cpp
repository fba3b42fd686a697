#include "core/pipeline/decide.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/base/wording.h"
#include "core/experiment/keys.h"
#include "core/metrics/threshold_rule.h"
#include "core/pipeline/out_of_fold.h"

namespace cutpoint {
namespace {

/// What a rule aims at, then what it pays with.
std::pair<Metric, Metric> goalAndPrice(Rule rule) {
    switch (rule) {
    case Rule::MinPrecision:
        return {Metric::Precision, Metric::Recall};
    case Rule::MinRecall:
        return {Metric::Recall, Metric::Precision};
    case Rule::MaxFpr:
        return {Metric::Fpr, Metric::Recall};
    case Rule::MaxF1:
        return {Metric::F1, Metric::Recall};
    case Rule::MaxAccuracy:
        return {Metric::Accuracy, Metric::Recall};
    default:
        return {Metric::Recall, Metric::Fpr};
    }
}

/// "recall falls to 66%", against the default threshold.
QString changeOf(Metric metric, const Confusion& before, const Confusion& after) {
    const std::optional<double> was = valueOf(metric, before);
    const std::optional<double> is = valueOf(metric, after);
    QString clause = Text::tr("%1 is %2");
    if (was && is && *was != *is)
        clause = *is < *was ? Text::tr("%1 falls to %2") : Text::tr("%1 rises to %2");
    const MetricInfo& about = info(metric);
    return about.isShare ? clause.arg(uncapitalised(about.label), formatPercent(is))
                         : clause.arg(about.label, formatFixed(is, 2));
}

/// A sentence that says which rows chose the threshold, with places for two changes.
QString choiceSentence(const Run& run, bool expected) {
    const TuningSource source = tuningSource(*run.unwound().fit, run.data->train);
    if (expected)
        return Text::tr("With each fold judged at the threshold that the other folds chose, %1 and %2.");
    if (run.tuning == run.rows(Subset::Test))
        return Text::tr("Here %1 and %2. The rows that chose the threshold are those reported, so this is a little "
                        "optimistic.");
    if (source == TuningSource::InnerFolds)
        return Text::tr("On out-of-fold scores of the training rows, %1 and %2.");
    return source == TuningSource::OutOfBag ? Text::tr("On out-of-bag scores of the training rows, %1 and %2.")
                                            : Text::tr("On the training rows, %1 and %2.");
}

/// The reported rows in folds: those of k-fold, or else inner folds. None if the rows are too few.
std::vector<ScoredRowsPtr> reportedFolds(const Run& run) {
    std::vector<ScoredRowsPtr> parts(run.folds.size());
    std::ranges::transform(run.folds, parts.begin(), &Fold::test);
    if (!parts.empty())
        return parts;
    const ScoredRows& rows = *run.train;
    LabelledRows labelled = run.data->train;
    labelled.classes = {rows.labels, 2}; // of many classes, the one in focus and the rest
    labelled.times.reset();              // every reported row is to be in a fold
    if (maxFolds(labelled) < 2)
        return {};
    const ScoreMatrix scores(rows.scores);
    for (const Split& split : Splitter(run.fit->recipe).innerFolds(labelled))
        parts.push_back(scoredRows(labelled.at(split.test), scores.at(split.test), run.scale()));
    return parts;
}

/// Empty unless the rule chooses among the rows that are reported, and they are enough to make folds of.
std::optional<Confusion> expectedCounts(const Run& run, const Decision& decision) {
    const ScoredRows& rows = *run.tuning;
    if (run.tuning != run.rows(Subset::Test))
        return std::nullopt;
    const std::vector<ScoredRowsPtr> parts = reportedFolds(run);
    std::vector<const ThresholdTable*> folds(parts.size());
    std::ranges::transform(parts, folds.begin(), [](const ScoredRowsPtr& part) { return &part->thresholds; });
    if (folds.empty())
        return std::nullopt;
    return crossValidatedCounts(rows.thresholds, folds, decision, run.fit->defaultThreshold());
}

/// Where no rule chooses.
double givenThreshold(const Run& run, const Decision& decision) {
    return (run.train->confidences ? decision.confidence : decision.value).value_or(run.fit->defaultThreshold());
}

} // namespace

Threshold thresholdFor(const Run& run, const Decision& decision) {
    const Threshold usual = givenThreshold(run, decision);
    return decision.rule == Rule::None || !run.tuning
               ? usual
               : chooseThreshold(run.tuning->thresholds, decision).value_or(usual);
}

Verdict decide(const Run& run, const Decision& decision) {
    const double usual = run.fit->defaultThreshold();
    if (decision.rule == Rule::None || !run.tuning)
        return {givenThreshold(run, decision)};

    const ThresholdTable& scores = run.tuning->thresholds;
    const auto [goal, price] = goalAndPrice(decision.rule);
    const std::optional<Threshold> chosen = chooseThreshold(scores, decision);
    if (!chosen) {
        const QString message = Text::tr("%1 cannot reach %2 at any threshold, so the threshold stays at %3.")
                                    .arg(info(goal).label, formatPercent(decision.target), formatNumber(usual));
        return {usual, message,
                Warning{warning_codes::targetUnreachable, message,
                        Remedy{Text::tr("Change the target"), keys::thresholdTarget}}};
    }
    const Confusion before = scores.at(usual);
    const std::optional<Confusion> expected = expectedCounts(run, decision);
    const Confusion after = expected.value_or(scores.at(*chosen));
    QString explanation =
        choiceSentence(run, expected.has_value()).arg(changeOf(goal, before, after), changeOf(price, before, after));
    if (decision.rule == Rule::MinRecall && scores.at(*chosen).called() == scores.size())
        explanation.prepend(
            Text::tr("Only flagging every row meets this goal, as positive rows have the lowest score.") + ' ');
    if (run.train->many)
        explanation.prepend(Text::tr("The goal is for %1 against the rest.").arg(quoted(run.label().positiveName)) +
                            ' ');
    return {*chosen, explanation, {}, expected};
}

} // namespace cutpoint
