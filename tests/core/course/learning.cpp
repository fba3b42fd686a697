#include "tests/core/course/claims.h"

#include "core/pipeline/refits.h"

#include <algorithm>

namespace cutpoint::test {
namespace {

/// How far the training loss is above the least that there is.
double heightOf(const Picture& picture) {
    const Picture best = picture.with("solver.kind", "newton").with("solver.epochs", 50);
    return picture["train.log_loss"] - best["train.log_loss"];
}

RefitStudy refitsOf(const Picture& picture) {
    return refitStudy(picture.run(), Draws::Fresh, Job());
}

const QStringList& measurements() {
    static const QStringList names{"pregnancies", "glucose", "blood_pressure", "skin_thickness",
                                   "insulin",     "bmi",     "pedigree",       "age"};
    return names;
}

LessonClaims descent() {
    LessonClaims claims;
    claims["The loss"] = shows([](const Picture& now) {
        QCOMPARE_GT(now.rewoundTo(0).regions().differenceFrom(now.regions()), 0.3);
        QCOMPARE_LT(now["log_loss"], now.losses(Subset::Train).front() / 3);
        QCOMPARE_GT(now["accuracy"], 0.85);
    });
    claims["Down the slope"] = shows([](const Picture& now) {
        QCOMPARE(now.rises(), 0);
        QCOMPARE_LT(heightOf(now), 0.005);
    });
    claims["Start somewhere else"] = shows([](const Picture& now) {
        const Picture other = now.with("solver.start", QJsonObject{{"x", 3}, {"y", 1}});
        QCOMPARE_GT(other.rewoundTo(0).regions().differenceFrom(now.rewoundTo(0).regions()), 0.3);
        QCOMPARE_LT(other.regions().differenceFrom(now.regions()), 0.05);
    });
    claims["Three ways down"] = [](const Picture&, const Picture& then) {
        QCOMPARE(then.pin(1)["solver.batch_size"], 32);
        QCOMPARE_LT(then.pin(0).losses(Subset::Train).at(1), then.pin(1).losses(Subset::Train).at(1));
        QCOMPARE_LT(then["pin1.log_loss"], then["pin2.log_loss"]);
        QCOMPARE_LT(then["pin2.log_loss"], then["log_loss"] - 0.2);
    };
    claims["Who has diabetes?"] = [](const Picture&, const Picture& then) {
        QCOMPARE(then.run().label().classNames(), QStringList({"healthy", "diabetic"}));
        QCOMPARE(then.run().fit->columns(), measurements());
        QCOMPARE_GT(then["fnr"], then["fpr"] + 0.15);
        QCOMPARE_GT(then["tn"] + then["fp"], then["rows"] / 2);
    };
    claims["Miss fewer"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(then["fpr"], first["fpr"] + 0.1);
    };
    claims["Summary"] = shows([](const Picture& now) {
        QCOMPARE(now.rises(), 0);
        QCOMPARE(now.with("threshold.value", 0.25).weight("glucose"), now.weight("glucose"));
    });
    return claims;
}

LessonClaims rate() {
    LessonClaims claims;
    claims["Short steps"] = shows([](const Picture& now) {
        QCOMPARE_GT(heightOf(now), 0.1);
        QCOMPARE_LT(now["log_loss"], now.losses(Subset::Train).at(19) - 0.005);
    });
    claims["Longer steps"] = shows([](const Picture& now) {
        QCOMPARE_LT(heightOf(now), 0.002);
        QCOMPARE_LT(now["log_loss"], now["pin1.log_loss"] - 0.1);
    });
    claims["Longer still"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(first["solver.learning_rate"], 2);
        QCOMPARE(then["solver.learning_rate"], 15);
        QCOMPARE_LT(then.losses(Subset::Train).at(1), first.losses(Subset::Train).at(1));
        QCOMPARE_GT(then.rises(), 3);
        QCOMPARE_GT(then["log_loss"], then["pin1.log_loss"] + 0.02);
    };
    claims["Find a good rate"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_LT(heightOf(first.movedTo("solver.learning_rate", then["solver.learning_rate"])), 0.005);
        QCOMPARE_GT(heightOf(first.movedTo("solver.learning_rate", 1)), 0.1);
        QCOMPARE_GT(heightOf(first.movedTo("solver.learning_rate", 50)), 0.1);
    };
    claims["Without scaling"] = shows([](const Picture& now) { QCOMPARE_GT(now.rises(), 3); });
    claims["Scale the columns"] = shows([](const Picture& now) {
        const Picture scaled = now.movedTo("features.scaling", "z-score");
        QCOMPARE(scaled.rises(), 0);
        const Picture quick = scaled.movedTo("solver.learning_rate", 2);
        QCOMPARE_LT(heightOf(quick), 0.002);
        QCOMPARE_GT(std::ranges::max(quick.movedTo("features.scaling", "none").losses(Subset::Train)), 5);
    });
    claims["Summary"] = shows([](const Picture& now) {
        QCOMPARE(now.rises() + now.pin(0).rises(), 0);
        QCOMPARE_GT(now.pin(1).rises(), 3);
        QCOMPARE_LT(now["log_loss"], std::min(now["pin1.log_loss"], now["pin2.log_loss"]));
    });
    return claims;
}

LessonClaims overfitting() {
    LessonClaims claims;
    claims["Too simple"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isStraight());
        QCOMPARE_LT(now["train.accuracy"], 0.65);
    });
    claims["About right"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isClosed());
        QCOMPARE_GT(now["accuracy"], 0.8);
        QCOMPARE_LT(now["train.accuracy"], 0.95);
    });
    claims["Degree 9"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first["train.accuracy"], then["pin1.train.accuracy"] + 0.08);
        QCOMPARE_GT(then.regions().length(), 2 * then.pin(0).regions().length());
        QCOMPARE_LT(then["accuracy"], then["pin1.accuracy"] - 0.03);
    };
    claims["Try every degree"] = shows([](const Picture& now) {
        const std::vector<SweepPoint> points = now.sweep("degree").points;
        const SweepPoint best =
            std::ranges::max(points, {}, [](const SweepPoint& point) { return point.trial.test.accuracy; });
        QCOMPARE_LT(best.value, 5);
        QCOMPARE_LT(points.back().trial.test.accuracy.value(), best.trial.test.accuracy.value() - 0.03);
        QCOMPARE_GT(points.back().trial.train.accuracy.value(), best.trial.train.accuracy.value() + 0.05);
    });
    claims["Bias"] = shows([](const Picture& now) {
        const RefitStudy study = refitsOf(now);
        QCOMPARE_LT(study.disagreement, 0.04);
        QCOMPARE_GT(study.errorOfMean, study.bestError.value() + 0.04);
    });
    claims["Variance"] = [](const Picture& first, const Picture& then) {
        const RefitStudy straight = refitsOf(first);
        const RefitStudy bent = refitsOf(then);
        QCOMPARE_GT(bent.disagreement, 2 * straight.disagreement);
        QCOMPARE_LT(bent.errorOfMean, straight.errorOfMean - 0.03);
    };
    claims["More rows"] = shows([](const Picture& now) {
        const Picture more = now.movedTo("data.rows", 5000);
        const RefitStudy study = refitsOf(more);
        QCOMPARE_LT(study.disagreement, refitsOf(now).disagreement / 2);
        QCOMPARE_LT(study.error, study.bestError.value() + 0.02);
        QCOMPARE_GT(refitsOf(more.movedTo("features.degree", 1)).error, study.bestError.value() + 0.04);
    });
    claims["Summary"] = shows([](const Picture& now) {
        const Picture flexible = now.with("features.degree", 9);
        QCOMPARE_GT(now["accuracy"], std::max(flexible["accuracy"], now.with("features.degree", 1)["accuracy"]));
        QCOMPARE_LT(now["train.accuracy"], flexible["train.accuracy"]);
    });
    return claims;
}

LessonClaims penalties() {
    LessonClaims claims;
    claims["A price on weights"] = shows([](const Picture& now) {
        const Picture calm = now.movedTo("model.l2", 0.01);
        QCOMPARE_LT(calm.regions().length(), 0.6 * now.regions().length());
        QCOMPARE_GT(calm["accuracy"], now["accuracy"] + 0.02);
    });
    claims["The weights"] = shows([](const Picture& now) {
        for (const QString& name : measurements())
            QVERIFY(std::abs(now.weight(name)) <= now.weight("glucose"));
    });
    claims["A strong L2 penalty"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(then.run().fit->columns(), measurements());
        QCOMPARE(then["zero_weights"], 0);
        for (const char* name : {"glucose", "bmi"})
            QCOMPARE_LT(then.weight(name), first.weight(name) / 2);
    };
    claims["L1 removes"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["zero_weights"], 2);
        COMPARE_NEAR(now["roc_auc"], now["pin1.roc_auc"], 0.02);
    });
    claims["The diamond and the circle"] = shows([](const Picture& now) {
        QCOMPARE(now.weight("age"), 0);
        QCOMPARE_GT(now.weight("glucose"), 0.2);
        QCOMPARE_GT(now.pin(0).weight("age"), 0.1);
        QCOMPARE_GT(now.pin(0).weight("glucose"), 0.2);
    });
    claims["Measure less"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first.movedTo("model.l1", then["model.l1"]).weight("glucose"), 0);
        const Picture last = then.with("model.l1", 0.18);
        QVERIFY(last["zero_weights"] == 7 && last.weight("glucose") > 0);
        QCOMPARE(first.movedTo("model.l1", 0.3)["roc_auc"], 0.5);
    };
    claims["Summary"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["zero_weights"], 2);
        QCOMPARE(now["pin1.zero_weights"], 0);
    });
    return claims;
}

} // namespace

CourseClaims claimsOfLearning() {
    return {{"Gradient descent and diabetes", descent()},
            {"Learning rate and scaling", rate()},
            {"Overfitting, bias and variance", overfitting()},
            {"L1 and L2", penalties()}};
}

} // namespace cutpoint::test
