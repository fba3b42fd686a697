#include "core/families/linear/inference.h"

#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/experiment/keys.h"
#include "core/families/linear/exact_fit.h"
#include "core/families/linear/linear_classifier.h"
#include "core/features/bound_input.h"
#include "core/features/redundancy.h"
#include "core/metrics/clustered_error.h"
#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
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
        if (dense && !rangeOf(dense->values).hasMissing)
            return;
        const Buffer<double> cells = column.values(rows.rows);
        for (Row position = 0; position < cells.size(); ++position)
            if (std::isnan(cells[position]))
                gaps[index].push_back(position);
    });
    if (std::ranges::all_of(gaps, &Rows::empty))
        return rows;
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

OddsSample sampleFor(const Fit& fit, LabelledRows rows, const Job& job) {
    // Each term takes some fifty steps of Firth's descent, at rows × terms² apiece.
    constexpr double maxProfileCost = 5e8;
    OddsSample sample{.rows = std::move(rows), .firth = LinearClassifier::of(fit)->settings().firth, .job = job};
    sample.clusters = positionsByGroup(sample.rows);
    const double cost = static_cast<double>(sample.rows.rows.size()) * std::pow(fit.encoder.terms.size() + 5, 3);
    if (sample.clusters.size() > 1) {
        sample.errors = Errors::Clustered;
        sample.effectiveClusters = effectiveCount(sample.clusters);
    } else if (sample.firth && cost <= maxProfileCost) {
        sample.errors = Errors::Profile;
    }
    for (const auto& [name, unit] : fit.recipe.features.units)
        sample.units[sample.rows.table->column(name).name] = unit;
    return sample;
}

/// Whether training reached an unpenalised or Firth optimum.
bool isExact(const Fit& fit) {
    return !LinearClassifier::of(fit)->settings().isPenalised() && fit.progress().converged();
}

/// Whether the model itself is the fit that is wanted.
bool servesForInference(const Fit& fit, const Dataset& data, const LabelledRows& rows) {
    return rows.rows == data.train.rows && isExact(fit) && fit.recipe.solver == SolverSettings() &&
           LinearClassifier::of(fit)->settings().classWeight == ClassWeight::None;
}

/// Whether further rows, with no gaps, could change nothing in an encoder but its scales.
bool keepsItsTerms(const Encoder& encoder, const Dataset& data) {
    qsizetype terms = 0;
    for (const BoundInput& bound : bindInputs(encoder, *data.train.table)) {
        const Input& input = *bound.input;
        if (input.logShift ||
            (input.isCategory() && std::count(bound.levels.begin() + 1, bound.levels.end(), BoundInput::unseen) > 0))
            return false;
        terms += input.isCategory() ? input.levels.size() - 1 : 1;
    }
    return std::ssize(encoder.inputs) == data.features.size() && std::ssize(encoder.terms) == terms &&
           std::ranges::none_of(encoder.terms, &Term::isProduct);
}

/// `complete` says that the sample has every labelled row.
std::shared_ptr<const ExactFit> fitAgain(const Fit& fit, const Dataset& data,
                                         const std::shared_ptr<const OddsSample>& sample, bool complete) {
    const auto& [rows, job] = std::tie(sample->rows, sample->job);
    const Table& table = *rows.table;
    const LinearModel& trained = *fit.model->linear();
    const auto withTrainedTerms = [&](MatrixPtr x, const LinearModel& optimum) {
        return std::make_shared<const ExactFit>(sample, fit.encoder, Overlap(rows, std::move(x), optimum));
    };
    const auto encoded = [&table, &fit, &sample] {
        return std::make_shared<const DesignMatrix>(fit.encoder.encode(table, sample->rows.rows, sample->job));
    };
    if (servesForInference(fit, data, rows)) {
        const MatrixPtr kept = fit.matrix.lock();
        return withTrainedTerms(kept ? kept : encoded(), trained);
    }
    if (complete && isExact(fit) && !sample->firth && keepsItsTerms(fit.encoder, data)) {
        // Terms that are independent and do not separate in some rows stay so in more, and the optimum is near.
        MatrixPtr x = encoded();
        const LinearFit refit = fitLinear(*x, rows.classes.binary(), {}, {}, Random(0), job, {.warmStart = &trained});
        if (refit.termination == Termination::Converged)
            return withTrainedTerms(std::move(x), refit.model);
    }
    FeatureSettings settings = fit.recipe.features;
    settings.scaling = Scaling::ZScore;
    Warnings ignored;
    Encoder encoder = learnEncoder(table, rows.rows, data.features, settings, job, ignored);
    DesignMatrix x = encoder.encode(table, rows.rows, job);
    setAsideRedundant(encoder, x, table, rows.rows, job);
    return std::make_shared<const ExactFit>(sample, encoder, sample->optimum(encoder, std::move(x)));
}

void addEstimates(Inference& result, const ExactFit& exact, TermIntervals intervals) {
    const QStringList names = exact.encoder.termNames() << Text::tr("(intercept)");
    result.terms = exact.estimates(exact.coefficients, intervals == TermIntervals::Best);
    for (qsizetype k = 0; k < names.size(); ++k)
        result.terms[k].term = names[k];
    result.intercept = result.terms.back();
    result.terms.pop_back();
    for (const Estimate& estimate : result.terms)
        if (!estimate.odds)
            result.separating << estimate.term;
}

void addFitStatistics(Inference& result, const ExactFit& exact) {
    const auto rows = static_cast<double>(result.rows);
    const auto events = static_cast<double>(result.events);
    const auto parameters = static_cast<double>(result.terms.size() + 1);
    const double null = events * std::log(events / rows) + (rows - events) * std::log1p(-events / rows);
    result.logLikelihood = exact.likelihood().logValue();
    const double deviance = 2 * (result.logLikelihood - null);
    result.aic = 2 * (parameters - result.logLikelihood);
    result.bic = std::log(rows) * parameters - 2 * result.logLikelihood;
    result.mcFadden = 1 - result.logLikelihood / null;
    result.nagelkerke = std::expm1(-deviance / rows) / std::expm1(2 * null / rows);
    const auto terms = std::ssize(result.terms);
    if (result.errors == Errors::Clustered && terms > 0)
        result.overallTest = exact.waldTest(Contrasts::Identity(terms, terms + 1));
    else
        result.overallTest =
            ChiSquaredTest::of(exact.sample->firth ? exact.likelihood().penalisedRatio() : deviance, terms);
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

Inference infer(const Fit& fit, const Dataset& data, const Job& job, TermIntervals intervals) {
    Inference result{.whyNone = whyNoInference(fit)};
    if (!result.whyNone.isEmpty())
        return result;
    const LabelledRows labelled = labelledRows(data);
    const auto sample = std::make_shared<const OddsSample>(sampleFor(fit, withoutGaps(labelled, data.features), job));
    const LabelledRows& rows = sample->rows;
    result.rows = rows.rows.size();
    result.events = rows.classes.counts()[1];
    result.incomplete = labelled.rows.size() - result.rows;
    result.groups = sample->clusters.size();
    result.errors = sample->errors;
    const auto refuse = [&](const QString& why, const Remedy& remedy) {
        result.whyNone = why;
        result.remedy = remedy;
        return result;
    };
    const Remedy fewerFeatures{Text::tr("Choose the features"), keys::featuresColumns};
    if (rows.classes.rarest() == 0)
        return refuse(Text::tr("Odds ratios need rows of both classes that have no missing feature."), fewerFeatures);

    try {
        result.exact = fitAgain(fit, data, sample, result.incomplete == 0);
    } catch (const InputError& error) {
        // Held-out rows may hold what training never met, such as a negative number under a logarithm.
        return refuse(error.message(), error.remedy().value_or(fewerFeatures));
    }
    const QStringList used = result.exact->encoder.columns();
    std::ranges::copy_if(data.features, std::back_inserter(result.setAside),
                         [&](const QString& name) { return !used.contains(name); });
    if (result.exact->overlap().isEmpty())
        return refuse(
            Text::tr("The classes are separated completely, so no adjusted odds ratio has a finite estimate."),
            firthRemedy());
    if (!result.exact->isRegular())
        return refuse(Text::tr("The terms are too nearly redundant for adjusted odds ratios."), fewerFeatures);
    addEstimates(result, *result.exact, intervals);
    addFitStatistics(result, *result.exact);
    if (!result.separating.isEmpty())
        result.remedy = firthRemedy();
    return result;
}

QStringList inferenceSentences(const Fit& fit, const Dataset& data) {
    if (!whyNoInference(fit).isEmpty())
        return {};
    const Job job;
    const OddsSample sample = sampleFor(fit, withoutGaps(labelledRows(data), data.features), job);
    const LabelledRows& rows = sample.rows;
    const QString source = sample.firth
                               ? Text::tr("Odds ratios come from a separate fit by Firth's method to all %1 rows with "
                                          "no missing feature (%2 events).")
                               : Text::tr("Odds ratios come from a separate unpenalised fit to all %1 rows with no "
                                          "missing feature (%2 events).");
    QString errors = Text::tr("Their intervals and p-values are Wald's.");
    if (sample.errors == Errors::Profile)
        errors = Text::tr("Their intervals and p-values are by profile penalised likelihood.");
    else if (sample.errors == Errors::Clustered)
        errors = Text::tr("Their intervals and p-values are Wald's, with sandwich standard errors clustered by %1.")
                     .arg(quoted(rows.groups->column));
    if (const std::optional<double> degrees = sample.fewDegrees(); degrees == 0)
        errors += ' ' + Text::tr("One group has most of the rows, so the intervals have no bounds.");
    else if (degrees)
        errors += ' ' + Text::tr("They use Student's t with %1 degrees of freedom, from the effective number of "
                                 "groups.")
                            .arg(*degrees);
    QStringList sentences{source.arg(formatCount(rows.rows.size()), formatCount(rows.classes.counts()[1])), errors,
                          Text::tr("Crude odds ratios come from fits of each column alone to the same rows.")};
    for (const auto& [column, unit] : sample.units)
        if (unit != 1 && data.features.contains(column))
            sentences << Text::tr("Those of %1 are for a rise of %2.").arg(quoted(column), formatNumber(unit));
    return sentences;
}

} // namespace cutpoint
