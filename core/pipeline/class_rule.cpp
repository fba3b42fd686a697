#include "core/pipeline/class_rule.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <map>

namespace cutpoint {
namespace {

/// By its name, or by any of its values in any spelling.
std::optional<int> classNamed(const Label& label, const QString& name) {
    if (const qsizetype id = label.classNames().indexOf(name); id >= 0)
        return id;
    const auto found = std::ranges::find_if(label.classes, [key = spellingKey(name)](const QStringList& values) {
        return std::ranges::count(values, key, spellingKey) > 0;
    });
    return found == label.classes.end() ? std::nullopt : std::optional<int>(found - label.classes.begin());
}

} // namespace

ClassRule classRule(const Run& run, const Decision& decision) {
    const Label& label = run.data->label;
    if (!label.hasManyClasses())
        return {};
    ClassRule rule{.focus = classNamed(label, decision.focus).value_or(0)};
    if (decision.value || decision.rule != Rule::None)
        rule.kind = ClassRule::Kind::Threshold;
    else if (decision.confidence && showsProbability(run.scale()))
        rule.kind = ClassRule::Kind::Confidence;
    return rule;
}

std::optional<Warning> decisionMisfit(const Run& run, const Decision& decision) {
    const Label& label = run.data->label;
    const auto misfit = [](const QString& message, const Remedy& remedy) {
        return Warning{warning_codes::decisionMisfit, message, remedy};
    };
    const Remedy noFocus{Text::tr("Clear the class in focus"), keys::thresholdClass, ""};
    if (!label.hasManyClasses() && !decision.focus.isEmpty())
        return misfit(Text::tr("A class in focus (threshold.class) needs more than two classes. Of two, choose the "
                               "positive one (label.positive)."),
                      noFocus);
    if (!label.hasManyClasses() && decision.confidence)
        return misfit(Text::tr("A least confidence (threshold.confidence) needs more than two classes."),
                      {Text::tr("Decide every row"), keys::thresholdConfidence, QJsonValue()});
    if (!decision.focus.isEmpty() && !classNamed(label, decision.focus))
        return misfit(Text::tr("The label %1 has no class %2 (threshold.class).")
                              .arg(quoted(label.column), quoted(decision.focus)) +
                          suggestion(decision.focus, label.classNames()),
                      noFocus);
    if (decision.confidence && !showsProbability(run.scale()))
        return misfit(Text::tr("A least confidence (threshold.confidence) needs probabilities, and this model gives "
                               "margins. Calibrate it (model.calibration)."),
                      {Text::tr("Calibrate (Platt)"), keys::modelCalibration, "platt"});
    if (const Table& table = *run.rows(Subset::Test)->table;
        !decision.subgroups.isEmpty() && !table.find(decision.subgroups))
        return misfit(Text::tr("%1 has no column %2 (subgroups).").arg(table.name, quoted(decision.subgroups)) +
                          suggestion(decision.subgroups, table.names()),
                      {Text::tr("Clear the subgroups"), keys::subgroups, ""});
    return {};
}

RunPtr withRule(const RunPtr& run, const ClassRule& rule) {
    if (!run->data->label.hasManyClasses())
        return run;

    const auto ruled = std::make_shared<Run>(*run);
    std::vector<ScoredRowsPtr*> all{&ruled->train, &ruled->test, &ruled->tuning};
    for (Fold& fold : ruled->folds)
        all.push_back(&fold.test);
    // Rows that were one object stay one.
    std::map<ScoredRowsPtr, ScoredRowsPtr> called;
    for (ScoredRowsPtr* rows : all) {
        if (!*rows || (*rows)->calls->rule() == rule)
            continue;
        ScoredRowsPtr& again = called[*rows];
        if (!again)
            again = calledRows(**rows, rule);
        *rows = again;
    }
    return called.empty() ? run : ruled;
}

} // namespace cutpoint
