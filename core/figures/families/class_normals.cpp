#include "core/base/text.h"
#include "core/families/bayes/naive_bayes.h"
#include "core/families/discriminant/discriminant.h"
#include "core/features/bound_input.h"
#include "core/figures/boundary_marks.h"

#include <algorithm>
#include <numbers>
#include <numeric>

// The models that describe each class by normal distributions: naive Bayes, LDA and QDA.

namespace cutpoint {
namespace {

/// What such a model says of each class, on the scaled terms. It lives no longer than the model.
class FittedClasses {
public:
    explicit FittedClasses(const Fit& fit)
        : bayes_(dynamic_cast<const NaiveBayes*>(fit.model.get())),
          discriminant_(dynamic_cast<const Discriminant*>(fit.model.get())) {}

    explicit operator bool() const { return bayes_ || discriminant_; }

    double mean(int id, std::size_t term) const {
        return bayes_ ? bayes_->classes()[id].means[term] : discriminant_->normals().means[id][term];
    }
    double covariance(int id, std::size_t a, std::size_t b) const {
        if (bayes_)
            return a == b ? bayes_->classes()[id].variances[a] : 0;
        return discriminant_->normals().covariance(id, a, b);
    }
    QString note() const {
        const double shrinkage = bayes_ ? 0 : discriminant_->normals().shrinkage;
        return shrinkage > 0 ? Text::tr("Shrinkage %1").arg(formatNumber(shrinkage, 2)) : QString();
    }

private:
    const NaiveBayes* bayes_;
    const Discriminant* discriminant_;
};

/// The term that is a column of numbers by itself, or one level of a category.
std::optional<std::size_t> termOf(const Encoder& encoder, const QString& column, int level = 0) {
    const auto found = std::ranges::find_if(encoder.terms, [&](const Term& term) {
        return !term.isProduct() && term.level == level && encoder.inputs[term.inputs.front()].column == column;
    });
    return found == encoder.terms.end() ? std::nullopt : std::optional<std::size_t>(found - encoder.terms.begin());
}

const Input& inputOf(const Encoder& encoder, std::size_t term) {
    return encoder.inputs[encoder.terms[term].inputs.front()];
}

/// From a scaled term to the file's units.
double unscaled(const Input& input, double value) {
    const double prepared = input.scale.centre + input.scale.spread * value;
    return input.logShift ? std::exp(prepared) - *input.logShift : prepared;
}

/// The ellipse that holds a share of a class's distribution over two terms.
QList<QPointF> ellipseOf(const Fit& fit, int id, std::size_t x, std::size_t y, double share) {
    const FittedClasses fitted(fit);
    const double radius = std::sqrt(-2 * std::log1p(-share));
    const double deviation = std::sqrt(fitted.covariance(id, x, x));
    const double along = fitted.covariance(id, x, y) / deviation;
    const double aside = std::sqrt(std::max(0.0, fitted.covariance(id, y, y) - along * along));
    QList<QPointF> outline;
    for (const double angle : Range{0, 2 * std::numbers::pi}.steps(97)) {
        const double first = radius * std::cos(angle);
        const double second = radius * std::sin(angle);
        outline.append({unscaled(inputOf(fit.encoder, x), fitted.mean(id, x) + deviation * first),
                        unscaled(inputOf(fit.encoder, y), fitted.mean(id, y) + along * first + aside * second)});
    }
    return outline;
}

QString classLegend(const Dataset& data, int id) {
    return id == 1 && data.train.classes.classCount() == 2 ? positiveLegend(data.label) : data.label.classNames()[id];
}

Figure countsFigure(const Axis& x, double highest) {
    return {.x = x, .y = axisOver(Text::tr("Training rows"), {0, 1.1 * highest})};
}

/// Each class's histogram under its normal curve, which is drawn to hold as many rows.
Figure numberDensities(const Run& run, std::size_t term) {
    constexpr int mostFilled = 3;
    const FittedClasses fitted(*run.fit);
    const Input& input = inputOf(run.fit->encoder, term);
    const LabelledRows& train = run.data->train;
    const int classCount = train.classes.classCount();
    Buffer<double> values = train.table->column(input.column).values(train.rows);
    for (double& value : values)
        value = input.prepared(value);

    Range range = bulkRange(values).padded(0);
    int bins = std::clamp(static_cast<int>(std::sqrt(values.size() / classCount)), 8, 40);
    // Bins that held unequal numbers of whole values would look like a comb.
    if (std::ranges::all_of(values, [](double value) { return value == std::round(value); })) {
        const double whole = std::ceil((range.length() + 1) / bins);
        bins = static_cast<int>(std::ceil((range.length() + 1) / whole));
        range = {range.min - 0.5, range.min - 0.5 + bins * whole};
    }
    const double width = range.length() / bins;
    std::vector counts(classCount, std::vector<double>(bins));
    for (std::size_t row = 0; row < values.size(); ++row)
        if (range.contains(values[row]))
            ++counts[train.classes[row]][std::min(bins - 1, static_cast<int>((values[row] - range.min) / width))];

    const Range shown = range.padded(0.15);
    Layers histograms;
    Layers curves;
    double tallestBar = 1;
    double tallestCurve = 0;
    for (int id = 0; id < classCount; ++id) {
        const Ink ink = classInk(id, classCount);
        QList<QPointF> steps{{range.min, 0}};
        for (int bin = 0; bin < bins; ++bin)
            steps << QPointF(range.min + bin * width, counts[id][bin])
                  << QPointF(range.min + (bin + 1) * width, counts[id][bin]);
        steps << QPointF(range.max, 0);
        histograms.push_back(classCount <= mostFilled ? Layer(Area{{}, ink, steps})
                                                      : Line{{}, ink, steps, Stroke::Faint});

        const double mean = input.scale.centre + input.scale.spread * fitted.mean(id, term);
        const double deviation = input.scale.spread * std::sqrt(fitted.covariance(id, term, term));
        const double peak = train.classes.counts()[id] * (width / deviation) / std::sqrt(2 * std::numbers::pi);
        Line curve{classLegend(*run.data, id), ink};
        for (const double at : shown.steps(200))
            curve.points.append({at, peak * std::exp(-std::pow((at - mean) / deviation, 2) / 2)});
        curves.emplace_back(std::move(curve));
        tallestBar = std::max(tallestBar, std::ranges::max(counts[id]));
        tallestCurve = std::max(tallestCurve, peak);
    }
    // A class that hardly varies has a spike, which must not flatten the rest.
    Figure figure = countsFigure(axisOver(run.fit->encoder.terms[term].name, shown),
                                 std::clamp(tallestCurve, tallestBar, 1.5 * tallestBar));
    figure.layers = std::move(histograms);
    std::ranges::move(curves, std::back_inserter(figure.layers));
    figure.note = Text::tr("Curves: as the model sees each class");
    return figure;
}

/// The share of a class that the model gives each level. One that has no term has what the others leave.
std::vector<double> levelShares(const Fit& fit, const Input& input, int id) {
    std::vector<double> shares(input.levels.size());
    for (std::size_t term = 0; term < fit.encoder.terms.size(); ++term)
        if (&inputOf(fit.encoder, term) == &input)
            shares[fit.encoder.terms[term].level] = FittedClasses(fit).mean(id, term);
    shares.front() = 1 - std::accumulate(shares.begin() + 1, shares.end(), 0.0);
    return shares;
}

/// A bar for each class at each of the commonest levels, with a dot at what the model expects.
Figure levelDensities(const Run& run, const BoundInput& bound) {
    const Input& input = *bound.input;
    const LabelledRows& train = run.data->train;
    const int classCount = train.classes.classCount();
    std::vector counts(classCount, std::vector<double>(input.levels.size()));
    std::vector<double> totals(input.levels.size());
    for (std::size_t row = 0; row < train.rows.size(); ++row) {
        if (const int level = bound.levelAt(train.rows[row]); level >= 0) {
            ++counts[train.classes[row]][level];
            ++totals[level];
        }
    }
    const std::vector<std::size_t> levels = largest(totals, mostListed);
    Axis x{input.column, -0.5, static_cast<double>(levels.size()) - 0.5};
    for (const std::size_t level : levels)
        x.categories << input.levelName(static_cast<int>(level));

    const double width = 0.8 / classCount;
    Layers layers;
    Dots expected{.ink = Ink::Text};
    double tallest = 1;
    for (int id = 0; id < classCount; ++id) {
        const std::vector<double> shares = levelShares(*run.fit, input, id);
        Bars bars{classLegend(*run.data, id), classInk(id, classCount)};
        for (double left = id * width - 0.4; const std::size_t level : levels) {
            bars.bars.append({left, 0, width, counts[id][level]});
            expected.points.append({left + width / 2, shares[level] * train.classes.counts()[id]});
            tallest = std::max(tallest, counts[id][level]);
            ++left;
        }
        layers.emplace_back(std::move(bars));
    }
    layers.emplace_back(std::move(expected));
    Figure figure = countsFigure(x, tallest);
    figure.layers = std::move(layers);
    figure.note =
        joined({Text::tr("Dots: as the model sees each class"),
                levels.size() < totals.size() ? Text::tr("The %1 commonest levels").arg(levels.size()) : QString()});
    return figure;
}

std::vector<OptionSpec> densityOptions(const View& view, const Options& chosen) {
    const Run& run = *view.run;
    const QStringList names = run.fit->columns();
    std::vector<Choice> columns;
    for (const QString& name : names)
        columns.push_back({name, name});
    const QString best = mostTelling(run.data->train.table, run.data->label, names).front();
    return {option(chosen, {"column", Text::tr("Column"), columns, best})};
}

Figure buildDensities(const View& view, const Options& options, const Job&) {
    const Run& run = *view.run;
    const Encoder& encoder = run.fit->encoder;
    const std::vector<BoundInput> inputs = bindInputs(encoder, *run.data->train.table);
    const BoundInput& bound =
        *std::ranges::find(inputs, options["column"], [](const BoundInput& each) { return each.input->column; });
    const std::optional<std::size_t> term = termOf(encoder, options["column"]);
    if (!term && !bound.input->isCategory())
        return {.message = Text::tr("The model does not use this column by itself.")};
    Figure figure = bound.input->isCategory() ? levelDensities(run, bound) : numberDensities(run, *term);
    figure.note = joined({figure.note, FittedClasses(*run.fit).note()});
    return figure;
}

} // namespace

BoundaryMarks ellipseMarks(const BoundaryScene& scene) {
    constexpr int mostWithTwo = 4;
    const Fit& fit = *scene.view.run->fit;
    if (!FittedClasses(fit) || !scene.y || !scene.x->isNumeric() || !scene.y->isNumeric())
        return {};
    const auto x = termOf(fit.encoder, scene.x->name);
    const auto y = termOf(fit.encoder, scene.y->name);
    if (!x || !y)
        return {};
    const ClassIds& classes = scene.view.run->data->train.classes;
    const bool two = classes.classCount() <= mostWithTwo;
    BoundaryMarks marks{.note = two ? Text::tr("Ellipses: 50% and 95% of each class")
                                    : Text::tr("Ellipses: 50% of each class")};
    for (int id = 0; id < classes.classCount(); ++id) {
        if (classes.counts()[id] == 0)
            continue;
        const Ink ink = classInk(id, classes.classCount());
        marks.still.emplace_back(Line{{}, ink, ellipseOf(fit, id, *x, *y, 0.5)});
        if (two)
            marks.still.emplace_back(Line{{}, ink, ellipseOf(fit, id, *x, *y, 0.95), Stroke::Dashed});
    }
    return marks;
}

FigureKind densitiesKind() {
    return {.id = "densities",
            .title = Text::tr("Class curves"),
            .applies = [](const View& view) { return view.run && FittedClasses(*view.run->fit); },
            .needs = Text::tr("Only naive Bayes and the discriminants fit a curve to each class."),
            .options = densityOptions,
            .build = buildDensities};
}

} // namespace cutpoint
