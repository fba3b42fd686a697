#include "core/pipeline/sweep.h"

#include "core/base/text.h"
#include "core/pipeline/history.h"
#include "core/pipeline/sweep_plan.h"
#include "core/pipeline/training.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// One for each value of a plan; empty where that value cannot be fitted.
using Trials = std::vector<std::optional<SweepPoint>>;

SweepScores sweepScores(const Fit& fit, const Probe& probe, const Scores& raw, const ModelSettings& model) {
    const ThresholdTable table(raw, probe.rows.labels, fit.scale);
    const Ranking ranking = fit.linear() ? rankOrder(table) : rank(table);
    return {fit.linear() ? meanLoss(fit.linear()->model, probe, model) : ranking.brier,
            valueOf(Metric::Accuracy, table.at(defaultThreshold(fit.scale))), ranking.rocAuc, ranking.averagePrecision};
}

/// Tries the values of a plan on one division of the rows. It encodes again only when a value asks for it.
class Trialist {
public:
    Trialist(const SweepPlan& plan, const Split& split, const QStringList& features, const Job& job)
        : plan_(plan), split_(split), features_(features), job_(&job) {}

    /// From the largest value down: a path starts where the penalty is strong, and a forest's first trees are a forest.
    Trials run(const std::function<void()>& onPoint) {
        const std::vector<SweepPoint>& points = plan_.outline.points;
        Trials trials(points.size());
        for (std::size_t index = points.size(); index-- > 0; onPoint()) {
            try {
                trials[index] = tryValue(points[index].value);
            } catch (const InputError&) {
                // A degree may be too large for memory, but something must work.
                if (index == 0 && std::ranges::none_of(trials, &std::optional<SweepPoint>::has_value))
                    throw;
            }
        }
        return trials;
    }

    QStringList terms() const { return fit_->encoder.termNames(); }

private:
    SweepPoint tryValue(double value) {
        const Recipe recipe = plan_.recipeAt(value);
        if (!encoded_ || plan_.kind == SweepKind::Degree || plan_.kind == SweepKind::TrainingSize)
            encode(recipe, plan_.kind == SweepKind::TrainingSize ? std::lround(value) : split_.train.rows.size());
        if (!fit_ || plan_.kind != SweepKind::Trees) {
            const LinearModel* warmStart = fit_ && plan_.kind == SweepKind::Penalty ? &fit_->linear()->model : nullptr;
            fit_ = fitModel(*encoded_, train_.rows, features_, recipe, job_, {{.warmStart = warmStart}});
        }
        const LinearFit* linear = fit_->linear();
        const int epoch = linear ? linear->epochs : recipe.model.trees;
        const auto measure = [&](const Probe& probe) {
            return sweepScores(*fit_, probe, stagedScores(*fit_, probe, {&epoch, 1}, job_).front(), recipe.model);
        };
        SweepPoint point{value, measure(train_), {}, !linear || linear->termination == Termination::Converged};
        if (test_)
            point.test = measure(*test_);
        if (plan_.kind == SweepKind::Penalty)
            point.weights = linear->model.weights;
        return point;
    }

    void encode(const Recipe& recipe, std::size_t most) {
        encoded_.reset();
        train_ = {};
        const LabelledRows rows = split_.train.at(samplePositions(split_.train.labels, most, recipe.seed));
        encoded_ = std::make_shared<Encoded>(encodeTraining(rows, features_, EncodingPlan(recipe), job_));
        const Encoder& encoder = encoded_->encoder;
        train_ = makeProbe(encoder, rows, Subset::Train, rows.rows.size(), job_, MatrixPtr(encoded_, &encoded_->x));
        if (!split_.test.rows.empty())
            test_ = makeProbe(encoder, split_.test, Subset::Test, split_.test.rows.size(), job_);
    }

    const SweepPlan& plan_;
    const Split& split_;
    const QStringList& features_;
    Job job_;
    std::shared_ptr<const Encoded> encoded_;
    Probe train_;
    std::optional<Probe> test_;
    std::optional<Fit> fit_;
};

/// The mean over divisions of the rows. A value that failed in any of them is left out.
std::vector<SweepPoint> meanPoints(const std::vector<Trials>& divisions) {
    std::vector<SweepPoint> points;
    for (std::size_t index = 0; index < divisions.front().size(); ++index) {
        if (!std::ranges::all_of(divisions, [&](const Trials& trials) { return trials[index].has_value(); }))
            continue;
        SweepPoint mean = *divisions.front()[index];
        for (const auto subset : {&SweepPoint::train, &SweepPoint::test})
            for (const auto metric :
                 {&SweepScores::loss, &SweepScores::accuracy, &SweepScores::rocAuc, &SweepScores::averagePrecision}) {
                double sum = 0;
                for (const Trials& trials : divisions)
                    sum += (*trials[index].*subset.*metric).value_or(NAN);
                mean.*subset.*metric = std::isfinite(sum) ? std::optional(sum / divisions.size()) : std::nullopt;
            }
        mean.converged = std::ranges::all_of(divisions, [&](const Trials& trials) { return trials[index]->converged; });
        points.push_back(std::move(mean));
    }
    return points;
}

/// Reports progress over a known number of fits.
std::function<void()> fitCounter(std::size_t fits, const Job& job) {
    job.report(0);
    return [fits, &job, done = 0.0]() mutable { job.report(++done / fits); };
}

std::vector<SweepPoint> pointsOnFolds(const SweepPlan& plan, const Dataset& data, const Folding& folding,
                                      const std::function<void()>& onFit, const Job& job) {
    std::vector<Trials> folds(folding.count);
    for (int fold = 0; fold < folding.count; ++fold)
        folds[fold] = Trialist(plan, folding.split(data.train, fold), data.features, job).run(onFit);
    return meanPoints(folds);
}

Sweep sweepHeldOut(SweepKind kind, const Run& run, const Job& job) {
    const Split split{run.data->train, *run.data->test};
    const SweepPlan plan = planSweep(kind, run, split.train.rows.size());
    Trialist trialist(plan, split, run.data->features, job);
    Sweep result = plan.outline;
    result.heldOut = Text::tr("the held-out rows");
    result.points = meanPoints({trialist.run(fitCounter(result.points.size(), job))});
    if (kind == SweepKind::Penalty)
        result.terms = trialist.terms();
    return result;
}

Sweep sweepFolds(SweepKind kind, const Run& run, const Job& job) {
    const Dataset& data = *run.data;
    const Splitter splitter(run.recipe);
    const Folding folding = run.recipe.validation.kind == ValidationKind::KFold
                                ? splitter.folds(data.train, run.recipe.validation.folds)
                                : splitter.innerFolds(data.train);
    const SweepPlan plan = planSweep(kind, run, folding.outside(0).size());
    const bool hasPath = kind == SweepKind::Penalty;
    const std::function<void()> onFit = fitCounter(plan.outline.points.size() * (folding.count + hasPath), job);

    Sweep result = plan.outline;
    result.heldOut = Text::tr("%1 folds of the training rows").arg(folding.count);
    result.points = pointsOnFolds(plan, data, folding, onFit, job);
    if (hasPath) {
        const Split everyRow{data.train};
        Trialist trialist(plan, everyRow, data.features, job);
        const std::vector<SweepPoint> path = meanPoints({trialist.run(onFit)});
        for (SweepPoint& point : result.points)
            point.weights = std::ranges::find(path, point.value, &SweepPoint::value)->weights;
        result.terms = trialist.terms();
    }
    return result;
}

} // namespace

Sweep sweep(SweepKind kind, const Run& run, const Job& job) {
    const Run& whole = run.whole ? *run.whole : run;
    return whole.data->test ? sweepHeldOut(kind, whole, job) : sweepFolds(kind, whole, job);
}

ChosenPenalty choosePenalty(const Run& run, const Job& job) {
    const Folding folding = Splitter(run.recipe).innerFolds(run.data->train);
    const SweepPlan plan = planSweep(SweepKind::Penalty, run, run.data->train.rows.size());
    const std::vector<SweepPoint> points =
        pointsOnFolds(plan, *run.data, folding, fitCounter(plan.outline.points.size() * folding.count, job), job);
    // From the strongest down, so that a tie goes to the simpler model.
    const auto best = std::ranges::min_element(
        points.rbegin(), points.rend(), {}, [](const SweepPoint& point) { return point.test.loss.value_or(HUGE_VAL); });
    return {plan.outline.key, best->value,
            Text::tr("Of %1 values, %2 gave the least loss (%3) over %4 folds of the training rows.")
                .arg(formatCount(points.size()), formatNumber(best->value), formatNumber(best->test.loss),
                     QString::number(folding.count))};
}

} // namespace cutpoint
