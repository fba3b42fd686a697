#include "ui/charts/cloud_painter.h"

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

using Spot = CloudPainter::Spot;

/// Keeps one row in each square bin: the one whose index scrambles highest, so that the order of rows does not matter.
class RowBins {
public:
    RowBins(const QRectF& area, double side)
        : origin_(area.topLeft()), perPixel_(1 / side), columns_(static_cast<std::size_t>(area.width() / side) + 2),
          keys_(columns_ * (static_cast<std::size_t>(area.height() / side) + 2)) {}

    void add(std::uint32_t index, QPointF pixel) {
        const QPointF place = (pixel - origin_) * perPixel_;
        std::uint64_t& key = keys_[static_cast<int>(place.y()) * columns_ + static_cast<int>(place.x())];
        const std::uint32_t scrambled = index * 2654435761U;
        key = std::max(key, std::uint64_t{scrambled | 1} << 32 | index);
    }

    Rows kept() const {
        Rows indices;
        for (const std::uint64_t key : keys_)
            if (key != 0)
                indices.push_back(static_cast<Row>(key));
        return indices;
    }

private:
    QPointF origin_;
    double perPixel_;
    std::size_t columns_;
    std::vector<std::uint64_t> keys_;
};

struct CloudSample {
    std::vector<Spot> spots;
    double binSide = 0; ///< 0 if every row is there
};

/// At most `most` of the visible rows that `wanted` accepts.
template <class Wanted>
CloudSample sampleOf(const Cloud& cloud, const Mapping& mapping, std::size_t most, Wanted wanted) {
    const std::vector<QPointF>& points = *cloud.points;
    CloudSample sample;
    Rows indices;
    std::optional<RowBins> bins;
    const auto binAll = [&](double side) {
        bins.emplace(mapping.area, sample.binSide = side);
        for (const Row index : indices)
            bins->add(index, mapping.toPixel(points[index]));
    };
    for (Row index = 0; index < points.size(); ++index) {
        if (!wanted(index))
            continue;
        const QPointF pixel = mapping.toPixel(points[index]);
        if (!mapping.shows(pixel))
            continue;
        if (!bins && indices.size() == most)
            binAll(std::max(1.5, std::sqrt(mapping.area.width() * mapping.area.height() / 1e5)));
        if (bins)
            bins->add(index, pixel);
        else
            indices.push_back(index);
    }
    while (bins && (indices = bins->kept()).size() > most)
        binAll(sample.binSide * std::max(1.15, std::sqrt(1.0 * indices.size() / most)));

    const ScoredRows& rows = *cloud.rows;
    for (const Row index : indices)
        sample.spots.push_back({mapping.toPixel(points[index]), rows.scores.empty() ? 0 : rows.scores[index], index,
                                rows.labels[index] != 0});
    return sample;
}

/// Marks shrink as they crowd.
double radiusFor(const Theme& theme, const QRectF& area, std::size_t count) {
    const double spacing = std::sqrt(area.width() * area.height() / (count + 1.0));
    return std::clamp(0.3 * spacing, 1.25 * std::sqrt(theme.scale()), 3.3 * theme.scale());
}

/// A mark drawn once, to be stamped many times: far quicker than a painter.
class Stamp {
public:
    Stamp(const Canvas& canvas, const Mark& mark, double radius) {
        const double ratio = canvas.ratio();
        const int half = reach(canvas, radius);
        QImage image(2 * half + 1, 2 * half + 1, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(half + 0.5, half + 0.5);
        painter.scale(ratio, ratio);
        mark.paint(painter, canvas.theme, std::array{QPointF()}, radius);
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                if (const QRgb colour = reinterpret_cast<const QRgb*>(image.constScanLine(y))[x]; qAlpha(colour) > 8)
                    dots_.push_back({x - half, y - half, colour});
    }

    static int reach(const Canvas& canvas, double radius) {
        return static_cast<int>(std::ceil(Mark::reach(radius) * canvas.ratio()));
    }

    void press(QRgb* centre, qsizetype stride) const {
        for (const Dot& dot : dots_) {
            QRgb& under = centre[dot.y * stride + dot.x];
            // Premultiplied "over", two channels at a time.
            const std::uint32_t through = 256 - qAlpha(dot.colour);
            under = dot.colour + ((under & 0xff00ff) * through >> 8 & 0xff00ff) +
                    ((under >> 8 & 0xff00ff) * through & 0xff00ff00);
        }
    }

private:
    struct Dot {
        int x;
        int y;
        QRgb colour;
    };
    std::vector<Dot> dots_;
};

} // namespace

Mark markOf(Cloud::Colouring colouring, bool positive, bool calledPositive) {
    switch (colouring) {
    case Cloud::Colouring::ByOutcome:
        return Mark::of(inkOf(outcomeOf(positive, calledPositive)));
    case Cloud::Colouring::ByClass:
        return Mark::of(positive ? Ink::Positive : Ink::Negative);
    case Cloud::Colouring::ByPrediction:
        return Mark::of(calledPositive ? Ink::Positive : Ink::Negative);
    case Cloud::Colouring::Unknown:
        break;
    }
    return Mark::of(Ink::Muted);
}

CloudPainter::CloudPainter(const Canvas& canvas, Cloud cloud, const Mapping& mapping)
    : cloud_(std::move(cloud)), mapping_(mapping) {
    const Labels& labels = cloud_.rows->labels;
    const std::size_t positives = std::ranges::count(labels, 1);
    const std::size_t fewer = std::min(positives, labels.size() - positives);
    const int rareLabel = fewer > labels.size() / 25 ? -1 : fewer == positives ? 1 : 0;

    CloudSample common = sampleOf(cloud_, mapping_, canvas.mostMarks, [&](Row at) { return labels[at] != rareLabel; });
    spots_ = std::move(common.spots);
    if (rareLabel >= 0) {
        const auto rare =
            sampleOf(cloud_, mapping_, canvas.mostMarks / 8, [&](Row at) { return labels[at] == rareLabel; });
        spots_.insert(spots_.end(), rare.spots.begin(), rare.spots.end());
    }
    binned_ = common.binSide > 0;
    radius_ = std::max(radiusFor(canvas.theme, mapping_.area, binned_ ? labels.size() : spots_.size()),
                       0.55 * common.binSide);
}

void CloudPainter::paint(const Canvas& canvas, const Cursor& cursor) {
    if (cursor.selection != selection_)
        select(canvas, cursor.selection);
    const double cut = rawCut(cloud_.rows->thresholds.scale(), cursor.threshold);
    const bool hasSelection = selection_ && selection_->table == cloud_.rows->table && !selection_->rows.empty();
    canvas.painter.setOpacity(hasSelection ? 0.2 : 1);
    paintSpots(canvas, spots_, radius_, cut);
    canvas.painter.setOpacity(1);
    const double standingOut = std::max(radius_, 1.2 * radiusFor(canvas.theme, mapping_.area, 4 * selected_.size()));
    paintSpots(canvas, selected_, standingOut, cut);
}

void CloudPainter::select(const Canvas& canvas, const std::shared_ptr<const Selection>& selection) {
    selection_ = selection;
    selected_.clear();
    const ScoredRows& rows = *cloud_.rows;
    if (!selection || !selection->table || selection->table != rows.table)
        return;
    std::vector<std::uint8_t> chosen(rows.table->rowCount());
    for (const Row row : selection->rows)
        chosen[row] = 1;
    selected_ = sampleOf(cloud_, mapping_, canvas.mostMarks / 3, [&](Row at) { return chosen[rows.rows[at]]; }).spots;
}

void CloudPainter::paintSpots(const Canvas& canvas, const std::vector<Spot>& spots, double radius, double cut) {
    if (spots.empty())
        return;
    // By outcome, with the mistakes last so that they lie on top. Rings would hide the neighbours of a binned row.
    constexpr std::array<std::pair<bool, bool>, 4> kinds{{{false, false}, {true, true}, {false, true}, {true, false}}};
    std::array<Mark, 4> marks;
    std::array<std::vector<QPointF>, 4> centres;
    for (std::size_t kind = 0; kind < 4; ++kind) {
        marks[kind] = markOf(cloud_.colouring, kinds[kind].first, kinds[kind].second);
        marks[kind].ringed &= !binned_;
    }
    for (const Spot& spot : spots) {
        const bool called = spot.score >= cut;
        centres[spot.positive + (called == spot.positive ? 0 : 2)].push_back(spot.pixel);
    }
    if (canvas.medium == Medium::Vector) {
        for (std::size_t kind = 0; kind < 4; ++kind)
            marks[kind].paint(canvas.painter, canvas.theme, centres[kind], radius);
        return;
    }

    const double ratio = canvas.ratio();
    const int margin = Stamp::reach(canvas, radius) + 1;
    const QRect bounds = QRectF(mapping_.area.topLeft() * ratio, mapping_.area.size() * ratio)
                             .toAlignedRect()
                             .adjusted(-margin, -margin, margin, margin);
    if (sheet_.size() != bounds.size())
        sheet_ = QImage(bounds.size(), QImage::Format_ARGB32_Premultiplied);
    sheet_.fill(Qt::transparent);
    auto* const pixels = reinterpret_cast<QRgb*>(sheet_.bits());
    const qsizetype stride = bounds.width();
    for (std::size_t kind = 0; kind < 4; ++kind) {
        const Stamp stamp(canvas, marks[kind], radius);
        for (const QPointF& centre : centres[kind]) {
            const QPointF at = centre * ratio - bounds.topLeft();
            stamp.press(pixels + static_cast<int>(at.y()) * stride + static_cast<int>(at.x()), stride);
        }
    }
    sheet_.setDevicePixelRatio(ratio);
    canvas.painter.drawImage(QPointF(bounds.topLeft()) / ratio, sheet_);
}

} // namespace cutpoint
