#include "core/pipeline/decide.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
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
    return about.isShare ? clause.arg(about.label.toLower(), formatPercent(is))
                         : clause.arg(about.label, formatFixed(is, 2));
}

/// A sentence that says which rows chose the threshold, with places for two changes.
QString choiceSentence(const Run& run) {
    const TuningSource source = tuningSource(*run.fit);
    if (!run.folds.empty() || (!run.test && source == TuningSource::TrainingRows))
        return Text::tr("Here %1 and %2. The rows that chose the threshold are those reported, so this is a little "
                        "optimistic.");
    if (source == TuningSource::InnerFolds)
        return Text::tr("On out-of-fold scores of the training rows, %1 and %2.");
    return source == TuningSource::OutOfBag ? Text::tr("On out-of-bag scores of the training rows, %1 and %2.")
                                            : Text::tr("On the training rows, %1 and %2.");
}

} // namespace

Verdict decide(const Run& run, const Decision& decision) {
    const double usual = defaultThreshold(run.scale());
    if (decision.rule == Rule::None || !run.tuning)
        return {decision.value.value_or(usual)};

    const ThresholdTable& scores = run.tuning->thresholds;
    const auto [goal, price] = goalAndPrice(decision.rule);
    const std::optional<double> chosen = chooseThreshold(scores, decision);
    if (!chosen) {
        const QString message = Text::tr("%1 cannot reach %2 at any threshold, so the threshold stays at %3.")
                                    .arg(info(goal).label, formatPercent(decision.target), formatNumber(usual));
        return {usual, message,
                Warning{warning_codes::targetUnreachable, message,
                        Remedy{Text::tr("Change the target"), keys::thresholdTarget}}};
    }
    const Confusion before = scores.at(usual);
    const Confusion after = scores.at(*chosen);
    return {*chosen, choiceSentence(run).arg(changeOf(goal, before, after), changeOf(price, before, after))};
}

} // namespace cutpoint
