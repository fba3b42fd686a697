#include "core/data/generators.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/clinic.h"
#include "core/experiment/examples.h"

#include <QPointF>

#include <cmath>
#include <numbers>

namespace cutpoint {
namespace {

using std::numbers::pi;

struct GeneratedRow {
    QPointF point;
    int classId = 0;
};

QPointF polar(double radius, double angle) {
    return radius * QPointF(std::cos(angle), std::sin(angle));
}

/// Hours of work and of sleep. Students are drawn until one is of the `wanted` class, if there is one.
GeneratedRow student(Random& random, double noise, std::optional<bool> wanted) {
    for (;;) {
        const double work = random.normal(5, 1);
        const double sleep = random.normal(7, 1.5);
        const bool passed = sleep >= 5 && work >= 4 && 14 - sleep - work + random.normal(0, noise) <= 3;
        if (passed == wanted.value_or(passed))
            return {{work, sleep}, passed};
    }
}

/// A point of one class, before noise.
QPointF pointOn(Example shape, bool positive, Random& random) {
    const double along = random.uniform();
    switch (shape) {
    case Example::Moons:
        return positive ? QPointF(1, 0.5) - polar(1, pi * along) : polar(1, pi * along);
    case Example::Circles:
        return polar(positive ? 0.5 : 1, 2 * pi * along);
    case Example::Xor: {
        const double x = 2 * along - 1;
        return {x, std::copysign(random.uniform(), positive ? -x : x)};
    }
    case Example::Spirals: {
        const double radius = 0.1 + 0.9 * std::sqrt(along); // as dense at the rim as at the centre
        return polar(radius, 3 * pi * radius + (positive ? pi : 0));
    }
    default:
        return positive ? QPointF(7, 6) : QPointF(4, 9);
    }
}

/// The same for one of more than two classes.
QPointF pointAmong(Example shape, int id, int classes, Random& random) {
    const double along = random.uniform();
    switch (shape) {
    case Example::Moons:
        return id % 2 == 1 ? QPointF(1.2 * id, 0.5) - polar(1, pi * along)
                           : QPointF(1.2 * id, 0) + polar(1, pi * along);
    case Example::Circles:
        return polar(0.5 * (id + 1), 2 * pi * along);
    case Example::Spirals: {
        const double radius = 0.1 + 0.9 * std::sqrt(along);
        return polar(radius * classes / 2, pi * (6 * radius + 2 * id) / classes);
    }
    default:
        // Steps of the golden angle spread any number of centres evenly over a disc.
        return polar(2.8 * std::sqrt(id + 0.5), id * pi * (3 - std::sqrt(5.0)));
    }
}

int classCountOf(const DataSource& source) {
    return takesClassCount(source.example) ? source.classes : 2;
}

/// A row depends on nothing but the seed and its index, so a larger table begins with the smaller one.
GeneratedRow generateRow(const DataSource& source, Row row) {
    Random random = Random(source.seed).stream(row);
    const double noise = source.noise.value_or(defaultNoise(source.example));
    const double balance = source.balance.value_or(0.5);
    const bool positive = std::round((row + 1) * balance) > std::round(row * balance);
    if (source.example == Example::Students)
        return student(random, noise, source.balance ? std::optional(positive) : std::nullopt);
    const int classes = classCountOf(source);
    const int id = classes == 2 ? positive : static_cast<int>(row % classes);
    QPointF point =
        classes == 2 ? pointOn(source.example, positive, random) : pointAmong(source.example, id, classes, random);
    point.rx() += random.normal(0, noise);
    point.ry() += random.normal(0, noise);
    return {point, id};
}

double toFourPlaces(double value) {
    return std::round(value * 1e4) / 1e4;
}

} // namespace

bool takesClassCount(Example example) {
    return example == Example::Clouds || example == Example::Moons || example == Example::Circles ||
           example == Example::Spirals;
}

bool isPlanar(Example example) {
    return takesClassCount(example) || example == Example::Students || example == Example::Xor ||
           example == Example::Canvas;
}

double defaultNoise(Example example) {
    switch (example) {
    case Example::Students:
        return 0.4;
    case Example::Clouds:
        return 1.4;
    case Example::Moons:
        return 0.2;
    case Example::Spirals:
        return 0.05;
    default:
        return 0.1;
    }
}

Table generate(const DataSource& source) {
    if (source.example == Example::Clinic)
        return clinicVisits(source, source.noise.value_or(defaultNoise(source.example)));
    const std::size_t rows = source.example == Example::Canvas ? 0 : source.rows;
    Buffer<double> xs(rows);
    Buffer<double> ys(rows);
    Buffer<std::int32_t> classes(rows);
    for (Row row = 0; row < rows; ++row) {
        const GeneratedRow made = generateRow(source, row);
        xs[row] = toFourPlaces(made.point.x());
        ys[row] = toFourPlaces(made.point.y());
        classes[row] = made.classId;
    }
    const QStringList names = source.example == Example::Students
                                  ? QStringList{"hours_of_work", "hours_of_sleep", "passed"}
                                  : QStringList{"x", "y", "class"};
    QStringList levels;
    for (int id = 0; id < classCountOf(source); ++id)
        levels << QString::number(id);
    Table table({Column::ofNumbers(names[0], std::move(xs)), Column::ofNumbers(names[1], std::move(ys)),
                 Column::ofCategories(names[2], std::move(classes), levels)},
                rows);
    table.name = source.example == Example::Clouds && levels.size() > 2 ? Text::tr("%1 clouds").arg(levels.size())
                                                                        : choiceOf(source.example).label;
    table.ownLabel = names[2];
    return table;
}

} // namespace cutpoint
