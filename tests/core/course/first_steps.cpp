#include "tests/core/course/claims.h"

#include <algorithm>

namespace cutpoint::test {
namespace {

/// False positives who worked or slept too little, as the value of that column says.
int wronglyPassed(const Picture& picture, const QString& column, double under) {
    const ScoredRows& shown = picture.shownRows();
    int count = 0;
    for (std::size_t at = 0; at < shown.rows.size(); ++at)
        count += !shown.labels[at] && shown.scores[at] > 0 && shown.table->column(column).value(shown.rows[at]) < under;
    return count;
}

LessonClaims students() {
    LessonClaims claims;
    claims["Rows and classes"] = shows([](const Picture& now) {
        QCOMPARE(now.run().label().classNames(), QStringList({"failed", "passed"}));
        QCOMPARE(now["rows"] + now["train.rows"], now["data.rows"]);
    });
    claims["Draw the line"] = [](const Picture&, const Picture& then) {
        QVERIFY(then.regions().isStraight());
        QCOMPARE_GT(then["accuracy"], 0.85);
    };
    claims["Where it fails"] = shows([](const Picture& now) {
        QCOMPARE_GT(now.weight("hours_of_sleep"), 0);
        QCOMPARE_GT(wronglyPassed(now, "hours_of_sleep", 5), 0);
        QCOMPARE_GT(wronglyPassed(now, "hours_of_work", 4), 1);
    });
    claims["Squares and a product"] = [](const Picture& first, const Picture& then) {
        QVERIFY(first.regions().isStraight() && !then.regions().isStraight());
        QCOMPARE_LT(then["mistakes"], then["pin1.mistakes"] - 2);
    };
    claims["Try other students"] = shows([](const Picture& now) {
        std::vector<double> accuracies;
        for (int draw = 1; draw <= 6; ++draw) {
            const Picture other = now.movedTo("data.seed", draw);
            accuracies.push_back(other["accuracy"]);
        }
        const auto [least, most] = std::ranges::minmax(accuracies);
        QCOMPARE_GT(most - least, 0.015);
        QCOMPARE_LT(most - least, 0.08);
    });
    claims["More is not better"] = shows([](const Picture& now) {
        const Picture calm = now.movedTo("features.degree", 2);
        QCOMPARE_GT(now["train.accuracy"], now["accuracy"] + 0.1);
        QCOMPARE_GT(calm["accuracy"], now["accuracy"] + 0.02);
        QCOMPARE_LT(calm.regions().length(), now.regions().length());
    });
    claims["Summary"] =
        shows([](const Picture& now) { QCOMPARE_GT(now["accuracy"], now.with("features.degree", 1)["accuracy"]); });
    return claims;
}

LessonClaims houses() {
    LessonClaims claims;
    claims["The score to beat"] = [](const Picture&, const Picture& then) {
        QCOMPARE(then.run().label().classNames(), QStringList({"cheaper", "expensive"}));
        QCOMPARE(then["accuracy"], then["baseline_accuracy"]);
        QCOMPARE(then["tp"], 0);
    };
    claims["Watch it learn"] = shows([](const Picture& now) {
        QCOMPARE_LT(now.rewoundTo(0)["accuracy"], now["baseline_accuracy"] - 0.1);
        QCOMPARE_GT(now["accuracy"], now["baseline_accuracy"] + 0.05);
        QCOMPARE_GT(now.rewoundTo(0).regions().differenceFrom(now.regions()), 0.3);
    });
    claims["Two kinds of mistake"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["fp"], 10);
        QCOMPARE_GT(now["fn"], 10);
    });
    claims["Precision and recall"] =
        shows([](const Picture& now) { QCOMPARE_GT(now["precision"], now["recall"] + 0.1); });
    claims["The threshold"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(first["threshold"], 0.5);
        QCOMPARE(then["threshold"], 0.2);
        QCOMPARE_GT(then["recall"], first["recall"] + 0.2);
        QCOMPARE_LT(then["precision"], first["precision"] - 0.2);
    };
    claims["Choose a threshold"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(first["threshold"], 0.5);
        QCOMPARE_LT(then.with("threshold.value", 0.2)["precision"], 0.5);
        QCOMPARE_LT(then.with("threshold.value", 0.4)["recall"], 0.6);
    };
    claims["Every threshold at once"] = shows([](const Picture& now) { COMPARE_NEAR(now["roc_auc"], 0.83, 0.05); });
    claims["Summary"] = shows([](const Picture& now) {
        const Picture lower = now.with("threshold.value", 0.2);
        QVERIFY(lower["recall"] > now["recall"] && lower["precision"] < now["precision"]);
        QCOMPARE(lower["roc_auc"], now["roc_auc"]);
    });
    return claims;
}

} // namespace

CourseClaims claimsOfFirstSteps() {
    return {{"Students", students()}, {"Expensive houses", houses()}};
}

} // namespace cutpoint::test
