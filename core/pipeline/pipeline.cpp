#include "core/pipeline/pipeline.h"

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/table_changes.h"
#include "core/experiment/keys.h"
#include "core/families/list.h"
#include "core/features/matrix_limits.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/runner.h"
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

} // namespace

struct Pipeline::Stages {
    using DatasetPtr = std::shared_ptr<const Dataset>;

    TablePtr table(const DataSource& source, const Job& job, const Observer& observer) {
        const DataSource reading = readingPart(source);
        const bool readsAfresh = !read.holds(reading);
        const TablePtr asRead = read.get(reading, [&] { return std::make_shared<Table>(loadTable(reading, job)); });
        const DataSource unpainted = withoutEdits(source);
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
        return test.get(source, withoutEdits(recipe.data), beforePainting(table),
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
    Cached<Table, DataSource, DataSource, TablePtr> test;
    Cached<Dataset, Recipe, InputKind, TablePtr, TablePtr> dataset;
    Cached<Prepared, DatasetPtr, EncodingPlan> prepared;
};

Pipeline::Pipeline() : stages_(std::make_unique<Stages>()) {}

Pipeline::~Pipeline() = default;

RunPtr Pipeline::run(const Recipe& recipe, const Job& job, const Observer& observer, bool hasGoal) {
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

    Run run = fitAndEvaluate(prepared, recipe, used, job, observer, hasGoal);
    run.seconds.read = seconds.read;
    run.seconds.prepare = seconds.prepare;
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
