#include "core/families/linear/coefficients.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/linear/linear_classifier.h"
#include "core/model/solver_summary.h"

#include <algorithm>

namespace cutpoint {
namespace {

void explainInvalidErrors(const Fit& fit, Coefficients& table) {
    const LinearSettings& model = LinearClassifier::of(fit)->settings();
    const Termination termination = fit.progress().termination;
    if (model.loss != Loss::Logistic) {
        table.whyNoErrors = Text::tr("An SVM's margins are not log-odds, so its weights have no odds ratios.");
    } else if (model.isPenalised()) {
        table.whyNoErrors = Text::tr("A penalty shrinks the weights, so intervals and p-values would mislead.");
        table.remedy = Remedy{model.l1 > 0 ? Text::tr("Remove L1") : Text::tr("Remove L2"),
                              model.l1 > 0 ? keys::modelL1 : keys::modelL2, 0};
    } else if (model.classWeight != ClassWeight::None) {
        table.whyNoErrors = Text::tr("Class weights count rows unequally, so intervals and p-values would mislead.");
        table.remedy = Remedy{Text::tr("Remove the class weights"), keys::modelClassWeight, "none"};
    } else if (termination == Termination::Separated) {
        table.whyNoErrors = Text::tr("The classes are separated, so the weights have no finite estimate.");
        table.remedy = firthRemedy();
    } else if (termination != Termination::Converged) {
        table.whyNoErrors = Text::tr("Intervals and p-values hold at the optimum, and this fit has not converged.");
        if (termination == Termination::EpochLimit)
            table.remedy = convergenceRemedy(fit.recipe.solver, fit.progress());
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

void addErrors(const Fit& fit, const LabelledRows& rows, Coefficients& table, const Job& job) {
    const Encoder& encoder = fit.encoder;
    const std::vector<double> matrix =
        covariance(*fit.model->linear(), encoder.encode(*rows.table, rows.rows, job), job);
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

Coefficients coefficients(const Fit& fit, const Dataset& data, const Job& job) {
    const Encoder& encoder = fit.encoder;
    const LinearModel model = inFileUnits(encoder, *fit.model->linear());
    Coefficients table{{Text::tr("(intercept)"), model.intercept}};
    for (std::size_t term = 0; term < model.weights.size(); ++term)
        table.terms.push_back({encoder.terms[term].name, model.weights[term]});
    explainInvalidErrors(fit, table);
    if (table.whyNoErrors.isEmpty())
        addErrors(fit, data.train, table, job);
    return table;
}

} // namespace cutpoint
