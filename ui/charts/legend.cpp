#include "ui/charts/legend.h"

#include "core/base/text.h"
#include "ui/charts/cloud_painter.h"
#include "ui/charts/layer_painter.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

std::vector<LegendEntry> classEntries(const Cloud& cloud) {
    const int count = static_cast<int>(cloud.classNames.size());
    std::vector<LegendEntry> entries;
    for (int id = 0; id < count && count <= Cloud::maxLegendEntries; ++id)
        entries.push_back({cloud.classNames[id], Ink::Text, std::vector{Mark::of(classInk(id, count))}});
    if (cloud.colouring == Cloud::Colouring::ByOutcome)
        entries.push_back({Text::tr("mistakes"), Ink::Text, std::vector{Mark{.ink = Ink::Text, .ringed = true}}});
    if (cloud.colouring != Cloud::Colouring::ByClass && cloud.rows->confidences)
        entries.push_back({Text::tr("undecided"), Ink::Text, std::vector{Mark::of(Ink::Muted)}});
    return entries;
}

struct EntriesOf {
    using Entries = std::vector<LegendEntry>;

    Entries operator()(const Line& line) const { return {{line.name, line.ink, line.stroke}}; }
    Entries operator()(const Segments& lines) const { return {{lines.name, lines.ink, lines.stroke}}; }
    Entries operator()(const Area& area) const { return {{area.name, area.ink, LegendEntry::Fill::Area}}; }
    Entries operator()(const Bars& bars) const { return {{bars.name, bars.ink, LegendEntry::Fill::Bars}}; }
    Entries operator()(const Dots& dots) const { return {{dots.name, dots.ink, dots.shape}}; }
    template <class Other>
    Entries operator()(const Other&) const {
        return {};
    }
    Entries operator()(const Cloud& cloud) const {
        if (!cloud.classNames.isEmpty())
            return classEntries(cloud);
        const auto mark = [&](bool positive, bool called) { return markOf(cloud.colouring, positive, called); };
        Entries entries{{cloud.positiveName, Ink::Text, std::vector{mark(true, true)}},
                        {cloud.negativeName, Ink::Text, std::vector{mark(false, false)}}};
        if (cloud.colouring == Cloud::Colouring::ByOutcome)
            entries.push_back({Text::tr("mistakes"), Ink::Text, std::vector{mark(true, false), mark(false, true)}});
        return entries;
    }
};

/// In units of the text size.
double swatchWidth(const LegendEntry::Swatch& swatch, bool longLines) {
    if (const auto* marks = std::get_if<std::vector<Mark>>(&swatch))
        return 1.05 * marks->size();
    return !std::holds_alternative<Stroke>(swatch) ? 0.9 : longLines ? 2.6 : 1.4;
}

void paintSwatch(const Canvas& canvas, const LegendEntry& entry, const QRectF& box, double em) {
    const QPointF centre = box.center();
    if (const auto* stroke = std::get_if<Stroke>(&entry.swatch)) {
        canvas.painter.setPen(penOf(canvas.theme, entry.ink, *stroke));
        canvas.painter.drawLine(QLineF(box.left() + 1, centre.y(), box.right() - 1, centre.y()));
    } else if (const auto* fill = std::get_if<LegendEntry::Fill>(&entry.swatch)) {
        canvas.painter.fillRect(QRectF(box.left(), centre.y() - box.width() / 2, box.width(), box.width()).toRect(),
                                (*fill == LegendEntry::Fill::Area ? areaColour : barColour)(canvas.theme, entry.ink));
    } else if (const auto* shape = std::get_if<Dots::Shape>(&entry.swatch)) {
        Theme theme = canvas.theme; // where the legend's text has shrunk, so must its dots
        theme.textSize = std::min(theme.textSize, static_cast<int>(em) + 1);
        paintDots({canvas.painter, theme, canvas.job, canvas.medium}, entry.ink, *shape, std::array{centre});
    } else {
        QPointF at(box.left() + 0.5 * em, centre.y());
        for (const Mark& mark : std::get<std::vector<Mark>>(entry.swatch)) {
            mark.paint(canvas.painter, canvas.theme, std::array{at}, 0.27 * em);
            at.rx() += 1.05 * em;
        }
    }
}

} // namespace

void addLegendEntries(std::vector<LegendEntry>& entries, std::span<const Layer> layers) {
    for (const Layer& layer : layers)
        for (const LegendEntry& entry : std::visit(EntriesOf(), layer))
            if (!entry.name.isEmpty() && std::ranges::find(entries, entry.name, &LegendEntry::name) == entries.end())
                entries.push_back(entry);
}

Legend::Legend(const std::vector<LegendEntry>& entries, int textSize, double mostWidth, Qt::Orientation flow,
               bool longLines)
    : textSize_(textSize) {
    const QFont font = chartFont(textSize);
    QPointF at;
    for (const LegendEntry& entry : entries) {
        const double swatch = swatchWidth(entry.swatch, longLines) * textSize;
        const double indent = std::round(swatch + 0.35 * textSize);
        const TextBlock name(entry.name, font, mostWidth - indent);
        if (at.x() > 0 && (flow == Qt::Vertical || at.x() + indent + name.width() > mostWidth))
            at = {0, size_.height() + (flow == Qt::Vertical ? textSize / 4 : 0)};
        items_.push_back({entry, {at, QSizeF(swatch, 1.25 * textSize)}, name});
        size_ = size_.expandedTo({at.x() + indent + name.width(), at.y() + name.height()});
        at.rx() += indent + name.width() + textSize;
    }
}

bool Legend::splitsAWord() const {
    // A name without a space, such as "Out-of-bag", is one word.
    return std::ranges::any_of(items_, [this](const Item& item) {
        return item.name.splitsAWord() || (!item.entry.name.contains(' ') && item.name.height() > 2 * textSize_);
    });
}

void Legend::paint(const Canvas& canvas, QPointF corner) const {
    for (const Item& item : items_) {
        const QRectF swatch = item.swatch.translated(corner);
        paintSwatch(canvas, item.entry, swatch, textSize_);
        item.name.paint(canvas.painter, {swatch.topRight() + QPointF(0.35 * textSize_, 0), QSizeF(0, 0)}, Qt::AlignLeft,
                        canvas.theme.colour(Ink::Text));
    }
}

} // namespace cutpoint
