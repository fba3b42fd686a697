#include "core/figures/selection.h"

#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <bit>

namespace cutpoint {
namespace {

/// The rows at the positions that `wanted` accepts. The description takes their number.
template <class Wanted>
Selection selectWhere(const ScoredRows& rows, const Threshold& threshold, const QString& description,
                      const Wanted& wanted) {
    // The low bits of each key are replaced by its row, so that a million rows sort as plain numbers. Keys are kept
    // away from zero and infinity, where changing those bits would give a subnormal number or NaN.
    constexpr std::uint64_t rowBits = std::numeric_limits<Row>::max();
    constexpr double maxKey = 1e300;
    constexpr double minKey = 1e-300;
    const double cut = rawCut(rows.thresholds.scale(), threshold);
    const double origin = std::isfinite(cut) ? cut : 0;
    Buffer<double> keys;
    keys.reserve(rows.rows.size());
    for (std::size_t i = 0; i < rows.rows.size(); ++i) {
        if (!wanted(i))
            continue;
        const double rightness = rows.many        ? rows.many->scores.columns[rows.classAt(i)][i]
                                 : rows.labels[i] ? rows.scores[i] - origin
                                                  : origin - rows.scores[i];
        const double key = std::copysign(std::clamp(std::abs(rightness), minKey, maxKey), rightness);
        keys.push_back(std::bit_cast<double>((std::bit_cast<std::uint64_t>(key) & ~rowBits) | rows.rows[i]));
    }
    sortNumbers(keys);
    Selection selection{rows.table, Rows(keys.size()), description.arg(formatCount(keys.size()))};
    std::ranges::transform(keys, selection.rows.begin(),
                           [](double key) { return static_cast<Row>(std::bit_cast<std::uint64_t>(key)); });
    return selection;
}

/// A polygon whose edges are indexed by horizontal band, so that a point is tested against a few of them.
class BandedPolygon {
public:
    explicit BandedPolygon(const QList<QPointF>& corners) {
        for (const QPointF& corner : corners)
            heights_.include(corner.y());
        for (qsizetype i = 0; heights_.length() > 0 && i < corners.size(); ++i) {
            const QLineF edge(corners[i], corners[(i + 1) % corners.size()]);
            const std::size_t last = bandOf(std::max(edge.y1(), edge.y2()));
            for (std::size_t band = bandOf(std::min(edge.y1(), edge.y2())); band <= last; ++band)
                bands_[band].push_back(edge);
        }
    }

    bool contains(QPointF point) const {
        if (std::isnan(point.y()) || point.y() <= heights_.min || point.y() >= heights_.max)
            return false;
        bool inside = false;
        for (const QLineF& edge : bands_[bandOf(point.y())])
            if ((edge.y1() > point.y()) != (edge.y2() > point.y()))
                inside ^= point.x() < edge.x1() + (point.y() - edge.y1()) / edge.dy() * edge.dx();
        return inside;
    }

private:
    std::size_t bandOf(double y) const {
        return static_cast<std::size_t>((y - heights_.min) / heights_.length() * (bands_.size() - 1));
    }

    Range heights_;
    std::array<std::vector<QLineF>, 256> bands_;
};

} // namespace

Selection selectOutcome(const ScoredRows& rows, Outcome outcome, const Threshold& threshold) {
    const double cut = rawCut(rows.thresholds.scale(), threshold);
    Selection selection = selectWhere(rows, threshold, outcomeName(outcome) + ": %1", [&](std::size_t i) {
        return outcomeOf(rows.labels[i], rows.scores[i] >= cut) == outcome;
    });
    selection.refresh = [outcome](const ScoredRows& now, const Threshold& at) {
        return selectOutcome(now, outcome, at);
    };
    return selection;
}

Selection selectCell(const ScoredRows& rows, ClassCell cell, const QString& name, const Threshold& threshold) {
    if (!rows.calls)
        return {rows.table};
    const double cut = rawCut(rows.thresholds.scale(), threshold);
    Selection selection = selectIf(
        rows,
        [&](std::size_t i) { return rows.classAt(i) == cell.truth && rows.calls->calls()[i].at(cut) == cell.called; },
        name, threshold);
    selection.refresh = [=](const ScoredRows& now, const Threshold& at) { return selectCell(now, cell, name, at); };
    return selection;
}

Selection selectBetween(const ScoredRows& rows, const Span& span, const Threshold& threshold) {
    const auto [from, to] = std::minmax(span.from, span.to);
    if (from == to)
        return {rows.table};
    // The ends of the histogram also hold the outliers beyond them.
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const ScoreScale scale = rows.thresholds.scale();
    const Range shown = shownRange(rows.thresholds);
    const auto [low, high] = std::minmax(
        {rawCut(scale, from <= shown.min ? -infinity : from), rawCut(scale, to >= shown.max ? infinity : to)});
    const Range raw{low, high};
    const QString between = formatInterval({std::max(from, shown.min), std::min(to, shown.max)},
                                           [](double score) { return formatNumber(score, 3); });
    Selection selection = selectWhere(rows, threshold, QString("%1 %2").arg(scoreName(scale), between) + ": %1",
                                      [&](std::size_t i) { return raw.contains(rows.scores[i]); });
    selection.refresh = [span](const ScoredRows& now, const Threshold& at) { return selectBetween(now, span, at); };
    return selection;
}

Selection selectInside(const Cloud& cloud, const Lasso& lasso, const Threshold& threshold) {
    const BandedPolygon outline(lasso.outline);
    return selectWhere(*cloud.rows, threshold, Text::tr("In the lasso: %1"),
                       [&](std::size_t i) { return outline.contains((*cloud.points)[i]); });
}

Selection selectIf(const ScoredRows& rows, const std::function<bool(std::size_t)>& wanted, const QString& name,
                   const Threshold& threshold) {
    Selection selection = selectWhere(rows, threshold, ": %1", wanted);
    selection.description.prepend(name); // afterwards, since it may hold a percent sign
    return selection;
}

} // namespace cutpoint
