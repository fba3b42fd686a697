#include "core/pipeline/decide.h"

#include "core/base/text.h"
#include "core/metrics/threshold_rule.h"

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

/// "Recall falls to 66%.", against the default threshold.
QString changeOf(Metric metric, const Confusion& before, const Confusion& after) {
    const std::optional<double> was = valueOf(metric, before);
    const std::optional<double> is = valueOf(metric, after);
    QString sentence = Text::tr("%1 is %2.");
    if (was && is && *was != *is)
        sentence = *is < *was ? Text::tr("%1 falls to %2.") : Text::tr("%1 rises to %2.");
    return sentence.arg(info(metric).label, info(metric).isShare ? formatPercent(is) : formatFixed(is, 2));
}

QString whereChosen(const Run& run) {
    if (!run.folds.empty())
        return Text::tr("Chosen on the out-of-fold scores that are also reported, so a little optimistic.");
    if (run.fit->linear())
        return Text::tr("Chosen on out-of-fold scores of the training rows.");
    if (run.fit->forest())
        return Text::tr("Chosen on out-of-bag scores of the training rows.");
    return run.test ? Text::tr("Chosen on the training rows.")
                    : Text::tr("Chosen on the rows that are also reported, so a little optimistic.");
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
                Warning{"target-unreachable", message, Remedy{Text::tr("Change the target"), "threshold.target"}}};
    }
    const Confusion before = scores.at(usual);
    const Confusion after = scores.at(*chosen);
    return {*chosen, changeOf(goal, before, after) + " " + changeOf(price, before, after) + " " + whereChosen(run)};
}

} // namespace cutpoint
