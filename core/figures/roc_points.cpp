#include "core/figures/roc_points.h"

#include "core/base/text.h"
#include "core/figures/parts.h"

namespace cutpoint {

QPointF rocPoint(const Confusion& counts) {
    return {*valueOf(Metric::Fpr, counts), *valueOf(Metric::Recall, counts)};
}

Sheet rocSheet(const Figure& figure, const QString& thresholdHeading) {
    return {{Text::tr("Series"), figure.x.title, figure.y.title, thresholdHeading, Text::tr("TP"), Text::tr("FP"),
             Text::tr("FN"), Text::tr("TN")}};
}

std::vector<Sheet::Cell> rocRow(const QString& series, const Confusion& counts, const Sheet::Cell& threshold) {
    const QPointF point = rocPoint(counts);
    return {{series},
            exactCell(point.x()),
            exactCell(point.y()),
            threshold,
            countCell(counts.tp),
            countCell(counts.fp),
            countCell(counts.fn),
            countCell(counts.tn)};
}

} // namespace cutpoint
