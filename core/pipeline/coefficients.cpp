#include "core/pipeline/coefficients.h"

#include "core/base/text.h"
#include "core/pipeline/model_warnings.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// For each term, the scaling that a coefficient undoes.
std::vector<Scale> reportedScales(const Encoder& encoder) {
    std::vector<Scale> scales(encoder.terms.size());
    if (!hasProducts(encoder))
        std::ranges::transform(encoder.terms, scales.begin(),
                               [&](const Term& term) { return encoder.inputs[term.inputs.front()].scale; });
    return scales;
}

void explainInvalidErrors(const Run& run, Coefficients& table) {
    const ModelSettings& model = run.recipe.model;
    const LinearFit& fit = *run.fit->linear();
    if (model.kind != ModelKind::Logistic) {
        table.whyNoErrors = Text::tr("An SVM's margins are not log-odds, so its weights have no odds ratios.");
    } else if (model.isPenalised()) {
        table.whyNoErrors = Text::tr("A penalty shrinks the weights, so intervals and p-values would mislead.");
        table.remedy = Remedy{model.l1 > 0 ? Text::tr("Remove L1") : Text::tr("Remove L2"),
                              model.l1 > 0 ? "model.l1" : "model.l2", 0};
    } else if (model.classWeight != ClassWeight::None) {
        table.whyNoErrors = Text::tr("Class weights count rows unequally, so intervals and p-values would mislead.");
        table.remedy = Remedy{Text::tr("Remove the class weights"), "model.class_weight", "none"};
    } else if (fit.termination == Termination::Separated) {
        table.whyNoErrors = Text::tr("The classes are separated, so the weights have no finite estimate.");
        table.remedy = firthRemedy();
    } else if (fit.termination != Termination::Converged) {
        table.whyNoErrors = Text::tr("Intervals and p-values hold at the optimum, and this fit has not converged.");
        if (fit.termination == Termination::EpochLimit && run.state == Run::State::Finished)
            table.remedy = convergenceRemedy(run.recipe.solver, fit);
    }
}

/// The intercept in the file's units is a weighted sum of the scaled weights and intercept.
double interceptVariance(std::span<const double> covariance, std::span<const Scale> scales) {
    std::vector<double> factors;
    for (const Scale& scale : scales)
        factors.push_back(scale(0));
    factors.push_back(1);
    double variance = 0;
    for (std::size_t row = 0; row < factors.size(); ++row)
        for (std::size_t column = 0; column < factors.size(); ++column)
            variance += factors[row] * covariance[row * factors.size() + column] * factors[column];
    return variance;
}

void addErrors(const Run& run, Coefficients& table, const Job& job) {
    const Encoder& encoder = run.fit->encoder;
    const LabelledRows& rows = run.data->train;
    const std::vector<double> matrix =
        covariance(run.fit->linear()->model, encoder.encode(*rows.table, rows.rows, job), job);
    if (matrix.empty()) {
        table.whyNoErrors =
            Text::tr("There are too many terms, or they are too nearly redundant, for standard errors.");
        return;
    }
    const auto setError = [](Coefficient& coefficient, double error) {
        coefficient.standardError = error;
        coefficient.odds = waldOddsRatio(coefficient.value, error);
    };
    const std::vector<Scale> scales = reportedScales(encoder);
    for (std::size_t term = 0; term < scales.size(); ++term)
        setError(table.terms[term], std::sqrt(matrix[term * (scales.size() + 2)]) / scales[term].spread);
    setError(table.intercept, std::sqrt(interceptVariance(matrix, scales)));
}

} // namespace

bool hasProducts(const Encoder& encoder) {
    return !encoder.terms.empty() && encoder.terms.back().isProduct();
}

LinearModel inFileUnits(const Encoder& encoder, const LinearModel& model) {
    LinearModel unscaled = model;
    const std::vector<Scale> scales = reportedScales(encoder);
    for (std::size_t term = 0; term < scales.size(); ++term) {
        unscaled.intercept += model.weights[term] * scales[term](0);
        unscaled.weights[term] = model.weights[term] / scales[term].spread;
    }
    return unscaled;
}

Coefficients coefficients(const Run& run, const Job& job) {
    const Encoder& encoder = run.fit->encoder;
    const LinearModel model = inFileUnits(encoder, run.fit->linear()->model);
    Coefficients table{{Text::tr("(intercept)"), model.intercept}};
    for (std::size_t term = 0; term < model.weights.size(); ++term)
        table.terms.push_back({encoder.terms[term].name, model.weights[term]});
    explainInvalidErrors(run, table);
    if (table.whyNoErrors.isEmpty())
        addErrors(run, table, job);
    return table;
}

} // namespace cutpoint
