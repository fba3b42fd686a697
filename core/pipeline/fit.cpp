#include "core/pipeline/fit.h"

#include "core/base/text.h"
#include "core/numeric/parallel.h"
#include "core/pipeline/training.h"

#include <algorithm>

namespace cutpoint {
namespace {

Scores columnScores(const Table& table, const QString& name, RowSpan rows) {
    const Column& column = table.column(name);
    if (!column.isNumeric())
        throw InputError(Text::tr("The scores %1 in %2 are not numbers.").arg(quoted(column.name), table.name));
    Scores scores(rows.size());
    parallelBlocks(rows.size(), 1 << 13, [&](std::size_t begin, std::size_t end) {
        std::ranges::copy(column.values(rows.subspan(begin, end - begin)), scores.begin() + begin);
    });
    return scores;
}

} // namespace

ScoreScale scaleOfColumn(const Table& table, const QString& name) {
    const Column& column = table.column(name);
    for (Row row = 0; row < table.rowCount(); ++row)
        if (const double value = column.value(row); value < 0 || value > 1)
            return ScoreScale::Margin;
    return ScoreScale::Probability;
}

ScoreScale ownScale(const ModelSettings& model) {
    if (model.kind == ModelKind::Logistic)
        return ScoreScale::LogOdds;
    return model.kind == ModelKind::Svm ? ScoreScale::Margin : ScoreScale::Probability;
}

Fit fitModel(const Encoded& encoded, const LabelledRows& rows, const QStringList& features, const Recipe& recipe,
             const Job& job, const TrainingHooks& hooks) {
    const ModelSettings& model = recipe.model;
    Fit fit{.encoder = encoded.encoder, .scale = ownScale(model), .warnings = encoded.warnings};
    if (model.isLinear()) {
        fit.model = fitLinear(encoded.x, rows.labels, linearSettings(model), recipe.solver, Random(recipe.seed), job,
                              hooks.linear);
    } else if (model.kind == ModelKind::Forest) {
        fit.model = fitForest(encoded.x, rows.labels,
                              {model.classWeight, model.trees, model.maxDepth, model.minLeaf, model.maxFeatures},
                              Random(recipe.seed), job, hooks.onGrowth);
    } else if (model.kind == ModelKind::Baseline) {
        fit.model = BaselineFit{2 * rows.positives() > rows.rows.size() ? 1.0 : 0.0};
    } else {
        fit.model = ScoreColumnFit{features.front()};
        fit.scale = scaleOfColumn(*rows.table, features.front());
    }
    return fit;
}

Fit fit(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job) {
    Fit fitted = fitModel(encodeTraining(rows, features, EncodingPlan(recipe), job), rows, features, recipe, job);
    calibrate(fitted, rows, features, recipe, job);
    return fitted;
}

Scores uncalibratedScores(const Fit& fit, const DesignMatrix& x, const Job& job) {
    return fit.linear() ? margins(fit.linear()->model, x) : votes(fit.forest()->forest, x, job);
}

Scores score(const Fit& fit, const DesignMatrix& x, const Job& job) {
    Scores scores = uncalibratedScores(fit, x, job);
    fit.calibration.apply(scores);
    return scores;
}

Scores score(const Fit& fit, const Table& table, RowSpan rows, const Job& job) {
    if (fit.linear() || fit.forest())
        return score(fit, fit.encoder.encode(table, rows, job), job);
    Scores scores;
    if (const auto* column = std::get_if<ScoreColumnFit>(&fit.model)) {
        scores = columnScores(table, column->column, rows);
    } else {
        scores.resize(rows.size());
        std::ranges::fill(scores, std::get<BaselineFit>(fit.model).score);
    }
    fit.calibration.apply(scores);
    return scores;
}

} // namespace cutpoint
