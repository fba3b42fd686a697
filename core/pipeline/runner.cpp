#include "core/pipeline/runner.h"

#include "core/pipeline/cross_validation.h"
#include "core/pipeline/effort.h"
#include "core/pipeline/live_run.h"
#include "core/pipeline/model_warnings.h"

#include <algorithm>

namespace cutpoint {
namespace {

class Runner {
public:
    Runner(std::shared_ptr<const Prepared> prepared, const Recipe& recipe, const Recipe& used, const Job& job,
           const Observer& observer)
        : prepared_(std::move(prepared)), data_(*prepared_->data), used_(used), job_(job), observer_(observer),
          run_{.recipe = recipe, .data = prepared_->data} {
        if (used.validation.kind == ValidationKind::KFold)
            splits_ = Splitter(used).folds(data_.train, foldCount(used.validation, data_.train));
    }

    /// Fits the model, its calibration and the folds. Returns the seconds that it took.
    double fitAll(bool hasGoal) {
        const Stopwatch watch;
        const ChosenRecipe choices = choose(prepared_->train, data_.train, data_.features, used_, job_);
        if (choices.encoded != prepared_->train)
            prepared_ = std::make_shared<Prepared>(run_.data, choices.encoded, job_);
        estimate(choices, hasGoal);
        LiveRun live(*prepared_, run_.recipe, choices, observer_, job_);
        const auto fit = std::make_shared<Fit>(train(choices, data_.train, job_, nullptr, live.onStep()));
        if (data_.test)
            fit->scale = fit->model->scaleWith(*data_.test->table);
        run_.fit = fit;
        headStart_ = live.finish(*fit);
        bool stopped = fit->progress().termination == Termination::Stopped;

        if (!splits_.empty() || fit->recipe.model.calibration != CalibrationKind::None) {
            observer_.announce(Observer::Stage::Validating);
            tuningScores_ = calibrate(*fit, data_.train, data_.features, job_);
            // A model without features is read the same way round in every fold, or the scores could not be pooled.
            if (!splits_.empty())
                folds_ =
                    fitFolds(run_, splits_, choices.encoded->plan.input.usesFeatures() ? used_ : choices.recipe, job_);
            stopped = job_.stopped();
        }
        run_.state = stopped ? Run::State::Stopped : Run::State::Finished;
        return watch.seconds() - live.secondsWatched();
    }

    Run evaluate() && {
        const Fit& fit = *run_.fit;
        const ScoreMatrix* outOfSample = fit.model->outOfSampleScores();
        run_.train = scoredRows(data_.train,
                                outOfSample ? fit.calibrated(*outOfSample)
                                            : scoresOf(data_.train, prepared_->trainMatrix, headStart_.train),
                                fit.scale);
        if (data_.test)
            run_.test =
                scoredRows(*data_.test, scoresOf(*data_.test, prepared_->testMatrix, headStart_.test), fit.scale);
        if (!folds_.fits.empty()) {
            run_.splits = std::make_shared<const Splits>(std::move(splits_));
            evaluateFolds(run_, *run_.splits, std::move(folds_));
        }
        run_.tuning = tuningScoresAtHand();
        run_.history = std::move(headStart_.history);
        if (run_.history.empty() && !fit.progress().milestones.empty())
            measureHistory();
        for (const Warnings& warnings : {prepared_->warnings, foldWarnings(run_), modelWarnings(run_, job_)})
            run_.warnings.insert(run_.warnings.end(), warnings.begin(), warnings.end());
        return std::move(run_);
    }

private:
    void estimate(const ChosenRecipe& choices, bool hasGoal) const {
        const std::optional<double> seconds =
            estimateOrRefuse({data_.train, choices.encoded->encoder, choices.encoded->x, choices.recipe},
                             data_.test ? data_.test->rows.size() : 0, splits_, hasGoal);
        if (seconds && observer_.onEstimate)
            observer_.onEstimate(*seconds);
    }

    ScoreMatrix scoresOf(const LabelledRows& rows, const MatrixPtr& x, RunningSums& sums) const {
        if (const Fit& fit = *run_.fit; sums.steps > 0)
            return fit.calibrated(
                std::move(fit.model->resumedScores(*x, {&fit.progress().steps, 1}, {}, sums, job_).front()));
        return x ? score(*run_.fit, *x, job_) : score(*run_.fit, *rows.table, rows.rows, job_);
    }

    /// Null where they would take further fits.
    ScoredRowsPtr tuningScoresAtHand() {
        if (!run_.folds.empty())
            return run_.test;
        if (tuningSource(*run_.fit, data_.train) != TuningSource::InnerFolds)
            return run_.train;
        auto& [positions, scores] = tuningScores_;
        return scores.empty() ? nullptr : scoredRows(data_.train.at(positions), std::move(scores), run_.fit->scale);
    }

    void measureHistory() {
        const Fit& fit = *run_.fit;
        // Folds that chose another family have other steps, and so no curve in common.
        const bool alike =
            std::ranges::all_of(run_.folds, [&](const Fold& fold) { return fold.fit->family == fit.family; });
        if (!alike)
            return;
        std::vector<Probed> heldOut = foldProbes(run_, probeSize(fit.encoder), job_);
        if (prepared_->testProbe)
            heldOut.push_back({&fit, *prepared_->testProbe});
        run_.history =
            measureEpochs({&fit, prepared_->trainProbe}, heldOut, historyEpochs(fit, prepared_->probedRows()), job_);
    }

    std::shared_ptr<const Prepared> prepared_;
    const Dataset& data_;
    const Recipe& used_;
    const Job& job_;
    const Observer& observer_;
    Run run_;
    Splits splits_;
    FoldFits folds_;
    LiveRun::HeadStart headStart_;
    PartialScores tuningScores_;
};

} // namespace

Run fitAndEvaluate(std::shared_ptr<const Prepared> prepared, const Recipe& recipe, const Recipe& used, const Job& job,
                   const Observer& observer, bool hasGoal) {
    Runner runner(std::move(prepared), recipe, used, job, observer);
    observer.announce(Observer::Stage::Training);
    const double secondsToFit = runner.fitAll(hasGoal);
    observer.announce(Observer::Stage::Evaluating);
    const Stopwatch evaluating;
    Run run = std::move(runner).evaluate();
    run.seconds = {.fit = secondsToFit, .evaluate = evaluating.seconds()};
    return run;
}

} // namespace cutpoint
