#include "tests/core/course/claims.h"

#include "core/pipeline/subgroups.h"

#include <algorithm>

namespace cutpoint::test {
namespace {

constexpr int digitSide = 28;

/// The sum of the weights of a square of pixels, from its top left corner.
double patchOf(const Picture& picture, const LinearModel& model, QPoint corner, int side) {
    const QStringList terms = picture.run().fit->encoder.termNames();
    const QStringList pixels = picture.shownRows().table->names();
    double sum = 0;
    for (int y = corner.y(); y < corner.y() + side; ++y)
        for (int x = corner.x(); x < corner.x() + side; ++x)
            sum += model.weights.at(terms.indexOf(pixels.at(y * digitSide + x)));
    return sum;
}

/// How often two classes are taken for each other.
double mixUps(const Picture& picture, int one, int other) {
    const ClassConfusion matrix = picture.shownRows().matrixAt(0.5);
    return static_cast<double>(matrix.count(one, other) + matrix.count(other, one));
}

double recallOf(const Picture& picture, int id) {
    return valueOf(Metric::Recall, picture.shownRows().matrixAt(0.5).againstRest(id)).value();
}

double recallByAge(const Picture& picture, const QString& group) {
    const std::vector<Subgroup> groups = subgroupsOf(picture.shownRows(), "age_group");
    return std::ranges::find(groups, group, &Subgroup::name)
        ->rows->metricAt(Metric::Recall, picture["threshold"])
        .value();
}

enum Penguin { Adelie, Chinstrap, Gentoo };

LessonClaims five() {
    LessonClaims claims;
    claims["Pictures are rows"] = [](const Picture&, const Picture& then) {
        QCOMPARE(then.shownRows().table->imageSize, QSize(digitSide, digitSide));
        QCOMPARE(then["accuracy"], 0.9);
        QCOMPARE(then["tp"], 0);
    };
    claims["Three folds"] = shows([](const Picture& now) {
        QCOMPARE(now.run().folds.size(), 3U);
        QCOMPARE(now["rows"], 5000);
        for (const Fold& fold : now.run().folds)
            COMPARE_NEAR(fold.test->metricAt(Metric::Accuracy, 0).value(), now["accuracy"], 0.01);
    });
    claims["What it learned"] =
        shows([](const Picture& now) { QCOMPARE_GT(patchOf(now, *now.run().fit->model->linear(), {21, 6}, 4), 0.5); });
    claims["Look at the mistakes"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["fp"], 10);
        QCOMPARE_GT(now["fn"], 10);
    });
    claims["Find more fives"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(first["threshold"], 0);
        const Picture greedy = then.with("threshold.value", -1.2);
        QVERIFY(greedy["recall"] > 0.9 && greedy["precision"] < 0.5);
    };
    claims["A forest"] = [](const Picture&, const Picture& then) {
        QCOMPARE_GT(then["roc_auc"], then["pin1.roc_auc"]);
        QCOMPARE_GT(then["pin1.roc_auc"], 0.95);
        QCOMPARE_GT(then["average_precision"] - then["pin1.average_precision"],
                    2 * (then["roc_auc"] - then["pin1.roc_auc"]));
    };
    claims["Summary"] = shows([](const Picture& now) { QCOMPARE_LT(now["recall"], now["accuracy"] - 0.1); });
    return claims;
}

LessonClaims classes() {
    LessonClaims claims;
    claims["Three kinds of penguin"] = [](const Picture&, const Picture& then) {
        QCOMPARE_GT(mixUps(then, Adelie, Chinstrap),
                    4 * std::max(mixUps(then, Adelie, Gentoo), mixUps(then, Chinstrap, Gentoo)));
    };
    claims["Class by class"] = shows([](const Picture& now) {
        QCOMPARE_LT(recallOf(now, Chinstrap), 0.5);
        QCOMPARE_GT(recallOf(now, Gentoo), 0.95);
        QCOMPARE_LT(now["balanced_accuracy"], now["accuracy"] - 0.05);
    });
    claims["A better column"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["accuracy"], 0.94);
        QCOMPARE_GT(recallOf(now, Chinstrap), 0.8);
    });
    claims["Leave some undecided"] = shows([](const Picture& now) {
        const Picture surer = now.with("threshold.confidence", 0.95);
        QCOMPARE_GT(now["undecided"], 5);
        QCOMPARE_GT(surer["undecided"], 2 * now["undecided"]);
        QCOMPARE_GT(surer["accuracy"], now["accuracy"]);
    });
    claims["Ten digits"] = shows([](const Picture& now) {
        const std::span<const LinearModel> digits = now.run().fit->model->linearByClass();
        QCOMPARE(digits.size(), 10U);
        QCOMPARE_LT(patchOf(now, digits[0], {13, 13}, 3), -1);
        QCOMPARE_GT(patchOf(now, digits[1], {13, 13}, 2), 0.5);
    });
    claims["Which digits look alike?"] = shows([](const Picture& now) {
        const double usual = now["mistakes"] / 45;
        QCOMPARE_GT(mixUps(now, 4, 9), 2 * usual);
        QCOMPARE_GT(mixUps(now, 3, 5), 2 * usual);
    });
    claims["Summary"] = shows([](const Picture& now) { QCOMPARE_LT(recallOf(now, 5), recallOf(now, 0) - 0.05); });
    return claims;
}

LessonClaims deceptions() {
    LessonClaims claims;
    claims["A rare illness"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first["accuracy"], 0.9);
        QCOMPARE_LT(then["recall"], 0.4);
        COMPARE_NEAR(then["accuracy"], then["baseline_accuracy"], 0.03);
    };
    claims["Find the ill"] = [](const Picture&, const Picture& then) {
        QCOMPARE_LT(then["accuracy"], then["baseline_accuracy"] - 0.05);
    };
    claims["One more column"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first["roc_auc"], first["pin1.roc_auc"] + 0.1);
        QCOMPARE_GT(then.weight("treated=yes"), 4 * then.weight("marker"));
    };
    claims["The same patient twice"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["roc_auc"], 0.93);
        QCOMPARE(now.run().fit->columns(), QStringList({"height", "weight"}));
    });
    claims["Hold out whole patients"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first["roc_auc"], 0.93);
        COMPARE_NEAR(then["roc_auc"], 0.5, 0.12);
    };
    claims["Good for whom?"] = shows([](const Picture& now) {
        QCOMPARE_GT(recallByAge(now, "older"), 0.7);
        QCOMPARE_LT(recallByAge(now, "younger"), 0.5);
    });
    claims["Say it honestly"] = shows([](const Picture& now) {
        QVERIFY(recallByAge(now, "older") > 0.5 && recallByAge(now, "younger") < 0.5);
        QCOMPARE_LT(now["precision"], 0.5);
    });
    claims["Summary"] = shows([](const Picture& now) {
        QCOMPARE_LT(now["accuracy"], now["baseline_accuracy"]);
        QCOMPARE_LT(recallByAge(now, "younger"), recallByAge(now, "older") / 2);
    });
    return claims;
}

} // namespace

CourseClaims claimsOfPractice() {
    return {{"Is it a five?", five()}, {"Many classes", classes()}, {"How results deceive", deceptions()}};
}

} // namespace cutpoint::test
