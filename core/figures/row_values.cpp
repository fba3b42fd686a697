#include "core/figures/row_values.h"

#include "core/base/text.h"
#include "core/features/bound_input.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

constexpr std::size_t maxVariedInputs = 5000;
constexpr qsizetype maxVariedLevels = 60;

} // namespace

Row explainedRow(const View& view) {
    if (view.row)
        return *view.row;
    const ScoredRows& rows = *shownRows(view);
    const double middle = rawCut(view.run->scale(), view.run->fit->defaultThreshold());
    const auto wrongness = [&](std::size_t i) {
        return rows.many ? -rows.many->scores.columns[rows.classAt(i)][i]
                         : (rows.scores[i] - middle) * (rows.labels[i] ? -1 : 1);
    };
    return rows.rows[std::ranges::max(std::views::iota(std::size_t{0}, rows.rows.size()), {}, wrongness)];
}

QString rowName(const View& view, Row row) {
    const Column& label = shownRows(view)->table->column(view.run->data->label.column);
    return Text::tr("Row %1 (%2 = %3)").arg(formatCount(row + 1), isolated(label.name), isolated(label.text(row)));
}

std::vector<InputValues> valuesOf(const Encoder& encoder, const Table& table, RowSpan rows) {
    std::vector<InputValues> all(rows.size());
    for (const BoundInput& bound : bindInputs(encoder, table))
        for (std::size_t i = 0; i < rows.size(); ++i)
            all[i].push_back(bound.input->isCategory() ? std::max(bound.scoredLevelAt(rows[i]), 0)
                                                       : bound.column->value(rows[i]));
    return all;
}

ScoreMatrix scoresOf(const Fit& fit, std::span<const InputValues> rows, const Job& job) {
    std::vector<Column> columns;
    for (const Input& input : fit.encoder.inputs) {
        const auto cells = rows | std::views::transform([&](const InputValues& row) { return row[columns.size()]; });
        columns.push_back(
            input.isCategory()
                ? Column::ofCategories(input.column, Buffer<std::int32_t>(cells.begin(), cells.end()), input.levels)
                : Column::ofNumbers(input.column, Buffer<double>(cells.begin(), cells.end())));
    }
    const Table table(std::move(columns), rows.size());
    return score(fit, table, table.allRows(), job);
}

Variation::Variation(const Run& run, const Input& input, double own) {
    if (input.isCategory()) {
        const auto count = static_cast<int>(input.levels.size());
        axis = {input.column, -0.5, count - 0.5};
        for (int level = 0; level < count; ++level) {
            axis.categories << input.levelName(level);
            steps.push_back(level);
        }
        return;
    }
    const LabelledRows& train = run.data->train;
    const Buffer<double> values = train.table->column(input.column).values(evenSample(train.rows, 5000));
    whole = std::ranges::none_of(values, [](double value) { return std::abs(value - std::round(value)) > 0; });
    Range range = bulkRange(values);
    range.include(Range{input.median, input.median});
    range.include(own);
    if (range.length() == 0)
        range = {input.low, input.high};
    axis = axisOver(input.column, range);
    steps = Range{axis.min, axis.max}.steps(41);
}

double Variation::nearest(double place) const {
    place = std::clamp(place, steps.front(), steps.back());
    if (whole || !axis.categories.isEmpty())
        return std::round(place);
    // A mouse is no more precise than about a hundredth of the axis.
    const double unit = std::pow(10, std::floor(std::log10((axis.max - axis.min) / 100)));
    return QString::number(std::round(place / unit) * unit, 'g', 15).toDouble();
}

QString Variation::text(double value) const {
    if (std::isnan(value))
        return Text::tr("missing");
    return axis.categories.isEmpty() ? formatNumber(value) : axis.categories.value(qRound(value));
}

void Variation::addCopies(std::vector<InputValues>& copies, const InputValues& row, std::size_t input) const {
    for (const double step : steps)
        copies.emplace_back(row)[input] = step;
}

std::vector<std::size_t> variableInputs(const Encoder& encoder) {
    std::vector<std::size_t> inputs;
    for (std::size_t input = 0; input < encoder.inputs.size() && encoder.inputs.size() <= maxVariedInputs; ++input)
        if (encoder.inputs[input].levels.size() <= maxVariedLevels)
            inputs.push_back(input);
    return inputs;
}

bool hasVariableInputs(const View& view) {
    return view.run && !variableInputs(view.run->fit->encoder).empty();
}

QString needsVariableInputs() {
    return Text::tr("This needs a model of 1 to %1 features, among them a number or a category of up to %2 levels.")
        .arg(formatCount(maxVariedInputs), formatCount(maxVariedLevels));
}

} // namespace cutpoint
