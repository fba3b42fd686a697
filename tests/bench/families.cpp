// Every family in the real window: painting, Stop, and the comparison of them all.

#include "core/families/list.h"
#include "core/figures/catalogue.h"
#include "tests/bench/bench.h"
#include "tests/bench/user.h"
#include "ui/document/trainer.h"

#include <ctime>

namespace cutpoint::bench {
namespace {

/// Each family that learns from features and chooses no other, and the SVM once more with a kernel.
std::vector<std::pair<QString, Experiment>> withEachModel(const Experiment& base) {
    std::vector<std::pair<QString, Experiment>> all;
    for (const ModelFamily& family : families()) {
        const Experiment experiment = edited(base, "model.kind", family.id);
        if (!family.train || !family.input(experiment.recipe).usesFeatures())
            continue;
        all.emplace_back(family.label, experiment);
        if (family.setting("model.kernel", experiment.recipe))
            all.emplace_back(family.label + ", RBF", edited(experiment, "model.kernel", "rbf"));
    }
    return all;
}

bool comparesPairsOfRows(const Recipe& recipe) {
    return familyOf(recipe).effort && !familyOf(recipe).hasSolver(recipe);
}

void timePaintingWith(const QString& name, const Experiment& experiment) {
    WindowDriver user;
    user.document.open(experiment);
    settle(user);
    std::vector<double> times;
    std::vector<double> pauses;
    for (int stroke = 0; stroke < 15; ++stroke) {
        const FigurePtr boundary = user.panel("boundary").figure();
        const QPointF at(std::lerp(boundary->x.min, boundary->x.max, 0.2 + 0.04 * stroke),
                         std::midpoint(boundary->y.min, boundary->y.max));
        const Stopwatch clock;
        user.document.apply(boundary->respond(Brush{.at = at}, user.document.cursor()));
        int frames = 0;
        FigurePtr seen = boundary;
        test::waitFor([&] {
            const FigurePtr now = user.panel("boundary").figure();
            frames += std::exchange(seen, now) != now;
            return test::isAtRest(user.document) && user.window.dashboard().isUpToDate();
        });
        settle(user);
        times.push_back(1000 * clock.seconds());
        pauses.push_back(times.back() / std::max(frames, 1));
    }
    // A model that takes longer must animate towards its answer.
    if (median(times) > 100 && !user.document.wholeRun()->history.empty()) {
        show(name + ": until all panels follow", median(times), "ms");
        show(name + ": from frame to frame meanwhile", median(pauses), "ms", 1000.0 / 30);
    } else {
        show(name + ": until all panels follow", median(times), "ms", 100);
    }
}

/// Stop comes once an ensemble has 50 members or a solver has taken two epochs, and otherwise at once.
void timeStopOf(const QString& name, Experiment experiment) {
    Recipe& recipe = experiment.recipe;
    const ModelFamily& family = familyOf(recipe);
    if (family.steps.ensemble)
        recipe = endingAt(recipe, 500);
    if (family.hasSolver(recipe))
        recipe.solver = {
            .kind = family.convex ? SolverKind::Sgd : SolverKind::Auto, .epochs = 1'000'000, .tolerance = 0};
    WindowDriver user;
    settle(user);
    user.document.open(experiment);
    const Trainer& trainer = user.document.trainer();
    test::waitFor([&] { return !trainer.isTraining(recipe) || trainer.stage() >= Observer::Stage::Training; });
    const Stopwatch training;
    const int steps = family.steps.ensemble ? 50 : family.hasSolver(recipe) ? 2 : 0;
    test::waitFor([&] {
        const RunPtr& run = user.document.wholeRun();
        return steps == 0 || !trainer.isTraining(recipe) ||
               (run && run->recipe == recipe && run->fit->progress().steps >= steps);
    });
    if (user.document.problem())
        qFatal("%s could not be trained: %s", qPrintable(name), qPrintable(user.messages()));
    if (!trainer.isTraining(recipe)) {
        show(name + ": ends by itself after", 1000 * training.seconds(), "ms");
        return;
    }
    const Stopwatch clock;
    const std::clock_t processor = std::clock();
    user.document.stop();
    test::waitFor([&] { return user.document.activity() == Document::Activity::Idle; });
    show(name + ": from Stop to rest", 1000 * clock.seconds(), "ms", 100);
    show(name + ": the processor's time for that",
         1000.0 * static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC, "ms");
}

void timeStallsWith(const QString& name, const Experiment& experiment) {
    WindowDriver user;
    settle(user);
    show(name + ": longest stall while training and drawing",
         longestStall(user, [&] { user.document.open(experiment); }), "ms", 50);
    user.window.dashboard().setStates({{"confusion"}, {"row"}, {"what-if"}, {"effect"}});
    settle(user);
    const Gesture cell = user.document.wholeRun()->train->many ? Gesture(ClassCell{0, 0}) : Outcome::TrueNegative;
    const Stopwatch clock;
    const double stall = longestStall(
        user, [&] { user.document.apply(user.panel("confusion").figure()->respond(cell, user.document.cursor())); });
    show(name + ": until a row is explained", 1000 * clock.seconds(), "ms");
    show(name + ": longest stall meanwhile", stall, "ms", 50);
}

} // namespace

void timePainting() {
    for (const Example example : {Example::Moons, Example::Spirals})
        for (const auto& [name, experiment] : withEachModel({{.data = {.example = example, .rows = 1000}}}))
            timePaintingWith(choiceOf(example).name + ", " + name, experiment);
}

void timeStop() {
    for (const auto& [name, experiment] : withEachModel({{.data = {.file = tallCsv(1'000'000)}}})) {
        if (comparesPairsOfRows(experiment.recipe)) // they refuse a million
            timeStopOf("200,000 rows, " + name, edited(experiment, "data.file", tallCsv(200'000)));
        else
            timeStopOf("1,000,000 rows, " + name, experiment);
    }
    timeStopOf("1,000,000 rows, the best of all",
               edited(Experiment{{.data = {.file = tallCsv(1'000'000)}}}, "model.kind", "best"));
    const Experiment wide{{.data = {.file = wideCsv(50'000)}, .model = {.options = {{"model.l2", 0.1}}}}};
    timeStopOf("50,000 columns, " + familyOf(wide.recipe).label, wide);
    const Experiment forest = edited(wide, "model.kind", "forest");
    timeStopOf("50,000 columns, " + familyOf(forest.recipe).label, forest);
}

void timeFamilyStalls() {
    for (const auto& [name, experiment] : withEachModel({{.data = {.file = tallCsv(20'000)}}})) {
        timeStallsWith(name + ", 20,000 rows", experiment);
        const int rows = comparesPairsOfRows(experiment.recipe) ? 60'000 : 300'000;
        timeStallsWith(QString("%1, %L2 rows").arg(name).arg(rows), edited(experiment, "data.file", tallCsv(rows)));
    }
    for (const auto& [name, experiment] : withEachModel(exampleExperiment(Example::Digits)))
        timeStallsWith(name + ", the ten digits", experiment);
}

void timeComparison() {
    const std::tuple<QString, Experiment, double> tables[] = {
        {"diabetes", exampleExperiment(Example::Diabetes), 2},
        {"48,842 rows shaped like Adult", {{.data = {.file = censusCsv(48'842)}}}, 20}};
    for (const auto& [name, experiment, limit] : tables) {
        WindowDriver user;
        user.document.open(experiment);
        settle(user);
        const Stopwatch clock;
        user.window.dashboard().setStates({{"models"}, {"confusion"}});
        test::waitFor([&] {
            const FigurePtr ranking = user.panel("models").figure();
            return ranking && ranking->numbers && numbersOf(*ranking, {}).rows.front()[1].number;
        });
        show(name + ": the first row of Compare models", 1000 * clock.seconds(), "ms", 300);
        settle(user);
        show(name + ": the whole ranking", clock.seconds(), "s", limit);
    }
}

} // namespace cutpoint::bench
