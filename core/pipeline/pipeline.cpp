#include "core/pipeline/pipeline.h"

#include "core/data/edits.h"
#include "core/pipeline/cross_validation.h"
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

/// The recipe less what cannot change a Dataset.
Recipe datasetPart(const Recipe& recipe) {
    const ModelSettings& model = recipe.model;
    return {.data = recipe.data,
            .label = recipe.label,
            .features = {.columns = recipe.features.columns, .missing = recipe.features.missing},
            .validation = recipe.validation,
            .model = {.kind = usesFeatures(model) ? ModelKind::Logistic : model.kind, .column = model.column},
            .seed = recipe.seed};
}

/// One run, from prepared data to its result.
class Runner {
public:
    Runner(const Prepared& prepared, const Recipe& recipe, const Job& job, const Observer& observer)
        : prepared_(prepared), data_(*prepared.data), job_(job), observer_(observer),
          run_{.recipe = recipe, .data = prepared.data, .warnings = prepared.warnings} {
        if (recipe.validation.kind == ValidationKind::KFold)
            run_.folding = Splitter(recipe).folds(data_.train, recipe.validation.folds);
    }

    /// Returns the seconds of fitting.
    double train() {
        const Stopwatch watch;
        const Recipe& recipe = run_.recipe;
        LiveRun live(prepared_, recipe, observer_, job_);
        const auto fit =
            std::make_shared<Fit>(fitModel(*prepared_.train, data_.train, data_.features, recipe, job_, live.hooks()));
        thinCheckpoints(*fit, prepared_.probedRows());
        if (recipe.model.kind == ModelKind::ScoreColumn && data_.test && showsProbability(fit->scale))
            fit->scale = scaleOfColumn(*data_.test->table, data_.features.front()); // a test file may say otherwise
        run_.fit = fit;
        bool stopped = fit->linear() ? fit->linear()->termination == Termination::Stopped
                                     : fit->forest() && fit->forest()->stopped;

        if (run_.folding.count > 0 || recipe.model.calibration != CalibrationKind::None) {
            observer_.announce(Observer::Stage::Validating);
            tuningScores_ = calibrate(*fit, data_.train, data_.features, recipe, job_);
            folds_ = fitFolds(run_, job_);
            stopped = job_.stopped();
        }
        run_.state = stopped ? Run::State::Stopped : Run::State::Finished;
        return watch.seconds() - live.secondsWatched();
    }

    Run evaluate() && {
        const Fit& fit = *run_.fit;
        run_.train = scoredRows(data_.train, trainingScores(), fit.scale);
        if (data_.test)
            run_.test = scoredRows(*data_.test, scoresOf(*data_.test, prepared_.testMatrix), fit.scale);
        if (!tuningScores_.empty() && fit.linear() && folds_.empty())
            run_.tuning = scoredRows(data_.train, std::move(tuningScores_), fit.scale);
        if (folds_.empty())
            run_.folding = {};
        else
            evaluateFolds(run_, std::move(folds_));
        if (prepared_.trainMatrix)
            measureHistory();
        for (const Warnings& warnings : {unseenInFolds(run_), modelWarnings(run_)})
            run_.warnings.insert(run_.warnings.end(), warnings.begin(), warnings.end());
        return std::move(run_);
    }

private:
    Scores scoresOf(const LabelledRows& rows, const MatrixPtr& x) const {
        return x ? score(*run_.fit, *x, job_) : score(*run_.fit, *rows.table, rows.rows, job_);
    }

    Scores trainingScores() const {
        if (!run_.fit->forest())
            return scoresOf(data_.train, prepared_.trainMatrix);
        Scores scores = run_.fit->forest()->outOfBag;
        run_.fit->calibration.apply(scores);
        return scores;
    }

    void measureHistory() {
        const Fit& fit = *run_.fit;
        std::vector<Probed> heldOut = foldProbes(run_, probeSize(fit.encoder), job_);
        if (prepared_.testProbe)
            heldOut.push_back({&fit, *prepared_.testProbe});
        run_.history = measureEpochs({&fit, prepared_.trainProbe}, heldOut, historyEpochs(fit, prepared_.probedRows()),
                                     run_.recipe.model, job_);
    }

    const Prepared& prepared_;
    const Dataset& data_;
    const Job& job_;
    const Observer& observer_;
    Run run_;
    std::vector<FoldScores> folds_;
    Scores tuningScores_;
};

} // namespace

struct Pipeline::Stages {
    using DatasetPtr = std::shared_ptr<const Dataset>;

    TablePtr table(const DataSource& source, const Job& job) {
        DataSource unpainted = source;
        unpainted.edits.clear();
        const TablePtr asRead = read.get(unpainted, [&] { return std::make_shared<Table>(loadTable(unpainted, job)); });
        return painted.get(source, asRead, [&] { return withEdits(asRead, source); });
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
        const DatasetPtr data = dataset.get(datasetPart(recipe), table, testTable, [&] {
            return std::make_shared<Dataset>(makeDataset(table, testTable, recipe));
        });
        const EncodingPlan plan(recipe);
        if (!prepared.holds(data, plan))
            prepared = {}; // the old matrix goes before the new one is made
        return prepared.get(data, plan, [&] { return std::make_shared<Prepared>(data, plan, job); });
    }

    Cached<Table, DataSource> read;
    Cached<Table, DataSource, TablePtr> painted;
    Cached<Table, DataSource, TablePtr> test;
    Cached<Dataset, Recipe, TablePtr, TablePtr> dataset;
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
    const TablePtr table = timed(Reading, seconds.read, [&] { return stages_->table(recipe.data, job); });
    if (observer.onTable)
        observer.onTable(table);
    validate({recipe});
    const TablePtr testTable = timed(Reading, seconds.read, [&] { return stages_->testTable(table, recipe, job); });
    const auto prepared =
        timed(Preparing, seconds.prepare, [&] { return stages_->prepare(table, testTable, recipe, job); });

    Runner runner(*prepared, recipe, job, observer);
    observer.announce(Training);
    seconds.fit = runner.train();
    Run run = timed(Evaluating, seconds.evaluate, [&] { return std::move(runner).evaluate(); });
    run.seconds = seconds;
    return std::make_shared<Run>(std::move(run));
}

RunPtr withTuningScores(const RunPtr& run, const Job& job) {
    if (run->tuning || run->state == Run::State::Training)
        return run;
    const Run& whole = run->whole ? *run->whole : *run;
    const Fit& fit = *whole.fit;
    const auto tuned = std::make_shared<Run>(*run);
    if (!whole.folds.empty() || !fit.linear()) {
        tuned->tuning = whole.folds.empty() ? whole.train : whole.test;
        return tuned;
    }
    const Stopwatch watch;
    Recipe recipe = whole.recipe;
    if (fit.linear()->termination == Termination::Stopped)
        recipe.solver.epochs = fit.linear()->epochs;
    Scores scores = outOfFoldScores(fit, whole.data->train, whole.data->features, recipe, job);
    if (job.stopped())
        return run;
    fit.calibration.apply(scores);
    tuned->tuning = scoredRows(whole.data->train, std::move(scores), fit.scale);
    tuned->seconds.fit += watch.seconds();
    return tuned;
}

} // namespace cutpoint
