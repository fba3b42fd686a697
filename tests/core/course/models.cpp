#include "tests/core/course/claims.h"

#include <algorithm>
#include <cmath>

namespace cutpoint::test {
namespace {

/// The least value's place.
std::ptrdiff_t lowestOf(const std::vector<double>& values) {
    return std::ranges::min_element(values) - values.begin();
}

/// The rings that the boundary draws.
qsizetype supportVectors(const Picture& picture) {
    const FigurePtr figure = picture.figure("boundary");
    for (const Layer& layer : figure->layers)
        if (const auto* dots = std::get_if<Dots>(&layer); dots && dots->name == "Support vector")
            return dots->points.size();
    return 0;
}

/// Half the width of a linear SVM's margin, in scaled units.
double marginOf(const Picture& picture) {
    return 1 / std::hypot(picture.weight("x"), picture.weight("y"));
}

/// The correlation of x and y along the ellipse that the boundary draws round a class.
double tiltOf(const Picture& picture, int id) {
    const FigurePtr figure = picture.figure("boundary");
    const auto line = std::ranges::find_if(figure->layers, [&](const Layer& layer) {
        return std::holds_alternative<Line>(layer) && std::get<Line>(layer).ink == classInk(id, 2);
    });
    const QList<QPointF> outline = std::get<Line>(figure->layers.at(line - figure->layers.begin())).points;
    const auto [bottom, top] = std::ranges::minmax(outline, {}, &QPointF::y);
    const QPointF rightmost = std::ranges::max(outline, {}, &QPointF::x);
    return (2 * rightmost.y() - bottom.y() - top.y()) / (top.y() - bottom.y());
}

LessonClaims neighbours() {
    LessonClaims claims;
    claims["Ask the neighbours"] = shows([](const Picture& now) {
        QVERIFY(now.figure("boundary")->followsPointer);
        QCOMPARE_GT(now["accuracy"], 0.85);
    });
    claims["One neighbour"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(then["train.accuracy"], 1);
        QCOMPARE_GT(then.regions().count(), 5);
        QCOMPARE_GT(then.regions().length(), 1.5 * first.regions().length());
        QCOMPARE_LT(then["accuracy"], then["pin1.accuracy"] - 0.02);
    };
    claims["How many neighbours?"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(first.movedTo("model.neighbours", then["model.neighbours"])["accuracy"],
                    first.movedTo("model.neighbours", 151)["accuracy"] + 0.03);
    };
    claims["Naive Bayes"] = shows([](const Picture& now) {
        COMPARE_NEAR(tiltOf(now, 0), 0, 0.05);
        COMPARE_NEAR(tiltOf(now, 1), 0, 0.05);
    });
    claims["LDA"] = shows([](const Picture& now) {
        QCOMPARE_GT(tiltOf(now, 0), 0.25);
        COMPARE_NEAR(tiltOf(now, 1), tiltOf(now, 0), 1e-6);
        QVERIFY(now.regions().isStraight());
        const Picture quadratic = now.movedTo("model.kind", "qda");
        QCOMPARE_GT(tiltOf(quadratic, 1), tiltOf(quadratic, 0) + 0.1);
    });
    claims["Who will not pay?"] = shows([](const Picture& now) {
        // The table of James, Witten, Hastie and Tibshirani.
        QCOMPARE(now["threshold"], 0.5);
        QCOMPARE(now["tp"], 81);
        QCOMPARE(now["fn"], 252);
        QCOMPARE(now["fp"], 23);
    });
    claims["A careful bank"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(then["threshold"], 0.2);
        QCOMPARE(then["fn"], 138);
        QCOMPARE(then["fp"], 235);
        COMPARE_NEAR(first["accuracy"] - then["accuracy"], 0.01, 0.005);
    };
    claims["Summary"] =
        shows([](const Picture& now) { QCOMPARE_GT(now["recall"], 2 * now.with("threshold.value", 0.5)["recall"]); });
    return claims;
}

LessonClaims trees() {
    LessonClaims claims;
    claims["One question"] = shows([](const Picture& now) {
        QCOMPARE(now["leaves"], 2);
        QVERIFY(now.regions().isStraight());
    });
    claims["More questions"] = shows([](const Picture& now) {
        QCOMPARE_GT(now["leaves"], 2);
        QCOMPARE_GT(now.movedTo("model.max_depth", 4)["accuracy"], now.movedTo("model.max_depth", 1)["accuracy"] + 0.1);
    });
    claims["No limit"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(first["model.max_depth"], 3);
        QCOMPARE(then["train.accuracy"], 1);
        QCOMPARE_LT(then["accuracy"], first["accuracy"] - 0.015);
    };
    claims["A forest"] = shows([](const Picture& now) {
        QCOMPARE(now["model.trees"], 1);
        QCOMPARE_GT(now.movedTo("model.trees", 100)["accuracy"], now["accuracy"] + 0.02);
    });
    claims["Boosting"] = shows([](const Picture& now) {
        QVERIFY(now.rewoundTo(1).regions().isStraight() && !now.regions().isStraight());
        QCOMPARE_GT(now["accuracy"], now.rewoundTo(1)["accuracy"] + 0.05);
    });
    claims["When to stop"] = shows([](const Picture& now) {
        const std::vector<double> heldOut = now.losses(Subset::Test);
        QVERIFY(lowestOf(heldOut) >= 5 && lowestOf(heldOut) <= 25);
        QCOMPARE_GT(heldOut.back(), 1.5 * std::ranges::min(heldOut));
        QCOMPARE(now.rises(), 0);
    });
    claims["Summary"] = shows(
        [](const Picture& now) { QCOMPARE_LT(now["log_loss"], std::ranges::min(now.losses(Subset::Test)) + 0.03); });
    return claims;
}

LessonClaims margins() {
    LessonClaims claims;
    claims["Which line?"] = [](const Picture&, const Picture& then) {
        QCOMPARE(then["train.accuracy"], 1);
        QVERIFY(then.regions().isStraight());
    };
    claims["Support vectors"] = shows([](const Picture& now) {
        QVERIFY(supportVectors(now) == 2 || supportVectors(now) == 3);
        for (const double margin : now.shownRows().scores)
            QCOMPARE_GT(std::abs(margin), 0.99);
    });
    claims["A softer margin"] = shows([](const Picture& now) {
        const Picture soft = now.movedTo("model.c", 0.01);
        QCOMPARE_GT(supportVectors(soft), 5 * supportVectors(now));
        QCOMPARE_GT(soft["mistakes"], now["mistakes"]);
        QCOMPARE_GT(marginOf(soft), 3 * marginOf(now));
    });
    claims["One stray row"] = [](const Picture& first, const Picture& then) {
        QCOMPARE(then["rows"], first["rows"] + 1);
        QCOMPARE(then["mistakes"], 0);
        QCOMPARE_GT(then.regions().differenceFrom(first.regions()),
                    3 * then.pin(0).regions().differenceFrom(first.pin(0).regions()));
        QCOMPARE_LT(marginOf(then), marginOf(first) / 2);
    };
    claims["A kernel"] = [](const Picture&, const Picture& then) {
        QVERIFY(then.regions().isClosed());
        QCOMPARE_GT(then["accuracy"], 0.9);
    };
    claims["How close is close?"] = [](const Picture& first, const Picture& then) {
        QCOMPARE_GT(supportVectors(first), 0.9 * first["train.rows"]);
        QCOMPARE(first.movedTo("model.gamma", then["model.gamma"]).regions().count(), 2);
        QCOMPARE_LT(first.movedTo("model.gamma", 0.001)["train.accuracy"], 0.75);
    };
    claims["Summary"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isClosed());
        QCOMPARE_GT(supportVectors(now.with("model.c", 0.3)), supportVectors(now));
    });
    return claims;
}

LessonClaims networks() {
    LessonClaims claims;
    claims["One neuron"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isStraight());
        QCOMPARE_GT(now["accuracy"], 0.85);
    });
    claims["A hidden layer"] = [](const Picture& first, const Picture& then) {
        QVERIFY(first.regions().isStraight() && first["accuracy"] < 0.65);
        QCOMPARE_GT(then["accuracy"], 0.94);
        QVERIFY(then.regions().isClosed());
    };
    claims["How few will do?"] = [](const Picture& first, const Picture& then) {
        const Picture two = first.with("model.layers", QJsonArray{2});
        QVERIFY(!two.regions().isClosed() && two["accuracy"] < 0.9);
        QVERIFY(then.regions().isClosed());
    };
    claims["The bend matters"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isStraight());
        for (const char* bend : {"tanh", "relu"})
            QVERIFY(now.movedTo("model.activation", bend).regions().isClosed());
    });
    claims["A second layer"] = shows([](const Picture& now) {
        QCOMPARE_LT(now.rewoundTo(0)["accuracy"], 0.7);
        QCOMPARE_GT(now["accuracy"], 0.95);
    });
    claims["Stop early"] = shows([](const Picture& now) {
        const std::vector<double> heldOut = now.losses(Subset::Test);
        const Picture early = now.rewoundTo(lowestOf(heldOut));
        QCOMPARE_GT(now["log_loss"], 1.5 * early["log_loss"]);
        QCOMPARE_LT(now["train.log_loss"], early["train.log_loss"]);
        QCOMPARE_LT(early.regions().length(), now.regions().length());
    });
    claims["Summary"] = shows([](const Picture& now) {
        QVERIFY(now.regions().isClosed());
        QVERIFY(now.with("model.activation", "linear").regions().isStraight());
    });
    return claims;
}

} // namespace

CourseClaims claimsOfModels() {
    return {{"Neighbours, Bayes and LDA", neighbours()},
            {"Trees, forests and boosting", trees()},
            {"Margins and kernels", margins()},
            {"Neural networks", networks()}};
}

} // namespace cutpoint::test
