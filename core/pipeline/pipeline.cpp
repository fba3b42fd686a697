#include "core/pipeline/pipeline.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/table_changes.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/features/matrix_limits.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/cross_validation.h"
#include "core/pipeline/effort.h"
#include "core/pipeline/live_run.h"
#include "core/pipeline/model_warnings.h"
#include "core/pipeline/sources.h"
#include "core/settings/fields.h"

#include <tuple>

namespace cutpoint {
namespace {

/// The last result of a stage, with all that decided it.
template <class Value, class... Key>
class Cached {
public:
    template <class Make>
    std::shared_ptr<const Value> get(const Key&... key, Make make) {
        if (!holds(key...)) {
            value_ = make();
            key_ = {key...};
        }
        return value_;
    }
    bool holds(const Key&... key) const { return key_ && *key_ == std::tie(key...); }

private:
    std::optional<std::tuple<Key...>> key_;
    std::shared_ptr<const Value> value_;
};

/// The recipe less what a Dataset does not depend on. It is both the key of the cached Dataset and all that
/// `makeDataset` is given, so no setting can count without being in the key.
Recipe datasetPart(Recipe recipe) {
    recipe.features = {.columns = recipe.features.columns, .missing = recipe.features.missing};
    recipe.model = {};
    recipe.solver = {};
    return recipe;
}

void requireFamilyTakes(const Label& label, const Recipe& recipe) {
    const ModelFamily& family = familyOf(recipe);
    if (label.hasManyClasses() && !family.takesManyClasses)
        throw InputError(
            Text::tr("The label %1 has %2 classes, and this model (%3) takes only two. Choose the positive "
                     "values (label.positive), or another model.")
                .arg(quoted(label.column), formatCount(label.classCount()), family.label),
            Remedy{Text::tr("Choose the positive class"), keys::labelPositive});
}

/// One run, from prepared data to its result.
class Runner {
public:
    /// `recipe` is the user's, and `used` the same as it is in force.
    Runner(std::shared_ptr<const Prepared> prepared, const Recipe& recipe, const Recipe& used, const Job& job,
           const Observer& observer)
        : prepared_(std::move(prepared)), data_(*prepared_->data), used_(used), job_(job), observer_(observer),
          run_{.recipe = recipe, .data = prepared_->data} {
        if (used.validation.kind == ValidationKind::KFold)
            splits_ = Splitter(used).folds(data_.train, foldCount(used.validation, data_.train));
    }

    /// Fits the model, its calibration and the folds. Returns the seconds that it took.
    double fitAll() {
        const Stopwatch watch;
        const ChosenRecipe choices = choose(prepared_->train, data_.train, data_.features, used_, job_);
        if (choices.encoded != prepared_->train)
            prepared_ = std::make_shared<Prepared>(run_.data, choices.encoded, job_);
        estimate(choices);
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
    void estimate(const ChosenRecipe& choices) const {
        const std::optional<double> seconds =
            estimateOrRefuse({data_.train, choices.encoded->encoder, choices.encoded->x, choices.recipe},
                             data_.test ? data_.test->rows.size() : 0, splits_);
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

struct Pipeline::Stages {
    using DatasetPtr = std::shared_ptr<const Dataset>;

    TablePtr table(const DataSource& source, const Job& job, const Observer& observer) {
        const DataSource reading = readingPart(source);
        const bool readsAfresh = !read.holds(reading);
        const TablePtr asRead = read.get(reading, [&] { return std::make_shared<Table>(loadTable(reading, job)); });
        DataSource unpainted = source;
        unpainted.edits.clear();
        TablePtr beneath;
        try {
            beneath = changed.get(unpainted, asRead, [&] { return withChanges(asRead, unpainted, job); });
        } catch (const InputError&) {
            // A file whose filter, formula or counts fail still opens, so that they can be mended.
            if (readsAfresh && observer.onTable)
                observer.onTable(asRead);
            throw;
        }
        return painted.get(source, beneath, [&] { return withEdits(beneath, source); });
    }

    TablePtr testTable(const TablePtr& table, const Recipe& recipe, const Job& job) {
        if (recipe.validation.kind != ValidationKind::TestFile)
            return nullptr;
        const DataSource& source = recipe.validation.data;
        return test.get(source, table->unpainted ? table->unpainted : table,
                        [&] { return withEdits(std::make_shared<Table>(loadTestTable(recipe, *table, job)), source); });
    }

    std::shared_ptr<const Prepared> prepare(const TablePtr& table, const TablePtr& testTable, const Recipe& recipe,
                                            const Job& job) {
        const EncodingPlan plan(recipe);
        const Recipe part = datasetPart(recipe);
        const InputKind source{plan.input.source, plan.input.column};
        const DatasetPtr data = dataset.get(part, source, table, testTable, [&] {
            return std::make_shared<Dataset>(makeDataset(table, testTable, part, source));
        });
        requireFamilyTakes(data->label, recipe);
        if (!prepared.holds(data, plan))
            prepared = {}; // the old matrix goes before the new one is made
        auto result = prepared.get(data, plan, [&] {
            return std::make_shared<Prepared>(data, encodeTraining(data->train, data->features, plan, job), job);
        });
        // Gigabytes of powers and products are freed when the run ends, at the price of making them again.
        const DesignMatrix& x = result->train->x;
        if (plan.settings.degree > 1 && isLargeMatrix(x.rows, static_cast<double>(x.columns)))
            prepared = {};
        return result;
    }

    Cached<Table, DataSource> read;
    Cached<Table, DataSource, TablePtr> changed;
    Cached<Table, DataSource, TablePtr> painted;
    Cached<Table, DataSource, TablePtr> test;
    Cached<Dataset, Recipe, InputKind, TablePtr, TablePtr> dataset;
    Cached<Prepared, DatasetPtr, EncodingPlan> prepared;
};

Pipeline::Pipeline() : stages_(std::make_unique<Stages>()) {}

Pipeline::~Pipeline() = default;

RunPtr Pipeline::run(const Recipe& recipe, const Job& job, const Observer& observer) {
    Seconds seconds;
    const auto timed = [&](Observer::Stage stage, double& total, auto work) {
        observer.announce(stage);
        const Stopwatch watch;
        auto result = work();
        total += watch.seconds();
        return result;
    };
    using enum Observer::Stage;
    const TablePtr table = timed(Reading, seconds.read, [&] { return stages_->table(recipe.data, job, observer); });
    if (observer.onTable)
        observer.onTable(table);
    validate({recipe});
    const Recipe used = inForce(recipe);
    const TablePtr testTable = timed(Reading, seconds.read, [&] { return stages_->testTable(table, recipe, job); });
    const auto prepared =
        timed(Preparing, seconds.prepare, [&] { return stages_->prepare(table, testTable, used, job); });

    Runner runner(prepared, recipe, used, job, observer);
    observer.announce(Training);
    seconds.fit = runner.fitAll();
    Run run = timed(Evaluating, seconds.evaluate, [&] { return std::move(runner).evaluate(); });
    run.seconds = seconds;
    return std::make_shared<Run>(std::move(run));
}

RunPtr withTuningScores(const RunPtr& run, const Job& job) {
    if (run->tuning || run->state == Run::State::Training)
        return run;
    const Stopwatch watch;
    const Fit& fit = *run->unwound().fit;
    const LabelledRows& train = run->data->train;
    PartialScores unseen = outOfFoldScores(fit, train, run->data->features, job);
    if (job.stopped())
        return run;
    const auto tuned = std::make_shared<Run>(*run);
    tuned->tuning = scoredRows(train.at(unseen.positions), fit.calibrated(std::move(unseen.scores)), fit.scale);
    tuned->seconds.fit += watch.seconds();
    return withRule(tuned, run->rule());
}

} // namespace cutpoint
