#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/families/linear/collinearity.h"
#include "core/families/linear/effect_tests.h"
#include "core/families/linear/term_contrasts.h"
#include "core/figures/groups_note.h"
#include "core/figures/kinds.h"
#include "core/figures/risk/odds_parts.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

std::vector<Sheet::Cell> testRow(const QString& name, const std::optional<ChiSquaredTest>& test) {
    if (!test)
        return {{name}, {Text::tr("undefined")}, {}, {}};
    return {{name}, {formatFixed(test->statistic, 2), test->statistic}, countCell(test->degrees), pValueCell(test->p)};
}

Figure buildFactorTests(const View& view, const Options&, const Job& job) {
    const Inference inference = infer(*view.run->fit, *view.run->data, job, TermIntervals::Wald);
    if (!inference.whyNone.isEmpty())
        return noOddsFigure(inference);
    const Encoder& encoder = inference.exact->encoder;
    const EffectTests tests(*inference.exact);
    const Collinearity collinearity(*inference.exact);
    std::vector<QList<std::vector<Sheet::Cell>>> blocks(tests.effects().size());
    parallelFor(blocks.size(), [&](std::size_t index) {
        const std::vector<int>& effect = tests.effects()[index];
        blocks[index]
            .emplace_back(testRow(effectName(encoder, effect), tests.of(effect)))
            .push_back(vifCell(collinearity.vif(termsOf(encoder, effect))));
        if (effect.size() == 1 && !encoder.inputs[effect.front()].knots.empty())
            blocks[index]
                .emplace_back(testRow("  " + Text::tr("non-linearity"), tests.ofBend(effect.front())))
                .emplace_back();
    });
    Sheet sheet{{Text::tr("Factor"), Text::tr("χ²"), Text::tr("df"), Text::tr("p"), Text::tr("VIF")}};
    sheet.dispensable = {{Text::tr("χ²"), Text::tr("df")}, {Text::tr("VIF")}};
    for (const auto& block : blocks)
        sheet.rows << block;
    const bool interacts = !tests.effects().empty() && tests.effects().back().size() > 1;
    return tableFigure(std::move(sheet),
                       joined({oddsRowsNote(inference), testsNote(inference, tests),
                               interacts ? Text::tr("A column is tested together with its interactions") : QString()}));
}

void addMeasure(Sheet& sheet, const QString& name, Sheet::Cell value) {
    sheet.rows.append({{name}, std::move(value), {}});
}

/// The degrees of freedom share the statistic's cell, which keeps the table narrow.
void addTest(Sheet& sheet, const QString& name, const std::optional<ChiSquaredTest>& test) {
    std::vector<Sheet::Cell> row = testRow(name, test);
    if (test)
        row[1].text = Text::tr("%1 (%2 df)").arg(row[1].text, row[2].text);
    sheet.rows.append({row[0], row[1], row[3]});
}

void addFixed(Sheet& sheet, const QString& name, double value, int decimals) {
    addMeasure(sheet, name, {formatFixed(value, decimals), value});
}

/// Among the columns, each with all its own terms together.
void addLargestVif(Sheet& sheet, const ExactFit& fit) {
    const Collinearity collinearity(fit);
    std::pair<std::optional<double>, QString> largest;
    for (int input = 0; input < std::ssize(fit.encoder.inputs); ++input)
        largest =
            std::max(largest, {collinearity.vif(termsOf(fit.encoder, {input})), fit.encoder.inputs[input].column});
    if (largest.first && fit.encoder.inputs.size() > 1)
        addMeasure(sheet, Text::tr("Largest VIF (%1)").arg(isolated(largest.second)), vifCell(largest.first));
}

void addCalibrationRows(Sheet& sheet, const View& view, const Job& job) {
    const ScoredRows& rows = *shownRows(view);
    Scores logOdds = rows.scores;
    // A probability of 0 or 1 has no log-odds.
    if (view.run->scale() == ScoreScale::Probability)
        for (double& score : logOdds)
            score = -std::log(1 / std::clamp(score, 1e-6, 1 - 1e-6) - 1);
    const auto cell = [](const std::optional<CalibrationTerm>& term) -> Sheet::Cell {
        if (!term)
            return {Text::tr("undefined")};
        const auto format = [](double value) { return formatFixed(std::abs(value) < 0.005 ? 0 : value, 2); };
        return estimateCell(term->value, term->interval, format);
    };
    const Clusters clusters = clustersOf(rows.labelled());
    addMeasure(sheet, Text::tr("Calibration slope"), cell(calibrationSlope(logOdds, rows.labels, clusters, job)));
    addMeasure(sheet, Text::tr("Calibration intercept"),
               cell(calibrationIntercept(logOdds, rows.labels, clusters, job)));
}

Figure buildModelFit(const View& view, const Options&, const Job& job) {
    Sheet sheet{{Text::tr("Measure"), Text::tr("Value"), Text::tr("p")}};
    const Inference inference = infer(*view.run->fit, *view.run->data, job, TermIntervals::Wald);
    const QString judged = Text::tr("Calibration is of %1 rows").arg(subsetName(*view.run, view.subset).toLower());
    if (!inference.whyNone.isEmpty()) {
        addCalibrationRows(sheet, view, job);
        return tableFigure(std::move(sheet), judged);
    }
    const ExactFit& fit = *inference.exact;
    const ClassIds& classes = fit.sample->rows.classes;
    const bool clustered = inference.errors == Errors::Clustered;
    if (clustered) {
        addTest(sheet, Text::tr("Wald's χ²"), inference.overallTest);
    } else {
        addTest(sheet, fit.sample->firth ? Text::tr("Penalised likelihood-ratio χ²") : Text::tr("Likelihood-ratio χ²"),
                inference.overallTest);
        addTest(sheet, Text::tr("Hosmer-Lemeshow χ²"), hosmerLemeshow(fit.probabilities(), classes.binary()));
    }
    addFixed(sheet, Text::tr("AIC"), inference.aic, 1);
    addFixed(sheet, Text::tr("McFadden's R²"), inference.mcFadden, 3);
    addFixed(sheet, Text::tr("Nagelkerke's R²"), inference.nagelkerke, 3);
    addLargestVif(sheet, fit);
    addCalibrationRows(sheet, view, job);
    addFixed(sheet, Text::tr("BIC"), inference.bic, 1);
    addFixed(sheet, Text::tr("Log-likelihood"), inference.logLikelihood, 1);
    if (!inference.terms.empty())
        addFixed(sheet, Text::tr("Rarer class, rows per term"), 1.0 * classes.rarest() / inference.terms.size(), 1);
    return tableFigure(std::move(sheet), joined({oddsRowsNote(inference), judged,
                                                 clustered ? groupsNote(fit.sample->rows.groups->column) : QString()}));
}

} // namespace

FigureKind factorTestsKind() {
    return oddsFigureKind("factor-tests", Text::tr("Tests of whole factors"), buildFactorTests);
}

FigureKind modelFitKind() {
    return {
        .id = "model-fit",
        .title = Text::tr("Model fit"),
        .applies =
            [](const View& view) { return view.run && !view.run->train->many && showsProbability(view.run->scale()); },
        .needs = Text::tr("This needs probabilities of two classes."),
        .build = buildModelFit};
}

} // namespace cutpoint
