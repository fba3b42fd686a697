#include "core/families/linear/collinearity.h"
#include "core/families/linear/crude.h"
#include "core/families/linear/inference.h"
#include "core/model/json.h"

#include <array>

namespace cutpoint {
namespace {

QJsonObject estimateJson(const Estimate& estimate) {
    const OddsRatio odds = estimate.odds.value_or(OddsRatio{NAN, {NAN, NAN}, NAN, NAN});
    return {{"value", numberJson(odds.value)},
            {"low", numberJson(odds.interval.low)},
            {"high", numberJson(odds.interval.high)},
            {"p", numberJson(odds.p)},
            {"standard_error", numberJson(estimate.odds ? estimate.standardError : NAN)}};
}

QJsonObject oddsRatiosJson(const Inference& inference) {
    const std::vector<std::optional<Estimate>> crude = crudeEstimates(*inference.exact);
    const Collinearity collinearity(*inference.exact);
    std::map<QString, QJsonValue> ratios;
    for (std::size_t term = 0; term < inference.terms.size(); ++term) {
        QJsonObject json = estimateJson(inference.terms[term]);
        json["vif"] = numberJson(collinearity.vif({term}));
        if (crude[term])
            json["crude"] = estimateJson(*crude[term]);
        ratios[inference.terms[term].term] = json;
    }
    return objectOf(ratios);
}

} // namespace

void addInference(QJsonObject& json, const Fit& fit, const Dataset& data) {
    const Job job;
    const Inference inference = infer(fit, data, job);
    QJsonObject summary{{"rows", static_cast<qint64>(inference.rows)},
                        {"events", static_cast<qint64>(inference.events)}};
    if (!inference.whyNone.isEmpty()) {
        summary["note"] = inference.whyNone;
        json["inference"] = summary;
        return;
    }
    summary["log_likelihood"] = numberJson(inference.logLikelihood);
    summary["aic"] = numberJson(inference.aic);
    summary["bic"] = numberJson(inference.bic);
    summary["mcfadden"] = numberJson(inference.mcFadden);
    summary["nagelkerke"] = numberJson(inference.nagelkerke);
    summary["p"] = inference.overallTest ? numberJson(inference.overallTest->p) : QJsonValue();
    summary["intervals"] = std::array{"wald", "clustered", "profile"}[static_cast<int>(inference.errors)];
    summary["separating"] = QJsonArray::fromStringList(inference.separating);
    json["inference"] = summary;
    json["odds_ratios"] = oddsRatiosJson(inference);
}

} // namespace cutpoint
