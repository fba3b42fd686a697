#include "core/data/generators.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/clinic.h"
#include "core/experiment/examples.h"
#include "core/numeric/parallel.h"

#include <cmath>
#include <numbers>
#include <ranges>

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

/// The margin by which a student passes, before noise. Empty with too little work or sleep, which always fails.
std::optional<double> passMargin(double work, double sleep) {
    return sleep >= 5 && work >= 4 ? std::optional(work + sleep - 11) : std::nullopt;
}

/// Hours of work and of sleep. Students are drawn until one is of the `wanted` class, if there is one.
GeneratedRow student(Random& random, double noise, std::optional<bool> wanted) {
    for (;;) {
        const double work = random.normal(5, 1);
        const double sleep = random.normal(7, 1.5);
        const std::optional<double> margin = passMargin(work, sleep);
        const bool passed = margin && random.normal(0, noise) <= *margin;
        if (passed == wanted.value_or(passed))
            return {{work, sleep}, passed};
    }
}

/// A point of one class, before noise. `along` and `across` are uniform from 0 to 1; only XOR has use for the second.
QPointF pointOn(Example shape, bool positive, double along, double across) {
    switch (shape) {
    case Example::Moons:
        return positive ? QPointF(1, 0.5) - polar(1, pi * along) : polar(1, pi * along);
    case Example::Circles:
        return polar(positive ? 0.5 : 1, 2 * pi * along);
    case Example::Xor: {
        const double x = 2 * along - 1;
        return {x, std::copysign(across, positive ? -x : x)};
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
QPointF pointAmong(Example shape, int id, int classes, double along) {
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

double noiseOf(const DataSource& source) {
    return source.noise.value_or(defaultNoise(source.example));
}

QPointF cleanPoint(const DataSource& source, int id, double along, double across) {
    const int classes = classCountOf(source);
    return classes == 2 ? pointOn(source.example, id == 1, along, across)
                        : pointAmong(source.example, id, classes, along);
}

/// A row depends on nothing but the seed and its index, so a larger table begins with the smaller one.
GeneratedRow generateRow(const DataSource& source, Row row) {
    Random random = Random(source.seed).stream(row);
    const double noise = noiseOf(source);
    const double balance = source.balance.value_or(0.5);
    const bool positive = std::round((row + 1) * balance) > std::round(row * balance);
    if (source.example == Example::Students)
        return student(random, noise, source.balance ? std::optional(positive) : std::nullopt);
    const int classes = classCountOf(source);
    const int id = classes == 2 ? positive : static_cast<int>(row % classes);
    const double along = random.uniform();
    QPointF point = cleanPoint(source, id, along, source.example == Example::Xor ? random.uniform() : 0);
    point.rx() += random.normal(0, noise);
    point.ry() += random.normal(0, noise);
    return {point, id};
}

double toFourPlaces(double value) {
    return std::round(value * 1e4) / 1e4;
}

/// Without any noise, the densities below would be 0 almost everywhere.
constexpr double minNoise = 1e-3;

/// Equally likely points of a class before noise, evenly spread over its shape.
std::vector<QPointF> skeleton(const DataSource& source, int id) {
    const int length = source.example == Example::Clouds ? 1 : source.example == Example::Xor ? 32 : 400;
    const int width = source.example == Example::Xor ? 16 : 1;
    std::vector<QPointF> points;
    for (int along = 0; along < length; ++along)
        for (int across = 0; across < width; ++across)
            points.push_back(cleanPoint(source, id, (along + 0.5) / length, (across + 0.5) / width));
    return points;
}

/// The logarithm of a class's density at a point, up to a constant that all classes share.
double logDensity(std::span<const QPointF> centres, double noise, QPointF point) {
    constexpr double negligible = -20;
    const auto exponent = [&](QPointF centre) {
        return -QPointF::dotProduct(point - centre, point - centre) / (2 * noise * noise);
    };
    const double peak = std::ranges::max(centres | std::views::transform(exponent));
    double sum = 0;
    for (const QPointF& centre : centres)
        if (const double below = exponent(centre) - peak; below > negligible)
            sum += std::exp(below);
    return peak + std::log(sum);
}

double logOddsOf(double share) {
    return std::log(share / (1 - share));
}

Scores studentLogOdds(const DataSource& source, std::span<const QPointF> points) {
    constexpr int sampled = 100'000;
    constexpr double minChance = 1e-4;
    const double noise = std::max(noiseOf(source), minNoise);
    // A chosen balance takes the place of the natural share of passes.
    double shift = 0;
    if (source.balance) {
        Random random(0);
        int passes = 0;
        for (int draw = 0; draw < sampled; ++draw)
            passes += student(random, noise, {}).classId;
        shift = logOddsOf(*source.balance) - logOddsOf(1.0 * passes / sampled);
    }
    Scores odds(points.size());
    std::ranges::transform(points, odds.begin(), [&](QPointF hours) {
        const std::optional<double> margin = passMargin(hours.x(), hours.y());
        const double chance = margin ? std::erfc(-*margin / noise / std::numbers::sqrt2) / 2 : 0;
        return std::clamp(logOddsOf(chance) + shift, logOddsOf(minChance), -logOddsOf(minChance));
    });
    return odds;
}

} // namespace

ScoreMatrix bestScores(const DataSource& source, std::span<const QPointF> points, const Job& job) {
    if (source.example == Example::Students)
        return ScoreMatrix(studentLogOdds(source, points));
    const double noise = std::max(noiseOf(source), minNoise);
    ScoreMatrix densities;
    for (int id = 0; id < classCountOf(source); ++id) {
        job.checkpoint();
        const std::vector<QPointF> centres = skeleton(source, id);
        Scores& own = densities.columns.emplace_back(points.size());
        parallelFor(points.size(), [&](std::size_t index) { own[index] = logDensity(centres, noise, points[index]); });
    }
    if (densities.columns.size() > 2)
        return densities;
    Scores odds(points.size());
    for (std::size_t index = 0; index < odds.size(); ++index)
        odds[index] =
            densities.columns[1][index] - densities.columns[0][index] + logOddsOf(source.balance.value_or(0.5));
    return ScoreMatrix(std::move(odds));
}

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
        return clinicVisits(source, noiseOf(source));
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
