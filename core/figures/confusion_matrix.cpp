#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/selection.h"

#include <algorithm>

namespace cutpoint {
namespace {

Matrix::Cell matrixCell(const Confusion& counts, Outcome outcome, const QString& show) {
    const bool positive = outcome == Outcome::TruePositive || outcome == Outcome::FalseNegative;
    const std::size_t count = counts.count(outcome);
    const auto ofClass = ratio(count, positive ? counts.positives() : counts.negatives());
    const auto share = show == "all" ? ratio(count, counts.total()) : ofClass;
    const Sheet::Cell shown = show == "counts" ? countCell(count) : shareCell(share);
    return {.name = outcomeName(outcome), .value = shown.text, .strength = share.value_or(0), .number = shown.number};
}

/// Lights the cells that a metric counts, and dims those that play no part in it.
void lightUp(Matrix& matrix, const MetricInfo& metric) {
    for (std::size_t index = 0; index < matrix.cells.size(); ++index) {
        const auto outcome = static_cast<Outcome>(index);
        Matrix::Cell& cell = matrix.cells[index];
        cell.lit = std::ranges::count(metric.numerator, outcome) > 0;
        cell.dimmed = !cell.lit && std::ranges::count(metric.denominator, outcome) == 0;
    }
}

/// "Most often: 8 taken for 5 (8)", for a matrix too large to be read at a glance.
QString commonestMistake(const ClassMatrix& matrix) {
    constexpr int maxClassesAtAGlance = 12;
    ClassCell worst;
    std::size_t most = 0;
    for (int truth = 0; truth < matrix.rows() && matrix.rows() > maxClassesAtAGlance; ++truth)
        for (int called = 0; called < matrix.rows(); ++called)
            if (const std::size_t count = matrix.counts.count(truth, called); truth != called && count > most) {
                most = count;
                worst = {truth, called};
            }
    return most > 0 ? Text::tr("Most often: %1 (%2)").arg(matrix.describe(worst), formatCount(most)) : QString();
}

Figure classMatrixFigure(const View& view, const Options& options) {
    using Show = ClassMatrix::Show;
    const ScoredRowsPtr rows = shownRows(view);
    const QStringList names = view.run->data->label.classNames();
    const Show show = options["show"] == "class" ? Show::OfClass
                      : options["show"] == "all" ? Show::OfAll
                                                 : Show::Counts;
    const ClassMatrix empty{names, ClassConfusion(static_cast<int>(names.size())), view.run->rule(), show,
                            options["cells"] == "mistakes"};

    Figure figure;
    figure.overlay = [rows, empty](const Cursor& cursor) {
        ClassMatrix matrix = empty;
        matrix.counts = rows->matrixAt(cursor.threshold);
        matrix.explained = cursor.explained;
        const QString caption = cursor.explained ? workedMetric(*cursor.explained, *rows, cursor.threshold)
                                                 : joined({mistakesCaption(matrix.counts), commonestMistake(matrix)});
        return Overlay{std::move(matrix), caption};
    };
    figure.respond = [rows, empty](const Gesture& gesture, const Cursor& cursor) -> Action {
        const auto* cell = std::get_if<ClassCell>(&gesture);
        if (!cell)
            return {};
        if (cell->isHeading())
            return focusOn(empty.names, std::max(cell->truth, cell->called));
        return selectCell(*rows, *cell, empty.describe(*cell), cursor.threshold);
    };
    return figure;
}

Figure buildConfusion(const View& view, const Options& options, const Job&) {
    if (hasManyClasses(view))
        return classMatrixFigure(view, options);
    const ScoredRowsPtr rows = shownRows(view);
    Figure figure;
    figure.overlay = [rows, data = view.run->data, show = options["show"]](const Cursor& cursor) {
        const Confusion counts = rows->thresholds.at(cursor.threshold);
        Matrix matrix{data->label.positiveName, data->label.negativeName};
        for (std::size_t index = 0; index < matrix.cells.size(); ++index)
            matrix.cells[index] = matrixCell(counts, static_cast<Outcome>(index), show);
        if (cursor.explained)
            lightUp(matrix, info(*cursor.explained));
        return Overlay{matrix, cursor.explained ? workedMetric(*cursor.explained, *rows, cursor.threshold)
                                                : mistakesCaption(counts)};
    };
    figure.respond = [rows](const Gesture& gesture, const Cursor& cursor) -> Action {
        if (const auto* outcome = std::get_if<Outcome>(&gesture))
            return selectOutcome(*rows, *outcome, cursor.threshold);
        return {};
    };
    return figure;
}

std::vector<OptionSpec> confusionOptions(const View& view, const Options& chosen) {
    std::vector offers{option(chosen, {"show",
                                       Text::tr("Show"),
                                       {{"counts", Text::tr("Counts")},
                                        {"class", Text::tr("% of true class")},
                                        {"all", Text::tr("% of all rows")}}})};
    if (hasManyClasses(view))
        offers.push_back(option(
            chosen, {"cells", Text::tr("Cells"), {{"all", Text::tr("All")}, {"mistakes", Text::tr("Mistakes only")}}}));
    return offers;
}

} // namespace

FigureKind confusionKind() {
    return {.id = "confusion",
            .title = Text::tr("Confusion matrix"),
            .applies = hasRun,
            .options = confusionOptions,
            .build = buildConfusion};
}

} // namespace cutpoint
