#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/pipeline/contributions.h"
#include "core/pipeline/importance.h"

#include <algorithm>
#include <mutex>
#include <ranges>

// What the features do to the scores: weights, importances, and their effects on one row.

namespace cutpoint {
namespace {

/// Bars from zero, the first at the top. Unless they have an `ink`, they take the colour of the class they favour.
Figure barFigure(const QString& title, const QStringList& names, const std::vector<double>& values,
                 std::optional<Ink> ink) {
    constexpr double thickness = 0.7;
    Bars above{.ink = ink.value_or(Ink::Positive)};
    Bars below{.ink = ink.value_or(Ink::Negative)};
    Range range{0, 0};
    for (qsizetype i = 0; i < names.size(); ++i) {
        const QRectF bar(0, placeOf(i, names.size()) - thickness / 2, values[i], thickness);
        (values[i] < 0 ? below : above).bars.append(bar.normalized());
        range.include(values[i]);
    }
    return {.x = axisOver(title, range),
            .y = listAxis(names),
            .layers = {above, below, Guide{.ink = Ink::Muted, .stroke = Stroke::Solid}}};
}

/// Empty unless every term is a pixel of the table's pictures.
std::optional<Shading> weightImage(const Table& table, const Encoder& encoder, std::span<const double> weights) {
    const QSize size = table.imageSize;
    if (!size.isValid())
        return {};
    Shading image{QRectF(QPointF(), size), size, std::vector<float>(static_cast<std::size_t>(size.width()) * size.height()), false};
    // Scaled to a high quantile, so that a few rarely inked pixels do not wash out the rest.
    const double full = std::abs(weights[largest(weights, weights.size() / 100 + 1).back()]);
    for (std::size_t term = 0; term < weights.size(); ++term) {
        const Column* column = table.find(encoder.terms[term].name);
        const auto pixel = column ? static_cast<std::size_t>(column - table.columns().data()) : image.values.size();
        if (pixel >= image.values.size())
            return {};
        const std::size_t rowFromBelow = size.height() - 1 - pixel / size.width();
        const double strength = weights[term] == 0 ? 0 : std::clamp(weights[term] / full, -1.0, 1.0);
        image.values[rowFromBelow * size.width() + pixel % size.width()] = static_cast<float>(strength);
    }
    return image;
}

Figure imageFigure(Shading image, const Run& run) {
    Figure figure{.x = {{}, 0, image.extent.width(), Axis::Format::Hidden},
                  .y = {{}, 0, image.extent.height(), Axis::Format::Hidden},
                  .square = true};
    if (run.fit->forest()) {
        image.ink = Ink::Accent;
        figure.note = Text::tr("The stronger the colour, the more the trees use the pixel");
    } else {
        figure.layers = {Bars{Text::tr("Towards %1").arg(run.data->label.positiveName), Ink::Positive},
                         Bars{Text::tr("Towards %1").arg(run.data->label.negativeName), Ink::Negative}};
    }
    figure.layers.emplace_back(std::move(image));
    return figure;
}

Figure buildWeights(const View& view, const Options&, const Job&) {
    const Run& run = *view.run;
    const ForestFit* forest = run.fit->forest();
    const std::vector<double>& weights = forest ? forest->importances : run.fit->linear()->model.weights;
    if (weights.empty())
        return {.message = Text::tr("Importances come once the forest has grown.")};
    if (auto image = weightImage(*run.data->train.table, run.fit->encoder, weights))
        return imageFigure(std::move(*image), run);

    QStringList names;
    std::vector<double> values;
    for (const std::size_t term : largest(weights, mostListed)) {
        names << run.fit->encoder.terms[term].name;
        values.push_back(weights[term]);
    }
    const bool scaled = run.recipe.features.scaling != Scaling::None;
    Figure figure = forest ? barFigure(Text::tr("Share of the fall in impurity"), names, values, Ink::Accent)
                           : barFigure(scaled ? Text::tr("Weight of the scaled feature") : Text::tr("Weight"), names, values, {});
    if (forest)
        figure.x.format = Axis::Format::Percent;
    const std::size_t zeros = forest ? 0 : std::ranges::count(weights, 0.0);
    figure.note = joined({largestNote(values.size(), weights.size()),
                          zeros > 0 ? Text::tr("Exactly zero: %1").arg(formatCount(zeros)) : QString()});
    return figure;
}

Figure buildImportance(const View& view, const Options&, const Job& job) {
    const Importances importances = permutationImportance(*view.run, job);
    const auto count = static_cast<qsizetype>(std::min(importances.columns.size(), mostListed));
    QStringList names;
    std::vector<double> drops;
    Segments spreads;
    Range range{0, 0};
    for (qsizetype i = 0; i < count; ++i) {
        const auto& [column, drop, deviation] = importances.columns[i];
        names << column;
        drops.push_back(drop);
        spreads.segments.append({drop - deviation, placeOf(i, count), drop + deviation, placeOf(i, count)});
        range.include(Range{drop - deviation, drop + deviation});
    }
    Figure figure = barFigure(Text::tr("Fall in AUC when shuffled"), names, drops, Ink::Accent);
    figure.x = axisOver(figure.x.title, range);
    figure.layers.emplace_back(spreads);
    figure.note = joined({largestNote(count, view.run->fit->encoder.inputs.size()),
                          Text::tr("Mean ± SD of %1 shuffles of %2 held-out rows")
                              .arg(formatCount(importances.repeats), formatCount(importances.rows))});
    return figure;
}

/// Explains the first selected row, or else the worst mistake. The threshold moves far more often than the
/// selection, so the last explanation is kept.
class RowExplainer {
public:
    explicit RowExplainer(const View& view) : run_(view.run), subset_(view.subset), rows_(shownRows(view)) {
        const double middle = rawCut(run_->scale(), defaultThreshold(run_->scale()));
        const auto wrongness = [&](std::size_t i) { return (rows_->scores[i] - middle) * (rows_->labels[i] ? -1 : 1); };
        worst_ = rows_->rows[std::ranges::max(std::views::iota(std::size_t{0}, rows_->rows.size()), {}, wrongness)];
    }

    Overlay at(const Cursor& cursor) {
        const Selection* selection = cursor.selection.get();
        const bool selected = selection && selection->table == rows_->table && !selection->rows.empty();
        const Row row = selected ? selection->rows.front() : worst_;
        const std::scoped_lock lock(mutex_);
        if (row != explained_) {
            overlay_ = explain(row);
            explained_ = row;
        }
        return overlay_;
    }

private:
    Overlay explain(Row row) const {
        const Contributions parts = contributions(run_->fitOf(subset_, row), *rows_->table, row, Job());
        QStringList names;
        std::vector<double> effects;
        for (const Contribution& part : parts.features | std::views::take(mostListed)) {
            names << (part.cell.isEmpty() ? part.feature : part.feature + " = " + part.cell);
            effects.push_back(part.effect);
        }
        const ModelKind model = run_->recipe.model.kind;
        const QString score = rawScoreName(model == ModelKind::Logistic ? ScoreScale::LogOdds
                                           : model == ModelKind::Svm    ? ScoreScale::Margin
                                                                        : ScoreScale::Probability);
        const Figure bars = barFigure(Text::tr("Change in %1").arg(score.toLower()), names, effects, {});
        const Column& label = rows_->table->column(run_->data->label.column);
        const QString caption = Text::tr("Row %1 (%2 = %3) scores %4; a typical row, %5")
                                    .arg(formatCount(row + 1), label.name, label.text(row),
                                         formatNumber(parts.score, 3), formatNumber(parts.typical, 3));
        return {bars.layers,
                joined({caption, largestNote(effects.size(), parts.features.size()),
                        parts.additive ? QString() : Text::tr("A forest's effects do not add up")}),
                bars.y, bars.x};
    }

    RunPtr run_;
    Subset subset_;
    ScoredRowsPtr rows_;
    Row worst_ = 0;
    std::mutex mutex_;
    std::optional<Row> explained_;
    Overlay overlay_;
};

Figure buildRow(const View& view, const Options&, const Job&) {
    const auto explainer = std::make_shared<RowExplainer>(view);
    const Overlay worst = explainer->at({});
    return {.x = *worst.x, .y = *worst.y, .overlay = [explainer](const Cursor& cursor) { return explainer->at(cursor); }};
}

FigureKind influenceKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = [](const View& view) { return view.run && !view.run->fit->encoder.terms.empty(); },
            .needs = Text::tr("This model learns nothing from the features."),
            .build = build};
}

} // namespace

FigureKind weightsKind() {
    return influenceKind("weights", Text::tr("Weights"), buildWeights);
}

FigureKind importanceKind() {
    FigureKind kind = influenceKind("importance", Text::tr("Permutation importance"), buildImportance);
    kind.slow = true;
    return kind;
}

FigureKind rowKind() {
    return influenceKind("row", Text::tr("One row explained"), buildRow);
}

} // namespace cutpoint
