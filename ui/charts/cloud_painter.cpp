#include "ui/charts/cloud_painter.h"

#include <QBuffer>

#include <array>
#include <cmath>

namespace cutpoint {
namespace {

using Spot = CloudPainter::Spot;

/// Many marks are drawn in rounds, each a blind sample, so that no outcome covers the others and seems larger than it
/// is.
constexpr std::size_t drawingRounds = 32;

constexpr std::size_t mostMarks = 20000;

std::uint32_t scrambled(std::uint32_t index) {
    index *= 2654435761U;
    return (index ^ index >> 15) * 2246822519U;
}

/// Keeps one row in each square bin: the one whose index scrambles highest, so that the order of rows does not matter.
class RowBins {
public:
    RowBins(const QRectF& area, double side)
        : origin_(area.topLeft()), perPixel_(1 / side), columns_(static_cast<std::size_t>(area.width() / side) + 2),
          keys_(columns_ * (static_cast<std::size_t>(area.height() / side) + 2)) {}

    void add(std::uint32_t index, QPointF pixel) {
        const QPointF place = (pixel - origin_) * perPixel_;
        std::uint64_t& key = keys_[static_cast<int>(place.y()) * columns_ + static_cast<int>(place.x())];
        key = std::max(key, std::uint64_t{scrambled(index) | 1} << 32 | index);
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
    const std::size_t rounds = indices.size() > 1000 ? drawingRounds : 1;
    for (const Row index : indices)
        sample.spots.push_back({mapping.toPixel(points[index]), rows.scores.empty() ? 0 : rows.scores[index], index,
                                rows.labels[index] != 0, static_cast<std::uint8_t>((scrambled(index) >> 8) % rounds)});
    return sample;
}

/// Marks grow with the text, and shrink as they crowd.
double radiusFor(const Theme& theme, const QRectF& area, std::size_t count) {
    const double spacing = std::sqrt(area.width() * area.height() / (count + 1.0));
    const double scale = theme.scale();
    return std::clamp(0.3 * spacing * std::max(1.0, std::pow(scale, 0.25)), 1.25 * std::pow(scale, 0.8), 3.3 * scale);
}

/// A mark drawn once, to be stamped many times: far quicker than a painter.
class Stamp {
public:
    Stamp(const Theme& theme, const Mark& mark, double radius, double ratio) {
        const int half = reach(radius, ratio);
        QImage image(2 * half + 1, 2 * half + 1, QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(half + 0.5, half + 0.5);
        painter.scale(ratio, ratio);
        mark.paint(painter, theme, std::array{QPointF()}, radius);
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                if (const QRgb colour = reinterpret_cast<const QRgb*>(image.constScanLine(y))[x]; qAlpha(colour) > 8)
                    dots_.push_back({x - half, y - half, colour});
    }

    static int reach(double radius, double ratio) { return static_cast<int>(std::ceil(Mark::reach(radius) * ratio)); }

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

/// Marks in the order of drawing: round by round, and within a round the mistakes last.
struct MarkBatches {
    std::vector<Mark> marks;
    double radius = 0;
    std::vector<std::vector<QPointF>> centres = std::vector<std::vector<QPointF>>(marks.size() * drawingRounds);

    /// Draws on `sheet`, and returns where that belongs.
    QRectF stamp(QImage& sheet, const Theme& theme, const QRectF& area, double ratio) const {
        const int margin = Stamp::reach(radius, ratio) + 1;
        const QRect bounds = QRectF(area.topLeft() * ratio, area.size() * ratio).toAlignedRect() +
                             QMargins(margin, margin, margin, margin);
        if (sheet.size() != bounds.size())
            sheet = QImage(bounds.size(), QImage::Format_ARGB32_Premultiplied);
        sheet.fill(Qt::transparent);
        auto* const pixels = reinterpret_cast<QRgb*>(sheet.bits());
        const qsizetype stride = bounds.width();
        std::vector<std::optional<Stamp>> stamps(marks.size());
        for (std::size_t batch = 0; batch < centres.size(); ++batch)
            for (const QPointF& centre : centres[batch]) {
                std::optional<Stamp>& stamp = stamps[batch % marks.size()];
                if (!stamp)
                    stamp.emplace(theme, marks[batch % marks.size()], radius, ratio);
                const QPointF at = centre * ratio - bounds.topLeft();
                stamp->press(pixels + static_cast<int>(at.y()) * stride + static_cast<int>(at.x()), stride);
            }
        return {QPointF(bounds.topLeft()) / ratio, QSizeF(bounds.size()) / ratio};
    }

    /// As shapes if they are few, and otherwise as the finest picture that stays within `bytes`.
    void paintIntoFile(const Canvas& canvas, const QRectF& area, std::size_t count, std::size_t bytes) const {
        constexpr std::size_t bytesPerShape = 150;
        if (count * bytesPerShape <= bytes) {
            for (std::size_t batch = 0; batch < centres.size(); ++batch)
                if (!centres[batch].empty())
                    marks[batch % marks.size()].paint(canvas.painter, canvas.theme, centres[batch], radius);
            return;
        }
        QImage sheet;
        for (double ratio = std::min(4.0, std::sqrt(1.5e6 / (area.width() * area.height())));;) {
            canvas.job.checkpoint();
            const QRectF place = stamp(sheet, canvas.theme, area, ratio);
            QBuffer png;
            sheet.save(&png, "PNG");
            const double excess = 4.0 / 3 * png.size() / bytes; // SVG holds it in Base64
            if (excess <= 1 || ratio < 0.1) {
                canvas.painter.drawImage(place, sheet);
                return;
            }
            ratio *= 0.9 / std::sqrt(excess);
        }
    }
};

MarkBatches twoClassBatches(const Cloud& cloud, const std::vector<Spot>& spots, double radius, double cut) {
    const auto mark = [&](bool positive, bool called) { return markOf(cloud.colouring, positive, called); };
    MarkBatches batches{{mark(false, false), mark(true, true), mark(false, true), mark(true, false)}, radius};
    for (const Spot& spot : spots) {
        const bool right = (spot.score >= cut) == spot.positive;
        batches.centres[4 * spot.round + spot.positive + (right ? 0 : 2)].push_back(spot.pixel);
    }
    return batches;
}

/// Each class has three marks: for a row that is undecided, right or wrong.
MarkBatches classBatches(const Cloud& cloud, const std::vector<Spot>& spots, double radius, double cut) {
    const int count = static_cast<int>(cloud.classNames.size());
    const bool byPrediction = cloud.colouring == Cloud::Colouring::ByPrediction;
    std::vector<Mark> marks;
    for (int kind = 0; kind < 3 * count; ++kind) {
        const int id = kind % count;
        marks.push_back(classMark(cloud.colouring, id, std::array{count, id, (id + 1) % count}[kind / count], count));
    }
    MarkBatches batches{std::move(marks), radius};
    for (const Spot& spot : spots) {
        const int truth = cloud.rows->classAt(spot.index);
        const int called = cloud.rows->calls ? cloud.rows->calls->calls()[spot.index].at(cut) : truth;
        const int kind = called == count ? truth : called == truth || byPrediction ? count + called : 2 * count + truth;
        batches.centres[batches.marks.size() * spot.round + kind].push_back(spot.pixel);
    }
    return batches;
}

} // namespace

Mark classMark(Cloud::Colouring colouring, int truth, int called, int classCount) {
    if (colouring == Cloud::Colouring::ByPrediction)
        return Mark::of(called < classCount ? classInk(called, classCount) : Ink::Muted);
    Mark mark = Mark::of(classInk(truth, classCount));
    if (colouring == Cloud::Colouring::ByOutcome && called == classCount)
        mark.ink = Ink::Muted;
    else if (colouring == Cloud::Colouring::ByOutcome)
        mark.ringed = called != truth;
    return mark;
}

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
    const BinaryLabels& labels = cloud_.rows->labels;
    const std::size_t positives = std::ranges::count(labels, 1);
    const std::size_t fewer = std::min(positives, labels.size() - positives);
    const int rareLabel = fewer > labels.size() / 25 || !cloud_.classNames.isEmpty() ? -1 : fewer == positives ? 1 : 0;

    CloudSample common = sampleOf(cloud_, mapping_, mostMarks, [&](Row at) { return labels[at] != rareLabel; });
    spots_ = std::move(common.spots);
    if (rareLabel >= 0) {
        const auto rare = sampleOf(cloud_, mapping_, mostMarks / 8, [&](Row at) { return labels[at] == rareLabel; });
        for (Spot spot : rare.spots) {
            spot.round = drawingRounds - 1;
            spots_.push_back(spot);
        }
    }
    const std::size_t count = common.binSide > 0 ? labels.size() : spots_.size();
    crowded_ = count > mapping_.area.width() * mapping_.area.height() / (10 * canvas.theme.scale());
    radius_ = std::max(radiusFor(canvas.theme, mapping_.area, count), 0.55 * common.binSide);
}

void CloudPainter::paint(const Canvas& canvas, const Cursor& cursor) {
    if (cursor.selection != selection_)
        select(cursor.selection);
    const double cut = rawCut(cloud_.rows->thresholds.scale(), cursor.threshold);
    const bool hasSelection = selection_ && selection_->table == cloud_.rows->table && !selection_->rows.empty();
    canvas.painter.setOpacity(hasSelection ? 0.2 : 1);
    paintSpots(canvas, spots_, radius_, cut, !crowded_);
    canvas.painter.setOpacity(1);
    const double standingOut = std::max(radius_, (selected_.size() == 1 ? 1.8 : 1.1) *
                                                     radiusFor(canvas.theme, mapping_.area, 4 * selected_.size()));
    paintSpots(canvas, selected_, standingOut, cut, !crowded_ || selected_.size() < 500);
}

void CloudPainter::select(const std::shared_ptr<const Selection>& selection) {
    selection_ = selection;
    selected_.clear();
    const ScoredRows& rows = *cloud_.rows;
    if (!selection || !selection->table || selection->table != rows.table)
        return;
    std::vector<std::uint8_t> chosen(rows.table->rowCount());
    for (const Row row : selection->rows)
        chosen[row] = 1;
    selected_ = sampleOf(cloud_, mapping_, mostMarks / 3, [&](Row at) { return chosen[rows.rows[at]]; }).spots;
}

void CloudPainter::paintSpots(const Canvas& canvas, const std::vector<Spot>& spots, double radius, double cut,
                              bool rings) {
    if (spots.empty())
        return;
    MarkBatches batches = (cloud_.classNames.isEmpty() ? twoClassBatches : classBatches)(cloud_, spots, radius, cut);
    for (Mark& mark : batches.marks)
        mark.ringed &= rings;
    if (canvas.medium == Medium::Vector) {
        batches.paintIntoFile(canvas, mapping_.area, spots.size(), canvas.cloudBytes / (selected_.empty() ? 1 : 2));
        return;
    }
    const QRectF place = batches.stamp(sheet_, canvas.theme, mapping_.area, canvas.ratio());
    canvas.painter.drawImage(place, sheet_);
}

} // namespace cutpoint
