#include "core/figures/many_classes.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

namespace cutpoint {

FigureKind manyClassKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = hasManyClasses,
            .needs = Text::tr("This is for a label of more than two classes."),
            .build = build};
}

Action focusOn(const QStringList& names, qsizetype id) {
    return id >= 0 && id < names.size() ? Action(SetField{keys::thresholdClass, names[id]}) : Action();
}

QString focusNote(const Label& label) {
    return label.hasManyClasses() ? Text::tr("%1 against the rest").arg(isolated(positiveLegend(label))) : QString();
}

Figure withFocusNoted(Figure figure, const Run& run) {
    if (!figure.message.isEmpty())
        return figure;
    figure.note = joined({focusNote(run), figure.note});
    if (!run.train->followsThreshold())
        figure.overlay = [plain = figure.overlay](const Cursor& cursor) {
            Overlay overlay = plain(cursor);
            overlay.caption = joined(
                {Text::tr("If its threshold were %1").arg(formatNumber(cursor.threshold.shown)), overlay.caption});
            return overlay;
        };
    return figure;
}

QString mistakesCaption(const ClassConfusion& counts) {
    return joined({mistakesCaption(Confusion{.tp = counts.right(), .fp = counts.decided() - counts.right()}),
                   counts.undecided() > 0 ? Text::tr("%1 undecided").arg(formatCount(counts.undecided())) : QString()});
}

QString mistakesCaption(const ScoredRows& rows, const Threshold& threshold) {
    return rows.many ? mistakesCaption(rows.matrixAt(threshold)) : mistakesCaption(rows.countsAt(threshold));
}

QString workedMetric(Metric metric, const ScoredRows& rows, const Threshold& threshold) {
    return QString("%1 = %2 = %3")
        .arg(info(metric).label, arithmeticOf(metric, rows, threshold),
             formatMetric(metric, rows.metricAt(metric, threshold)));
}

QString arithmeticOf(Metric metric, const ScoredRows& rows, const Threshold& threshold) {
    if (!rows.many || (metric != Metric::Accuracy && metric != Metric::BaselineAccuracy))
        return arithmeticOf(metric, rows.countsAt(threshold));
    const ClassConfusion counts = rows.matrixAt(threshold);
    return formatCount(metric == Metric::Accuracy ? counts.right() : counts.actual(counts.commonest())) + " / " +
           formatCount(counts.decided());
}

} // namespace cutpoint
