#include "core/base/text.h"
#include "core/families/bayes/naive_bayes.h"
#include "core/families/discriminant/discriminant.h"
#include "core/features/bound_input.h"
#include "core/figures/boundary_marks.h"
#include "core/figures/diagram.h"
#include "core/figures/mouse_hint.h"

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

/// The term that is a column of numbers by itself.
std::optional<std::size_t> termOf(const Encoder& encoder, const QString& column) {
    const auto found = std::ranges::find_if(encoder.terms, [&](const Term& term) {
        return !term.isProduct() && term.level == 0 && encoder.inputs[term.inputs.front()].column == column;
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
    // The Cholesky factor of the covariance maps a circle to the ellipse.
    const double deviation = std::sqrt(fitted.covariance(id, x, x));
    const double along = fitted.covariance(id, x, y) / deviation;
    const double aside = std::sqrt(std::max(0.0, fitted.covariance(id, y, y) - along * along));
    QList<QPointF> outline;
    for (const QPointF direction : unitCircle()) {
        const double first = radius * direction.x();
        const double second = radius * direction.y();
        outline.append({unscaled(inputOf(fit.encoder, x), fitted.mean(id, x) + deviation * first),
                        unscaled(inputOf(fit.encoder, y), fitted.mean(id, y) + along * first + aside * second)});
    }
    return outline;
}

QString classLegend(const Dataset& data, int id) {
    return id == 1 && data.train.classes.classCount() == 2 ? positiveLegend(data.label) : data.label.classNames()[id];
}

/// Of more classes than a legend holds, only the one in focus is named and drawn in full.
bool standsOut(const Run& run, int id) {
    return run.data->label.classCount() <= Cloud::maxLegendEntries || id == run.rule().focus;
}

Figure countsFigure(const Axis& x, double highest) {
    return {.x = x, .y = axisOver(Text::tr("Training rows"), {0, 1.1 * highest})};
}

/// Each class's histogram under its normal curve, which is drawn to hold as many rows.
Figure numberDensities(const Run& run, std::size_t term) {
    constexpr int maxFilledHistograms = 3;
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
        if (standsOut(run, id))
            histograms.push_back(classCount <= maxFilledHistograms ? Layer(Area{{}, ink, steps})
                                                                   : Line{{}, ink, steps, Stroke::Faint});

        const double mean = input.scale.centre + input.scale.spread * fitted.mean(id, term);
        const double deviation = input.scale.spread * std::sqrt(fitted.covariance(id, term, term));
        const double peak = train.classes.counts()[id] * (width / deviation) / std::sqrt(2 * std::numbers::pi);
        Line curve = standsOut(run, id) ? Line{classLegend(*run.data, id), ink} : Line{{}, ink, {}, Stroke::Faint};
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
    const std::vector<std::size_t> levels = largest(totals, maxListedNames);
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

Figure columnDensities(const Run& run, const QString& column) {
    const Encoder& encoder = run.fit->encoder;
    const std::vector<BoundInput> inputs = bindInputs(encoder, *run.data->train.table);
    const BoundInput& bound =
        *std::ranges::find(inputs, column, [](const BoundInput& each) { return each.input->column; });
    const std::optional<std::size_t> term = termOf(encoder, column);
    if (!term && !bound.input->isCategory())
        return {.message = Text::tr("The model does not use this column by itself.")};
    return bound.input->isCategory() ? levelDensities(run, bound) : numberDensities(run, *term);
}

/// The centre of each class's curve for each term, in the file's units. Under a logarithm it is not the mean.
Sheet fittedNumbers(const Fit& fit, const QStringList& classNames) {
    Sheet sheet{{Text::tr("Term")}};
    for (const QString& name : classNames)
        sheet.headers << Text::tr("Centre of %1").arg(name);
    for (std::size_t term = 0; term < fit.encoder.terms.size(); ++term) {
        const Term& own = fit.encoder.terms[term];
        if (own.isProduct())
            continue;
        std::vector<Sheet::Cell> cells{{own.name}};
        for (int id = 0; id < classNames.size(); ++id) {
            const double scaled = FittedClasses(fit).mean(id, term);
            const double mean = fit.encoder.isIndicator(own) ? scaled : unscaled(inputOf(fit.encoder, term), scaled);
            cells.push_back(numberCell(mean));
        }
        sheet.rows << cells;
    }
    return sheet;
}

/// The columns that the model uses or, of too many, those whose class means lie the most deviations apart.
QStringList clearestColumns(const Run& run) {
    constexpr qsizetype maxColumns = 12;
    const Encoder& encoder = run.fit->encoder;
    QStringList columns = run.fit->columns();
    if (columns.size() <= maxColumns)
        return columns;
    const FittedClasses fitted(*run.fit);
    std::map<QString, double> gaps;
    for (std::size_t term = 0; term < encoder.terms.size(); ++term) {
        Range means;
        double variance = 0;
        for (int id = 0; id < run.data->label.classCount(); ++id) {
            const double mean = fitted.mean(id, term);
            means.include(mean);
            variance += encoder.marksLevel(encoder.terms[term]) ? mean * (1 - mean) : fitted.covariance(id, term, term);
        }
        double& gap = gaps[inputOf(encoder, term).column];
        gap = std::fmax(gap, means.length() / std::sqrt(variance));
    }
    std::ranges::stable_sort(columns, std::greater(), [&](const QString& name) { return gaps[name]; });
    return columns.first(maxColumns);
}

/// A column's figure without its axes, in a box of a diagram.
void addInset(Figure& diagram, const Figure& plot, const QRectF& box) {
    const Inset place{box, plot.x, plot.y};
    const auto placed = [&](QList<QPointF> points) {
        for (QPointF& point : points)
            point = place({point.x(), std::min(point.y(), plot.y.max)});
        return points;
    };
    for (Layer layer : plot.layers) {
        if (auto* area = std::get_if<Area>(&layer))
            *area = {{}, area->ink, placed(area->outline)};
        else if (auto* line = std::get_if<Line>(&layer))
            *line = {{}, line->ink, placed(line->points), line->stroke};
        else if (auto* dots = std::get_if<Dots>(&layer))
            *dots = {{}, dots->ink, placed(dots->points), Dots::Shape::Speck};
        else if (auto* bars = std::get_if<Bars>(&layer)) {
            bars->name.clear();
            for (QRectF& bar : bars->bars)
                bar = {place(bar.topLeft()), place(bar.bottomRight())};
        }
        diagram.layers.push_back(std::move(layer));
    }
    diagram.layers.emplace_back(Segments{.ink = Ink::Muted, .segments = {{box.topLeft(), box.topRight()}}});
}

/// The clearest columns side by side. A click opens one.
Figure allDensities(const Run& run, const Job& job) {
    const QStringList columns = clearestColumns(run);
    // Empty lines, for the legend.
    Layers key;
    const int classes = run.data->label.classCount();
    for (int id = 0; id < classes; ++id)
        if (standsOut(run, id))
            key.emplace_back(Line{classLegend(*run.data, id), classInk(id, classes)});
    std::vector<Figure> plots;
    plots.reserve(columns.size());
    for (const QString& name : columns) {
        job.checkpoint();
        plots.push_back(columnDensities(run, name));
    }
    const auto count = static_cast<int>(plots.size());
    Figure figure = fittingDiagram({22, count > 4 ? 16.0 : 10.0}, [=](QSizeF room) {
        Figure drawn = diagramIn(room);
        drawn.layers = key;
        const std::vector<QRectF> cells = tiledCells(count, room, 1.4);
        Texts names;
        for (int index = 0; index < count; ++index) {
            const QRectF& cell = cells[index];
            addInset(drawn, plots[index], cell.adjusted(0.4, 1.4, -0.4, -0.3));
            names.items.push_back(
                {{cell.center().x(), cell.top() + 0.7}, columns[index], Qt::AlignCenter, cell.width() - 0.4});
        }
        drawn.layers.emplace_back(std::move(names));
        drawn.pointer = Figure::Pointer::Click;
        drawn.respond = [cells, columns](const Gesture& gesture, const Cursor&) -> Action {
            const auto* click = std::get_if<Drag>(&gesture);
            for (qsizetype index = 0; click && index < columns.size(); ++index)
                if (cells[index].contains(click->at))
                    return SetOption{"column", columns[index]};
            return {};
        };
        return drawn;
    });
    figure.note = joined(
        {largestNote(columns.size(), run.fit->columns().size()), mouseHint(Text::tr("Click a column to enlarge it"))});
    figure.numbers = [fit = run.fit, names = run.data->label.classNames()](const Cursor&) {
        return fittedNumbers(*fit, names);
    };
    return figure;
}

/// Each class's mean picture.
Figure meanPictures(const Run& run, const PixelMap& pixels) {
    const Encoder& encoder = run.fit->encoder;
    const QStringList names = run.data->label.classNames();
    std::vector<Shading> pictures;
    for (int id = 0; id < names.size(); ++id) {
        std::vector<double> means(encoder.terms.size());
        for (std::size_t term = 0; term < means.size(); ++term)
            means[term] = unscaled(inputOf(encoder, term), FittedClasses(*run.fit).mean(id, term));
        pictures.push_back(pixels.picture(means, std::ranges::max(means)));
        pictures.back().ink = classInk(id, static_cast<int>(names.size()));
    }
    Figure figure = fittingDiagram({20, 10}, [=](QSizeF room) {
        Figure drawn = diagramIn(room);
        for (int id = 0; const QRectF& cell : tiledCells(static_cast<int>(names.size()), room, 0.8)) {
            addPicture(drawn, pictures[id], names[id], cell);
            ++id;
        }
        return drawn;
    });
    figure.note = Text::tr("The centre of each pixel's curve");
    figure.numbers = [fit = run.fit, names](const Cursor&) { return fittedNumbers(*fit, names); };
    return figure;
}

std::vector<OptionSpec> densityOptions(const View& view, const Options& chosen) {
    const QStringList names = view.run->fit->columns();
    std::vector<Choice> columns = namedChoices(names);
    if (names.size() > 1)
        columns.insert(columns.begin(), {{}, Text::tr("All")});
    return {option(chosen, {"column", Text::tr("Column"), columns})};
}

Figure buildDensities(const View& view, const Options& options, const Job& job) {
    const Run& run = *view.run;
    const QString column = options["column"];
    const auto pixels = PixelMap::of(*run.data->train.table, run.fit->encoder.termNames());
    Figure figure = !column.isEmpty() ? columnDensities(run, column)
                    : pixels          ? meanPictures(run, *pixels)
                                      : allDensities(run, job);
    figure.note = joined({figure.note, FittedClasses(*run.fit).note()});
    if (!column.isEmpty()) {
        figure.pointer = Figure::Pointer::Click;
        figure.respond = [](const Gesture& gesture, const Cursor&) {
            return std::holds_alternative<Drag>(gesture) ? SetOption{"column", {}} : Action();
        };
    }
    return figure;
}

} // namespace

BoundaryMarks ellipseMarks(const BoundaryScene& scene) {
    constexpr int maxClassesWithTwoEllipses = 4;
    const Fit& fit = *scene.view.run->fit;
    if (!FittedClasses(fit) || !scene.y || !scene.x->isNumeric() || !scene.y->isNumeric())
        return {};
    const auto x = termOf(fit.encoder, scene.x->name);
    const auto y = termOf(fit.encoder, scene.y->name);
    if (!x || !y)
        return {};
    const ClassIds& classes = scene.view.run->data->train.classes;
    const bool two = classes.classCount() <= maxClassesWithTwoEllipses;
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
