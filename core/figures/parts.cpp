#include "core/figures/parts.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <numbers>

namespace cutpoint {

OptionSpec option(const Options& chosen, OptionSpec offer) {
    const QString wanted = chosen.value(offer.key);
    QStringList names = offer.multiple ? wanted.split(',') : QStringList{wanted};
    names.removeIf([&](const QString& name) { return std::ranges::count(offer.choices, name, &Choice::name) == 0; });
    if (!names.isEmpty())
        offer.current = names.join(',');
    else if (offer.current.isEmpty() && !offer.choices.empty())
        offer.current = offer.choices.front().name;
    return offer;
}

std::vector<Choice> namedChoices(const QStringList& names) {
    std::vector<Choice> choices;
    choices.reserve(names.size());
    for (const QString& name : names)
        choices.push_back({name, name});
    return choices;
}

QString subsetName(const Run& run, Subset subset) {
    if (subset == Subset::Test && run.test)
        return run.recipe.validation.kind == ValidationKind::KFold ? Text::tr("Out-of-fold") : Text::tr("Held-out");
    return run.fit->family->outOfBag ? Text::tr("Out-of-bag") : Text::tr("Training");
}

QString rowsName(const Run& run, Subset subset) {
    return Text::tr("%1 rows").arg(subsetName(run, subset));
}

QString shownRowsCount(const View& view) {
    return Text::tr("%1 rows: %2").arg(subsetName(*view.run, view.subset), formatCount(shownRows(view)->rows.size()));
}

QString stepName(const Run& run, int step) {
    return capitalised(run.fit->family->steps.one) + ' ' + formatCount(step);
}

QString capitalised(const QString& word) {
    return word.left(1).toUpper() + word.mid(1);
}

QString outcomeName(Outcome outcome) {
    switch (outcome) {
    case Outcome::TruePositive:
        return Text::tr("True positive");
    case Outcome::FalsePositive:
        return Text::tr("False positive");
    case Outcome::FalseNegative:
        return Text::tr("False negative");
    case Outcome::TrueNegative:
        break;
    }
    return Text::tr("True negative");
}

QString scoreName(ScoreScale scale) {
    if (scale == ScoreScale::Falling)
        return Text::tr("Value");
    return showsProbability(scale) ? Text::tr("Probability") : Text::tr("Margin");
}

QString rawScoreName(ScoreScale scale) {
    if (scale == ScoreScale::Falling)
        return Text::tr("Value, negated");
    return scale == ScoreScale::LogOdds ? Text::tr("Log-odds") : scoreName(scale);
}

QString mistakesCaption(const Confusion& counts) {
    const std::optional<double> right = valueOf(Metric::Accuracy, counts);
    return Text::tr("%1 of %2 wrong (%3)")
        .arg(formatCount(counts.fp + counts.fn), formatCount(counts.total()),
             formatPercent(right ? std::optional(1 - *right) : std::nullopt));
}

QString positiveLegend(const Label& label) {
    constexpr qsizetype longest = 16;
    return !label.cut && label.positive.size() <= longest ? label.positive : label.positiveName;
}

Remedy calibrationRemedy() {
    return {Text::tr("Calibrate (Platt)"), keys::modelCalibration, "platt"};
}

Figure marginsRefused() {
    return {.message = Text::tr("This model gives margins, not probabilities."), .remedy = calibrationRemedy()};
}

QString prevalenceName(const Decision& decision) {
    return decision.prevalence ? Text::tr("At %1% prevalence").arg(formatNumber(*decision.prevalence * 100, 3))
                               : QString();
}

QString joined(QStringList parts) {
    parts.removeAll(QString());
    std::ranges::transform(parts, parts.begin(), isolated);
    return parts.join(" · ");
}

Figure tableFigure(Sheet sheet, const QString& note) {
    return {.note = note, .overlay = [sheet = std::move(sheet)](const Cursor&) { return Overlay{sheet}; }};
}

std::vector<std::size_t> largest(std::span<const double> values, std::size_t most) {
    std::vector<std::size_t> order = indexRange<std::size_t>(values.size());
    if (order.size() > most) {
        const auto rank = [&](std::size_t i) { return std::pair(std::isnan(values[i]) ? 0 : -std::abs(values[i]), i); };
        std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(most), {}, rank);
        order.resize(most);
    }
    return order;
}

QString largestNote(std::size_t shown, std::size_t all) {
    return shown < all ? Text::tr("The %1 strongest of %2").arg(formatCount(shown), formatCount(all)) : QString();
}

Guide thresholdGuide(const Cursor& cursor, const Axis& x) {
    return {.at = std::clamp(cursor.threshold.shown, x.min, x.max), .stroke = Stroke::Solid};
}

QList<QPointF> unitCircle() {
    QList<QPointF> outline;
    for (const double angle : Range{0, 2 * std::numbers::pi}.steps(97))
        outline.append({std::cos(angle), std::sin(angle)});
    return outline;
}

double jitter(Row row, std::uint64_t stream) {
    return 2 * Random(stream).stream(row).uniform() - 1;
}

Rows evenSample(RowSpan rows, std::size_t most) {
    Rows sample(std::min(most, rows.size()));
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] = rows[i * rows.size() / sample.size()];
    return sample;
}

} // namespace cutpoint
