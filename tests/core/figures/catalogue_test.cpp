#include "core/families/linear/inference.h"
#include "core/families/list.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"
#include "tests/core/figures/scenes.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

#include <ranges>

namespace cutpoint::test {

class CatalogueTest : public QObject {
    Q_OBJECT

    static bool isSound(const Axis& axis) { return axis.min < axis.max && std::isfinite(axis.max - axis.min); }

    /// What a figure that applies must say in place of drawing, for this run. Empty if it has no such reason.
    static QString expectedReason(const QString& id, const Run& run) {
        const Fit& fit = *run.fit;
        if (id == "sigmoid" && run.scale() != ScoreScale::LogOdds)
            return "do not pass through a sigmoid";
        if ((id.endsWith("calibration") || id == "benefit" || id == "confidence") && !showsProbability(run.scale()))
            return "gives margins";
        if (id == "importance" && !(run.test && run.test->rocAuc()))
            return "needs held-out rows";
        if (id == "weights" && !fit.model->linear() && fit.model->linearByClass().empty() &&
            fit.model->importances().empty())
            return run.state == Run::State::Training ? "once training has ended" : "has no weights";
        if (id == "sweep" && !run.test && run.data->train.classes.rarest() < 2)
            return "two training rows of each class";
        if (!id.startsWith("odds") && id != "factor-tests")
            return {};
        if (fit.family->loss == LossKind::Hinge)
            return "not log-odds";
        if (fit.encoder.terms.size() > 200 && Penalty::of(fit.recipe).any())
            return "up to 200 terms";
        const Inference inference = infer(fit, *run.data, Job());
        if (!inference.whyNone.isEmpty())
            return inference.remedy && inference.remedy->key == "model.firth" ? "separate" : QString();
        const auto isNumber = [](const Input& input) { return !input.isCategory(); };
        return id == "odds-curve" && std::ranges::none_of(fit.encoder.inputs, isNumber) ? "a measurement" : QString();
    }

    /// Empty if the figure can be drawn and used at any threshold, or gives its own reason why not.
    static QString faultOf(const FigureKind& kind, const View& view, const Figure& figure) {
        if (!kind.applies(view))
            return figure.message.isEmpty() ? "it does not say why it does not apply" : QString();
        if (const QString reason = view.run ? expectedReason(kind.id, *view.run) : QString(); !reason.isEmpty())
            return (figure.message + figure.note).contains(reason) ? QString() : "it should say: " + reason;
        if (!figure.message.isEmpty())
            return figure.message;
        for (const double threshold : {0.0, 0.5, 1.0}) {
            const Cursor cursor{threshold, {.prevalence = 0.01}, {}, Metric::Precision};
            const Overlay overlay = figure.overlay ? figure.overlay(cursor) : Overlay();
            if (!isSound(overlay.x.value_or(figure.x)) || !isSound(overlay.y.value_or(figure.y)))
                return "an axis is empty or endless";
            if (const QString words = figure.note + ' ' + overlay.caption;
                words.contains("nan ") || words.contains("%1"))
                return words;
            const Gesture drag = Drag{{figure.x.min, figure.y.max}};
            const Action action = figure.respond ? figure.respond(drag, cursor) : Action();
            if (const auto* set = std::get_if<SetThreshold>(&action); set && !std::isfinite(set->threshold))
                return "a drag gives no threshold";
        }
        const Sheet sheet = numbersOf(figure, {});
        const auto ragged = [&](const auto& row) { return std::ssize(row) != sheet.headers.size(); };
        return std::ranges::any_of(sheet.rows, ragged) ? "its numbers are ragged" : QString();
    }

    /// The defaults, and the first few choices of each option.
    static std::vector<Options> variants(const FigureKind& kind, const View& view) {
        std::vector<Options> all(1);
        if (kind.options && kind.applies(view))
            for (const OptionSpec& offer : kind.options(view, {}))
                for (const Choice& choice : offer.choices | std::views::take(5))
                    if (choice.name != offer.current && offer.key != "score")
                        all.push_back({{offer.key, choice.name}});
        return all;
    }

    /// A sweep trains dozens of models, and a network's figures are the same in kind after a few epochs.
    static Recipe briefRecipe(const Recipe& base, const ModelFamily& family) {
        const Experiment experiment = edited({base}, "model.kind", family.id);
        return (family.id == "network" ? edited(experiment, "solver.epochs", 10) : experiment).recipe;
    }

    static QString faultsOf(const View& view, bool slowToo) {
        QStringList faults;
        for (const FigureKind& kind : figureKinds())
            for (const Options& options : kind.slow && !slowToo ? std::vector<Options>() : variants(kind, view))
                if (const QString fault = faultOf(kind, view, *figureOf(kind.id, view, options)); !fault.isEmpty())
                    faults << kind.id + ' ' + options.values().join(' ') + ": " + fault;
        return faults.join('\n');
    }

private Q_SLOTS:
    void everyModelAndValidation_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("validation");
        QTest::addColumn<int>("classes");
        // Rows on the same data follow each other, so that they share one contest of all the families.
        for (const Choice& validation : field("validation.kind").choices)
            for (const Choice& model : field("model.kind").choices)
                QTest::newRow(qPrintable(model.name + ' ' + validation.name)) << model.name << validation.name << 2;
        for (const char* validation : {"holdout", "kfold"})
            for (const ModelFamily& family : families())
                if (family.takesManyClasses)
                    QTest::newRow(qPrintable(family.id + ' ' + validation + " 3")) << family.id << validation << 3;
    }

    void everyModelAndValidation() {
        QFETCH(QString, model);
        QFETCH(QString, validation);
        QFETCH(int, classes);
        // The best possible boundary of the clouds has a closed form; that of the moons is a slow integral.
        Recipe pinned = recipeOf(Example::Clouds, {{"data.rows", 60},
                                                   {"data.classes", classes},
                                                   {"validation.kind", validation},
                                                   {"validation.folds", 3},
                                                   {"model.trees", 5}});
        pinned.validation.data = {.example = Example::Clouds, .rows = 20, .seed = 2};
        setOption(pinned, "model.column", "x");
        // Every other family is pinned. They are trained once for each kind of validation.
        static std::map<std::pair<QString, int>, View> everyFamily;
        if (!everyFamily.contains({validation, classes})) {
            std::vector<Recipe> recipes;
            for (const ModelFamily& family : families())
                if (classes == 2 || family.takesManyClasses)
                    recipes.push_back(briefRecipe(pinned, family));
            recipes.push_back(pinned);
            everyFamily[{validation, classes}] = viewOf(recipes);
        }
        View view = everyFamily[{validation, classes}];
        const auto own =
            std::ranges::find(view.pins, model, [](const Pin& pin) { return familyOf(pin.run->recipe).id; });
        view.run = own->run;
        view.recipe = view.run->recipe;
        view.pins.erase(own);
        QCOMPARE(faultsOf(view, true), QString());
        for (const char* id : {"boundary", "confusion", "roc", "pr", "scores", "metrics", "runs", "data", "columns"})
            QCOMPARE(figureOf(id, view)->message, QString());
    }

    void everyRuleOfManyClasses_data() {
        QTest::addColumn<int>("classes");
        for (const int classes : {3, 26})
            QTest::addRow("%d", classes) << classes;
    }

    void everyRuleOfManyClasses() {
        QFETCH(int, classes);
        View view = viewOf(
            {recipeOf(Example::Clouds),
             recipeOf(Example::Clouds, {{"data.rows", 10 * classes}, {"data.classes", classes}, {"model.l2", 0.01}})});
        for (const auto kind : {ClassRule::Kind::Likeliest, ClassRule::Kind::Threshold, ClassRule::Kind::Confidence}) {
            view.run = withRule(view.run, {kind, 2});
            QCOMPARE(faultsOf(view, false), QString());
        }
    }

    void degenerateData_data() {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QJsonObject>("settings");
        const QJsonObject whole{{"validation.kind", "none"}};
        const QByteArray mixed = "a,b,c,y\n1,u,5,0\n,v,3,1\n2.5,,4,0\n7,u,,1\n3,w,9,1\n5,w,2,0\n";
        QTest::newRow("two rows") << QByteArray("a,y\n1.5,0\n2.5,1\n") << whole;
        QTest::newRow("huge") << QByteArray("a,b,y\n1e300,1,0\n-1e300,5,1\n3e299,2,1\n0,7,0\n") << whole;
        QTest::newRow("tiny") << QByteArray("a,b,y\n1e-300,1,0\n-1e-300,5,1\n3e-299,2,1\n0,7,0\n") << whole;
        QTest::newRow("no signal") << QByteArray("a,y\n1,0\n1,1\n3,0\n3,1\n") << whole;
        QTest::newRow("constant and empty") << QByteArray("a,b,c,y\n1,,2,0\n1,,7,1\n1,,5,0\n1,,3,1\n") << whole;
        QTest::newRow("gaps and categories") << mixed << whole;
        QTest::newRow("logarithm") << mixed << QJsonObject{{"features.log", QJsonArray{"a", "c"}}, {"model.l2", 1}};
        QTest::newRow("all weights zero") << mixed << QJsonObject{{"model.l1", 10}};
        QTest::newRow("one class held out")
            << mixed << QJsonObject{{"validation.shuffle", false}, {"validation.test_fraction", 0.1}};
        QTest::newRow("diverged") << mixed
                                  << QJsonObject{
                                         {"solver.kind", "gd"}, {"solver.learning_rate", 1000}, {"model.l2", 10}};
        QTest::newRow("isotonic") << mixed
                                  << QJsonObject{{"validation.kind", "none"},
                                                 {"model.kind", "svm"},
                                                 {"model.calibration", "isotonic"}};
    }

    void degenerateData() {
        QFETCH(QByteArray, csv);
        QFETCH(QJsonObject, settings);
        QCOMPARE(faultsOf(viewOf({recipeOf(csv, settings)}), true), QString());
    }

    void liveAndRewoundRuns() {
        for (const char* model : {"logistic", "forest"}) {
            const Recipe recipe =
                recipeOf(Example::Moons,
                         {{"data.rows", 60}, {"model.kind", model}, {"model.trees", 5}, {"validation.kind", "kfold"}});
            View view = viewOf({recipe, recipe});
            std::vector<RunPtr> runs{rewound(view.run, 0, Job())};
            Pipeline().run(recipe, Job(), {.onEpoch = [&](int, const auto& snapshot) { runs.push_back(snapshot()); }});
            for (const RunPtr& run : runs | std::views::take(3)) {
                view.run = run;
                QCOMPARE(faultsOf(view, false), QString());
            }
        }
    }

    void withoutARun() {
        QCOMPARE(faultsOf({}, true), QString());
        View view = viewOf(Example::Moons);
        view.run = nullptr;
        QCOMPARE(faultsOf(view, true), QString());
        QCOMPARE(figureOf("columns", view)->message, QString());
        QCOMPARE(figureOf("roc", view)->message, "No model has been trained yet.");
    }

    void unknownNames() {
        QVERIFY(figureOf("rocc", {})->message.contains("“roc”"));
        QCOMPARE(figureOf("boundary", viewOf(Example::Moons), {{"x", "gone"}})->x.title, "x");
    }

    void cancelStopsASlowFigure() {
        Job job;
        job.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, buildFigure({"sweep"}, viewOf(Example::Moons), job));
    }
};

CUTPOINT_SUITE(CatalogueTest)

} // namespace cutpoint::test

#include "catalogue_test.moc"
