#include "core/figures/class_weights.h"

#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/pixel_map.h"

#include <algorithm>

namespace cutpoint {
namespace {

std::vector<double> allWeights(std::span<const LinearModel> classes) {
    std::vector<double> weights;
    for (const LinearModel& model : classes)
        weights.insert(weights.end(), model.weights.begin(), model.weights.end());
    return weights;
}

/// Boxes without room for their numbers would show little but their outlines, so they become plain cells.
void shadeCells(Figure& figure, const Boxes& cells, QSize size, double full) {
    Shading shading{.extent = {-0.5, -0.5, 1.0 * size.width(), 1.0 * size.height()}, .size = size, .smooth = false};
    shading.values.resize(cells.boxes.size());
    Sheet numbers{{Text::tr("Term"), Text::tr("Class"), cells.name}};
    for (const Box& box : cells.boxes) {
        const QPoint at = box.rect.center().toPoint();
        shading.values[at.y() * size.width() + at.x()] = static_cast<float>(std::copysign(box.strength, *box.number));
        numbers.rows.append(
            {{figure.y.categories[at.y()]}, {figure.x.categories[at.x()]}, {formatNumber(box.number), box.number}});
    }
    figure.layers = {shading};
    figure.numbers = [numbers](const Cursor&) { return numbers; };
    figure.followsPointer = true;
    figure.overlay = [boxes = cells.boxes,
                      scale = Text::tr("Full colour is ±%1").arg(formatNumber(full, 2))](const Cursor& cursor) {
        const auto under = std::ranges::find_if(boxes, [&](const Box& box) {
            return cursor.pointer && cursor.pointer->toPoint() == box.rect.center().toPoint();
        });
        return Overlay{.caption = under == boxes.end() ? scale : under->tip};
    };
}

Figure classHeatMap(const QStringList& terms, std::span<const LinearModel> classes, const QStringList& names) {
    constexpr qsizetype maxClassesWithNumbers = 8;
    const std::vector<double> sizes = largestWeights(classes);
    const std::vector<std::size_t> shown = largest(sizes, maxListedNames);
    const double full = std::ranges::max(sizes);
    QStringList shownTerms;
    Boxes cells{Text::tr("Weight")};
    for (const std::size_t term : shown) {
        const double y = placeOf(shownTerms.size(), std::ssize(shown));
        shownTerms << terms[static_cast<qsizetype>(term)];
        for (int id = 0; id < std::ssize(classes); ++id) {
            const double weight = classes[id].weights[term];
            cells.boxes.push_back(
                {.rect = {id - 0.48, y - 0.46, 0.96, 0.92},
                 .text = formatNumber(weight, 2),
                 .ink = weight == 0  ? Ink::Muted
                        : weight > 0 ? Ink::Positive
                                     : Ink::Negative,
                 .strength = weight == 0 ? 0 : std::abs(weight) / full,
                 .number = weight,
                 .tip = Text::tr("%1, for %2: %3")
                            .arg(isolated(shownTerms.back()), isolated(names[id]), formatNumber(weight))});
        }
    }
    Figure figure{.note = largestNote(shown.size(), sizes.size()),
                  .x = {.min = -0.5, .max = static_cast<double>(names.size()) - 0.5, .categories = names},
                  .y = listAxis(shownTerms),
                  .layers = {cells}};
    if (names.size() > maxClassesWithNumbers)
        shadeCells(figure, cells, QSize(static_cast<int>(names.size()), static_cast<int>(shown.size())), full);
    return figure;
}

} // namespace

std::vector<double> largestWeights(std::span<const LinearModel> models) {
    std::vector<double> sizes(models.front().weights.size());
    for (const LinearModel& model : models)
        std::ranges::transform(sizes, model.weights, sizes.begin(),
                               [](double size, double weight) { return std::fmax(size, std::abs(weight)); });
    return sizes;
}

Figure weightPictures(const PixelMap& pixels, std::span<const LinearModel> models, const QStringList& names) {
    constexpr double across = 1.08;
    constexpr double down = 1.35;
    const int columns = static_cast<int>(std::ceil(std::sqrt(2.4 * static_cast<double>(models.size()))));
    const double full = PixelMap::fullScale(allWeights(models));
    Figure figure{.x = Axis::hidden(0, columns * across), .square = true};
    Texts labels;
    double bottom = 0;
    for (int id = 0; id < std::ssize(models); ++id) {
        const int row = id / columns;
        bottom = -down * (row + 1);
        const QRectF room(id % columns * across + (across - 1) / 2, bottom + 0.05, 1, 1);
        figure.layers.emplace_back(framedIn(pixels.picture(models[id].weights, full), room));
        labels.items.push_back({{room.center().x(), bottom + 1.2}, names[id], Qt::AlignCenter, 1});
    }
    figure.y = Axis::hidden(bottom, 0);
    figure.layers.emplace_back(labels);
    return figure;
}

Figure classWeightsFigure(const Run& run, const QString& note) {
    const std::span<const LinearModel> classes = run.fit->model->linearByClass();
    const QStringList terms = run.fit->encoder.termNames();
    const QStringList names = run.data->label.classNames();
    const std::optional<PixelMap> pixels = PixelMap::of(*run.data->train.table, terms);
    Figure figure = pixels ? weightPictures(*pixels, classes, names) : classHeatMap(terms, classes, names);
    figure.layers.insert(figure.layers.end(),
                         {Bars{Text::tr("For the class"), Ink::Positive}, Bars{Text::tr("Against it"), Ink::Negative}});
    const std::size_t zeros = std::ranges::count(allWeights(classes), 0.0);
    figure.note =
        joined({note, figure.note, zeros > 0 ? Text::tr("%1 exactly zero").arg(formatCount(zeros)) : QString()});
    return figure;
}

} // namespace cutpoint
