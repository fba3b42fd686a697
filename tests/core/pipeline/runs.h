#pragma once

#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"
#include "core/pipeline/report.h"
#include "core/settings/fields.h"

namespace cutpoint::test {

using Settings = std::vector<std::pair<QString, QJsonValue>>;

inline Experiment with(Experiment experiment, const Settings& settings) {
    for (const auto& [key, value] : settings)
        experiment = edited(experiment, key, value);
    return experiment;
}

inline RunPtr runOf(Example example, const Settings& settings = {}) {
    return Pipeline().run(with(exampleExperiment(example), settings).recipe, Job());
}

/// What `cutpoint run` prints, less the seconds.
inline QJsonObject reportOf(const Experiment& experiment, const Observer& observer = {}) {
    RunPtr run = Pipeline().run(experiment.recipe, Job(), observer);
    if (experiment.decision.rule != Rule::None)
        run = withTuningScores(run, Job());
    run = withRuleOf(run, experiment.decision);
    QJsonObject json = report(*run, decide(*run, experiment.decision), experiment.decision);
    json.remove("seconds");
    return json;
}

/// The value at a path such as "test/intervals/recall/0".
inline QJsonValue valueAt(QJsonValue json, const QString& path) {
    for (const QString& part : path.split('/'))
        json = json.isArray() ? std::as_const(json)[part.toInt()] : std::as_const(json)[part];
    return json;
}

} // namespace cutpoint::test
