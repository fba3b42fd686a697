#include "core/families/linear/inference.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/linear/linear_classifier.h"
#include "core/families/linear/overlap.h"
#include "core/families/linear/term_contrasts.h"
#include "core/features/redundancy.h"
#include "core/model/json.h"
#include "core/numeric/orthogonal_columns.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace cutpoint {
namespace {

/// The training and held-out rows of the data's own table, in its order.
LabelledRows labelledRows(const Dataset& data) {
    if (!data.test || data.test->table != data.train.table)
        return data.train;
    Rows rows;
    std::ranges::merge(data.train.rows, data.test->rows, std::back_inserter(rows));
    LabelledRows all = labelRows(data.label, data.train.table, rows);
    all.groups = data.train.groups;
    return all;
}

/// A column with no cells at all is no feature, and so costs no row.
LabelledRows withoutGaps(const LabelledRows& rows, const QStringList& features) {
    std::vector<Rows> gaps(features.size());
    parallelFor(gaps.size(), [&](std::size_t index) {
        const Column& column = rows.table->column(features[index]);
        const auto* dense = std::get_if<DenseCells>(column.cells.get());
        if (dense && std::ranges::none_of(dense->values, [](double cell) { return std::isnan(cell); }))
            return;
        const Buffer<double> cells = column.values(rows.rows);
        for (Row position = 0; position < cells.size(); ++position)
            if (std::isnan(cells[position]))
                gaps[index].push_back(position);
    });
    std::vector<bool> incomplete(rows.rows.size());
    for (const Rows& positions : gaps)
        for (const Row position : positions.size() < incomplete.size() ? RowSpan(positions) : RowSpan())
            incomplete[position] = true;
    Rows complete;
    for (Row position = 0; position < incomplete.size(); ++position)
        if (!incomplete[position])
            complete.push_back(position);
    return rows.at(complete);
}

/// The positions of each group's rows. None unless the groups are a column's: copies of a row may well be different
/// people.
std::vector<Rows> clustersOf(const LabelledRows& rows) {
    if (!rows.groups || rows.groups->column.isEmpty())
        return {};
    std::vector<Rows> clusters(rows.groups->of.size());
    for (Row position = 0; position < rows.rows.size(); ++position)
        clusters[rows.groups->of[rows.rows[position]]].push_back(position);
    std::erase(clusters, Rows());
    return clusters;
}

Errors errorsFor(const Fit& fit, const LabelledRows& rows) {
    // Each term takes some fifty steps of Firth's descent, at rows × terms² apiece.
    constexpr double maxProfileCost = 5e8;
    if (clustersOf(rows).size() > 1)
        return Errors::Clustered;
    const double cost = static_cast<double>(rows.rows.size()) * std::pow(fit.encoder.terms.size() + 5, 3);
    return LinearClassifier::of(fit)->settings().firth && cost <= maxProfileCost ? Errors::Profile : Errors::Wald;
}

/// Whether the model itself is the fit that is wanted.
bool servesForInference(const Fit& fit, const Dataset& data, const LabelledRows& rows) {
    const LinearSettings& settings = LinearClassifier::of(fit)->settings();
    return rows.rows == data.train.rows && !settings.isPenalised() && settings.classWeight == ClassWeight::None &&
           fit.recipe.solver == SolverSettings() && fit.progress().converged();
}

struct OwnFit {
    Encoder encoder;
    Overlap overlap;
};

OwnFit fitAgain(const Fit& fit, const Dataset& data, const LabelledRows& rows, const Job& job) {
    const Table& table = *rows.table;
    if (servesForInference(fit, data, rows))
        return {fit.encoder, {rows, fit.encoder.encode(table, rows.rows, job), *fit.model->linear()}};
    FeatureSettings settings = fit.recipe.features;
    settings.scaling = Scaling::ZScore;
    Warnings ignored;
    Encoder encoder = learnEncoder(table, rows.rows, data.features, settings, job, ignored);
    DesignMatrix x = encoder.encode(table, rows.rows, job);
    setAsideRedundant(encoder, x, table, rows.rows, job);
    if (!LinearClassifier::of(fit)->settings().firth)
        return {encoder, {encoder, rows, std::move(x), job}};
    const LinearFit firth = fitLinear(x, rows.classes.binary(), {.firth = true}, {}, Random(0), job);
    OwnFit own{encoder, {rows, std::move(x), firth.model}};
    if (firth.termination != Termination::Converged)
        own.overlap.optimum.reset();
    return own;
}

/// Restates a fit of nearly redundant columns, and its contrasts, on columns that floats can hold.
void orthogonalise(Overlap& overlap, Contrasts& contrasts, const Job& job) {
    const OrthogonalColumns columns(overlap.x, job);
    overlap.optimum = columns.fitting(margins(*overlap.optimum, overlap.x));
    overlap.x = columns.matrix();
    contrasts *= columns.toOriginal();
}

void addFitStatistics(Inference& result, const Likelihood& likelihood, bool firth) {
    const auto part = [&](std::size_t count) {
        return static_cast<double>(count) * std::log(static_cast<double>(count) / static_cast<double>(result.rows));
    };
    const double null = part(result.events) + part(result.rows - result.events);
    result.logLikelihood = likelihood.logValue();
    result.aic = 2 * (static_cast<double>(result.terms.size()) + 1 - result.logLikelihood);
    result.mcFadden = 1 - result.logLikelihood / null;
    result.p =
        chiSquaredTail(firth ? likelihood.penalisedRatio() : 2 * (result.logLikelihood - null), result.terms.size());
}

/// Returns false if the information is singular.
bool addEstimates(Inference& result, OwnFit& own, bool firth, const Job& job) {
    Overlap& overlap = own.overlap;
    const Contrasts wanted = termContrasts(own.encoder);
    std::vector<std::size_t> parameters = overlap.terms;
    parameters.push_back(own.encoder.terms.size());
    Contrasts contrasts = wanted(Eigen::all, parameters);
    if (!overlap.x.exact.empty())
        orthogonalise(overlap, contrasts, job);

    const Likelihood likelihood(overlap.x, overlap.rows.classes.binary(), *overlap.optimum, job);
    const bool clustered = result.errors == Errors::Clustered;
    Vector errors = likelihood.standardErrors(contrasts, clustered ? clustersOf(overlap.rows) : std::vector<Rows>());
    if (errors.size() == 0 || !errors.allFinite())
        return false;
    if (clustered)
        errors *= std::sqrt(static_cast<double>(result.groups) / static_cast<double>(result.groups - 1));

    const Vector values = contrasts * parametersOf(*overlap.optimum);
    const QStringList names = own.encoder.termNames() << Text::tr("(intercept)");
    result.terms.resize(names.size());
    parallelFor(names.size(), [&](std::size_t k) {
        Estimate& estimate = result.terms[k] = {names[k], values[k], errors[k]};
        if (overlap.determines(wanted.row(k)))
            estimate.odds = result.errors == Errors::Profile ? likelihood.profile(contrasts.row(k), errors[k])
                                                             : waldOddsRatio(values[k], errors[k]);
    });
    result.intercept = result.terms.back();
    result.terms.pop_back();
    for (const Estimate& estimate : result.terms)
        if (!estimate.odds)
            result.separating << estimate.term;
    addFitStatistics(result, likelihood, firth);
    return true;
}

QJsonObject estimateJson(const Estimate& estimate) {
    const OddsRatio odds = estimate.odds.value_or(OddsRatio{NAN, {NAN, NAN}, NAN, NAN});
    return {{"value", numberJson(odds.value)},
            {"low", numberJson(odds.interval.low)},
            {"high", numberJson(odds.interval.high)},
            {"p", numberJson(odds.p)},
            {"standard_error", numberJson(estimate.odds ? estimate.standardError : NAN)}};
}

} // namespace

QString whyNoInference(const Fit& fit) {
    constexpr std::size_t maxUnpenalisedTerms = 2000;
    const LinearClassifier* model = LinearClassifier::of(fit);
    if (!model)
        return Text::tr("Only logistic regression of two classes has odds ratios.");
    const LinearSettings& settings = model->settings();
    if (settings.loss != Loss::Logistic)
        return Text::tr("An SVM's margins are not log-odds, so its weights have no odds ratios.");
    const std::size_t limit = settings.isPenalised() ? maxTermsForInference : maxUnpenalisedTerms;
    if (fit.encoder.terms.size() > limit)
        return Text::tr("Odds ratios are given for up to %1 terms, and there are %2.")
            .arg(formatCount(limit), formatCount(fit.encoder.terms.size()));
    return {};
}

Inference infer(const Fit& fit, const Dataset& data, const Job& job) {
    Inference result{.whyNone = whyNoInference(fit)};
    if (!result.whyNone.isEmpty())
        return result;
    const LabelledRows labelled = labelledRows(data);
    const LabelledRows rows = withoutGaps(labelled, data.features);
    result.rows = rows.rows.size();
    result.events = rows.classes.counts()[1];
    result.incomplete = labelled.rows.size() - result.rows;
    result.groups = clustersOf(rows).size();
    result.errors = errorsFor(fit, rows);
    const auto refuse = [&](const QString& why, const Remedy& remedy) {
        result.whyNone = why;
        result.remedy = remedy;
        return result;
    };
    const Remedy fewerFeatures{Text::tr("Choose the features"), keys::featuresColumns};
    if (rows.classes.rarest() == 0)
        return refuse(Text::tr("Odds ratios need rows of both classes that have no missing feature."), fewerFeatures);

    try {
        OwnFit own = fitAgain(fit, data, rows, job);
        if (own.overlap.isEmpty())
            return refuse(Text::tr("The classes are separated completely, so no odds ratio has a finite estimate."),
                          firthRemedy());
        if (!own.overlap.optimum || !addEstimates(result, own, LinearClassifier::of(fit)->settings().firth, job))
            return refuse(Text::tr("The terms are too nearly redundant for odds ratios."), fewerFeatures);
    } catch (const InputError& error) {
        // Held-out rows may hold what training never met, such as a negative number under a logarithm.
        return refuse(error.message(), error.remedy().value_or(fewerFeatures));
    }
    if (!result.separating.isEmpty())
        result.remedy = firthRemedy();
    return result;
}

void addInference(QJsonObject& json, const Inference& inference) {
    QJsonObject summary{{"rows", static_cast<qint64>(inference.rows)},
                        {"events", static_cast<qint64>(inference.events)}};
    if (!inference.whyNone.isEmpty()) {
        summary["note"] = inference.whyNone;
        json["inference"] = summary;
        return;
    }
    summary["log_likelihood"] = numberJson(inference.logLikelihood);
    summary["aic"] = numberJson(inference.aic);
    summary["mcfadden"] = numberJson(inference.mcFadden);
    summary["p"] = numberJson(inference.p);
    summary["intervals"] = std::array{"wald", "clustered", "profile"}[static_cast<int>(inference.errors)];
    summary["separating"] = QJsonArray::fromStringList(inference.separating);
    std::map<QString, QJsonValue> ratios;
    for (const Estimate& estimate : inference.terms)
        ratios[estimate.term] = estimateJson(estimate);
    json["inference"] = summary;
    json["odds_ratios"] = objectOf(ratios);
}

QStringList inferenceSentences(const Fit& fit, const Dataset& data) {
    if (!whyNoInference(fit).isEmpty())
        return {};
    const LabelledRows rows = withoutGaps(labelledRows(data), data.features);
    const QString source = LinearClassifier::of(fit)->settings().firth
                               ? Text::tr("Odds ratios come from a separate fit by Firth's method to all %1 rows with "
                                          "no missing feature (%2 events).")
                               : Text::tr("Odds ratios come from a separate unpenalised fit to all %1 rows with no "
                                          "missing feature (%2 events).");
    QString errors = Text::tr("Their intervals and p-values are Wald's.");
    if (const Errors kind = errorsFor(fit, rows); kind == Errors::Profile)
        errors = Text::tr("Their intervals and p-values are by profile penalised likelihood.");
    else if (kind == Errors::Clustered)
        errors = Text::tr("Their intervals and p-values are Wald's, with sandwich standard errors clustered by %1.")
                     .arg(quoted(rows.groups->column));
    return {source.arg(formatCount(rows.rows.size()), formatCount(rows.classes.counts()[1])), errors};
}

} // namespace cutpoint
