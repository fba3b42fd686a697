#include "core/base/text.h"
#include "core/families/linear/collinearity.h"
#include "core/families/linear/effect_tests.h"
#include "core/families/linear/term_contrasts.h"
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
    return {{name},
            {formatFixed(test->statistic, 2), test->statistic},
            countCell(test->degrees),
            {formatP(test->p), test->p}};
}

Figure buildFactorTests(const View& view, const Options&, const Job& job) {
    const Inference inference = infer(*view.run->fit, *view.run->data, job);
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
    for (const auto& block : blocks)
        sheet.rows << block;
    const bool interacts = !tests.effects().empty() && tests.effects().back().size() > 1;
    QString kind =
        tests.kind() == EffectTests::Kind::Wald ? Text::tr("Wald's tests") : Text::tr("Likelihood-ratio tests");
    if (inference.errors == Errors::Clustered)
        kind = Text::tr("Wald's tests, allowing for %1 groups").arg(formatCount(inference.groups));
    return tableFigure(std::move(sheet),
                       joined({oddsRowsNote(inference), kind,
                               interacts ? Text::tr("A column is tested together with its interactions") : QString()}));
}

void addMeasure(Sheet& sheet, const QString& name, Sheet::Cell value) {
    sheet.rows.append({{"  " + name}, std::move(value), {}, {}});
}

void addLikelihoodRows(Sheet& sheet, const Inference& inference) {
    const auto fixed = [](double value, int decimals) { return Sheet::Cell{formatFixed(value, decimals), value}; };
    const ExactFit& fit = *inference.exact;
    sheet.rows.append({{Text::tr("The fit of the odds ratios")}, {}, {}, {}});
    sheet.rows.append(testRow("  " + Text::tr("Likelihood-ratio χ²"), inference.likelihoodRatio));
    sheet.rows.append(testRow("  " + Text::tr("Hosmer-Lemeshow χ²"),
                              hosmerLemeshow(fit.probabilities(), fit.sample->rows.classes.binary())));
    addMeasure(sheet, Text::tr("AIC"), fixed(inference.aic, 1));
    addMeasure(sheet, Text::tr("BIC"), fixed(inference.bic, 1));
    addMeasure(sheet, Text::tr("Log-likelihood"), fixed(inference.logLikelihood, 1));
    addMeasure(sheet, Text::tr("McFadden's R²"), fixed(inference.mcFadden, 3));
    addMeasure(sheet, Text::tr("Nagelkerke's R²"), fixed(inference.nagelkerke, 3));
    if (!inference.terms.empty())
        addMeasure(sheet, Text::tr("Rarer class, rows per term"),
                   fixed(1.0 * fit.sample->rows.classes.rarest() / inference.terms.size(), 1));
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
        return {.text = QString("%1 (%2)").arg(format(term->value), formatInterval(term->interval, format)),
                .number = term->value,
                .interval = term->interval};
    };
    sheet.rows.append({{Text::tr("%1 rows of the trained model").arg(subsetName(*view.run, view.subset))}, {}, {}, {}});
    addMeasure(sheet, Text::tr("Calibration slope"), cell(calibrationSlope(logOdds, rows.labels, job)));
    addMeasure(sheet, Text::tr("Calibration intercept"), cell(calibrationIntercept(logOdds, rows.labels, job)));
}

Figure buildModelFit(const View& view, const Options&, const Job& job) {
    Sheet sheet{{Text::tr("Measure"), Text::tr("Value"), Text::tr("df"), Text::tr("p")}};
    QStringList notes;
    if (const Inference inference = infer(*view.run->fit, *view.run->data, job); inference.exact) {
        addLikelihoodRows(sheet, inference);
        notes << oddsRowsNote(inference);
        if (inference.errors == Errors::Clustered)
            notes << Text::tr("These take no account of groups");
    }
    addCalibrationRows(sheet, view, job);
    return tableFigure(std::move(sheet), joined(notes << Text::tr("The ideal slope is 1, and the ideal intercept 0")));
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
