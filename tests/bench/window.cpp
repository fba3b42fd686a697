// The real window at 1366×768, worked through its widgets.

#include "core/figures/catalogue.h"
#include "core/project/comparisons.h"
#include "tests/bench/bench.h"
#include "tests/bench/user.h"
#include "ui/export/figure_files.h"
#include "ui/panels/listing_view.h"

#include <QScrollBar>

namespace cutpoint::bench {
namespace {

/// The median time from an edit until a panel has been painted with the first model of the new settings.
double firstPicture(WindowDriver& user, const QString& figure, const std::function<void(int)>& edit) {
    std::vector<double> times;
    for (int step = 0; step < 30; ++step) {
        const FigurePtr before = user.panel(figure).figure();
        const Stopwatch clock;
        edit(step);
        test::waitFor([&] { return user.panel(figure).figure() != before; });
        user.panel(figure).repaint();
        times.push_back(1000 * clock.seconds());
        settle(user);
    }
    return median(times);
}

void timeStallsOn(const QString& name, const Experiment& experiment) {
    WindowDriver user;
    settle(user);
    const auto time = [&](const QString& what, const std::function<void()>& act) {
        show(name + ": longest stall, " + what, longestStall(user, act), "ms", 50);
    };
    time("opening and training", [&] { user.window.files().openData(experiment); });
    time("selecting", [&] {
        user.document.apply(user.panel("confusion").figure()->respond(Outcome::TrueNegative, user.document.cursor()));
    });
    time("resizing", [&] { user.window.resize(1900, 1000); });
    time("switching rows", [&] { user.document.showSubset(Subset::Train); });
    time("showing the data", [&] { user.trigger("checkTable"); });
    time("scrolling", [&] {
        for (int step = 1; step <= 10; ++step) {
            for (QScrollBar* bar : user.panel("data").listing().findChildren<QScrollBar*>())
                bar->setValue(bar->maximum() / 10 * step);
            QTest::qWait(5);
        }
    });
    std::pair<double, QString> worst;
    for (const FigureKind& kind : figureKinds())
        if (!kind.slow)
            worst =
                std::max(worst, {longestStall(user, [&] { user.window.dashboard().setStates({{kind.id}}); }), kind.id});
    show(name + ": longest stall, switching to any panel (" + worst.second + ')', worst.first, "ms", 50);
    user.trigger("usualPanels");
    settle(user);
    time("exporting every figure", [&] {
        Worker exporter;
        const Plate plate{user.document.view(), user.document.cursor(), everyPanel(user.document.view())};
        exporter.start([&](const Job& job) { writeFigures(plate, scratchFolder(), FileFormat::Pdf, job); }, [] {},
                       [](const InputError& error) { qFatal("%s", error.what()); });
        test::waitFor([&] { return !exporter.busy(); });
    });
    time("saving", [&] { user.save(scratchFolder() + "/saved.cutpoint"); });
}

} // namespace

void timeSlider() {
    for (const auto& [classes, rows] : {std::pair(10, 60'000), {3, 1'000'000}}) {
        WindowDriver user;
        user.document.open(Experiment{{.data = {.example = Example::Clouds, .rows = rows, .classes = classes},
                                       .validation = {.kind = ValidationKind::None}}});
        show(QString("%L1 rows of %2 classes, the usual panels").arg(rows).arg(classes), sliderStep(user), "ms", 8);
    }
    for (const int rows : {20'000, 1'000'000}) {
        const QString name = QString("%L1 rows, ").arg(rows);
        WindowDriver user;
        Project project{{{.data = {.file = tallCsv(rows)}, .validation = {.kind = ValidationKind::None}}}};
        user.document.open(project);
        show(name + "the usual panels: one step, all repainted", sliderStep(user), "ms", 8);

        project.pins = penaltyComparison(project.experiment.recipe);
        project.pins.push_back(solverRace(project.experiment.recipe).back());
        user.document.adopt(project, {});
        show(name + "the usual panels, five pins", sliderStep(user), "ms", 8);

        // The slowest six together are the worst that a user can choose.
        std::vector<std::pair<double, QString>> costs;
        for (const FigureKind& kind : figureKinds()) {
            if (kind.slow)
                continue;
            std::vector<PanelState> panels(Dashboard::mostPanels, {"columns"});
            panels[0] = {kind.id};
            user.window.dashboard().setStates(panels);
            costs.emplace_back(sliderStep(user), kind.id);
        }
        std::ranges::sort(costs, std::greater());
        std::vector<PanelState> slowest;
        QStringList names;
        for (const auto& cost : std::span(costs).first(Dashboard::mostPanels))
            names << slowest.emplace_back(cost.second).figure;
        user.window.dashboard().setStates(slowest);
        show(name + names.join(' '), sliderStep(user), "ms", 8);
    }
}

void timeFrames() {
    for (const Example example : {Example::Students, Example::Diabetes, Example::Housing, Example::Digits}) {
        const QString name = choiceOf(example).name + ": ";
        WindowDriver user;
        user.trigger("example." + choiceOf(example).name);
        settle(user);
        const std::size_t entries = user.document.wholeRun()->history.size();
        const auto time = [&](const QString& what, double limit, const std::function<void(int)>& act) {
            show(name + what, medianMilliseconds(user, 30, act), "ms", limit);
        };
        time("scrubbing, one frame", 16, [&](int step) { user.document.apply(Rewind{step % entries}); });
        // Pixels have no plane to paint on, and no use for powers.
        if (example != Example::Digits) {
            time("painting a row, until all panels follow", 16, [&](int step) {
                const Figure& boundary = *user.panel("boundary").figure();
                const QPointF at(std::lerp(boundary.x.min, boundary.x.max, 0.2 + 0.02 * step),
                                 std::midpoint(boundary.y.min, boundary.y.max));
                user.document.apply(boundary.respond(Brush{.at = at}, user.document.cursor()));
            });
            time("a new degree", 50, [&](int step) { user.document.set("features.degree", 2 + step % 2); });
            user.document.set("features.degree", 1);
        }
        const auto penalise = [&](int step) { user.document.set("model.l2", 0.001 * (step + 2)); };
        if (example != Example::Digits) {
            time("a new penalty", 50, penalise);
        } else {
            // Ten classes train for long enough to be watched.
            show(name + "a new penalty, until the first picture", firstPicture(user, "confusion", penalise), "ms", 50);
            time("a new penalty, until training has ended", 500, penalise);
        }
    }
}

void timeStalls() {
    timeStallsOn("1,000,000 rows", {{.data = {.file = tallCsv(1'000'000)}}});
    timeStallsOn("50,000 columns", {{.data = {.file = wideCsv(50'000)}, .model = {.options = {{"model.l2", 0.1}}}}});
}

} // namespace cutpoint::bench
