#pragma once

#include "core/figures/axes.h"
#include "core/figures/catalogue.h"
#include "core/figures/cells.h"

// What many figures have in common.

namespace cutpoint {

using Layers = std::vector<Layer>;

inline bool hasRun(const View& view) {
    return view.run != nullptr;
}

inline bool hasLinearModel(const View& view) {
    return view.run && view.run->fit->model->linear();
}

/// The rows that the view shows. It must have a run.
inline const ScoredRowsPtr& shownRows(const View& view) {
    return view.run->rows(view.subset);
}

/// Whether scoring so many rows is slow enough that a figure should give a first look before it.
inline bool takesAWhile(const Fit& fit, std::size_t rows) {
    constexpr double multiplications = 3e8;
    return fit.model->costPerRow() * static_cast<double>(rows) > multiplications;
}

/// The offer with its current value as chosen, if that is among its choices; else as offered, or the first choice.
OptionSpec option(const Options& chosen, OptionSpec offer);

/// A choice for each name, labelled with that name.
std::vector<Choice> namedChoices(const QStringList& names);

/// "Training", "Held-out", "Out-of-fold" or "Out-of-bag".
QString subsetName(const Run& run, Subset subset);
/// "Held-out rows".
QString rowsName(const Run& run, Subset subset);
/// "Held-out rows: 154".
QString shownRowsCount(const View& view);
/// "Epoch 5", "Tree 20".
QString stepName(const Run& run, int step);
QString capitalised(const QString& word);
QString outcomeName(Outcome outcome);
/// "Probability", "Margin" or "Value".
QString scoreName(ScoreScale scale);
/// The same for raw scores, which may be "Log-odds".
QString rawScoreName(ScoreScale scale);

/// "25 of 154 wrong (16.2%)"
QString mistakesCaption(const Confusion& counts);

/// For a legend. A bare "1" says little, so it comes with its column where there is room.
QString positiveLegend(const Label& label);
/// Offers the calibration that turns margins into probabilities.
Remedy calibrationRemedy();
/// Stands in for a figure that needs probabilities.
Figure marginsRefused();
/// "At 2% prevalence", or nothing if the decision names none.
QString prevalenceName(const Decision& decision);

/// Joins the parts that are not empty into one line.
QString joined(QStringList parts);

/// A figure that is one fixed table.
Figure tableFigure(Sheet sheet, const QString& note = {});

/// The positions of the `most` largest sizes, largest first; or of all, in their own order, if there are no more.
std::vector<std::size_t> largest(std::span<const double> values, std::size_t most);
/// "The 10 strongest of 784", or nothing if all are shown.
QString largestNote(std::size_t shown, std::size_t all);
/// As many names as fit down the side of a panel.
constexpr std::size_t maxListedNames = 10;

/// A vertical line at the threshold, on an axis of shown scores.
Guide thresholdGuide(const Cursor& cursor, const Axis& x);

/// A backdrop that shows nothing. A plot with a backdrop is not padded, so its axes stay put when shading appears.
inline Shading blankBackdrop() {
    return {};
}
/// The closed outline of a circle of radius 1 around the origin.
QList<QPointF> unitCircle();

/// A number from -1 to 1 that is always the same for a row, to spread rows that would lie on top of each other.
double jitter(Row row, std::uint64_t stream = 0);
/// Up to `most` of the rows, evenly spaced.
Rows evenSample(RowSpan rows, std::size_t most);

} // namespace cutpoint
