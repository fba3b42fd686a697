#include "core/figures/families/network_layout.h"

#include "core/base/text.h"
#include "core/families/network/network_options.h"
#include "core/figures/parts.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t maxInColumn = 12;
constexpr std::size_t maxInBlock = 24;
constexpr double buttonSide = 1.5;
constexpr double headerHeight = buttonSide + 0.5;
constexpr double layerCounterWidth = 8;
constexpr double linePitch = 1.3;
constexpr double largestNeuron = 7;

/// In their own order, so that neurons keep their places while the network learns.
std::vector<std::size_t> strongestNeurons(std::span<const NeuronActivity> level, std::size_t count) {
    std::vector<double> influences(level.size());
    std::ranges::transform(level, influences.begin(), &NeuronActivity::influence);
    std::vector<std::size_t> shown = largest(influences, count);
    std::ranges::sort(shown);
    return shown;
}

QRectF squareAt(QPointF centre, double side) {
    return {centre - QPointF(side, side) / 2, QSizeF(side, side)};
}

/// Adds "[−] count [+]" around a point. A button is left out where it would ask for no change.
void addCounter(NetworkLayout& layout, QPointF centre, double gap, const QString& count,
                const std::vector<std::size_t>& now, const LayerButton& fewer, const LayerButton& more) {
    layout.counts.items.push_back({centre, count, Qt::AlignCenter, gap});
    for (auto [button, sign] : {std::pair(fewer, -1), std::pair(more, 1)}) {
        if (button.widths == now)
            continue;
        button.box.rect = squareAt(centre + QPointF(sign * (gap + buttonSide) / 2, 0), buttonSide);
        button.box.text = sign < 0 ? "−" : "+";
        button.box.strength = 0.15;
        button.box.button = true;
        layout.buttons.push_back(button);
    }
}

/// Narrow layers change by one neuron, and wide ones by a factor of two.
void addNeuronCounter(NetworkLayout& layout, const std::vector<std::size_t>& hidden, std::size_t layer,
                      QPointF centre) {
    const std::size_t width = hidden[layer];
    LayerButton fewer{{.tip = Text::tr("Fewer neurons")}, hidden};
    LayerButton more{{.tip = Text::tr("More neurons")}, hidden};
    fewer.widths[layer] = width > 16 ? std::max<std::size_t>(width / 2, 16) : std::max<std::size_t>(width - 1, 1);
    more.widths[layer] = width < 16 ? width + 1 : std::min<std::size_t>(2 * width, maxLayerWidth);
    addCounter(layout, centre, width < 100 ? 1.7 : 2.8, QString::number(width), hidden, fewer, more);
}

void addLayerCounter(NetworkLayout& layout, const std::vector<std::size_t>& hidden, QPointF centre) {
    LayerButton fewer{{.tip = Text::tr("Remove the last hidden layer")}, hidden};
    LayerButton more{{.tip = Text::tr("Add a hidden layer")}, hidden};
    if (!hidden.empty())
        fewer.widths.pop_back();
    if (hidden.size() < maxHiddenLayers)
        more.widths.push_back(hidden.empty() ? 4 : hidden.back());
    addCounter(layout, centre, layerCounterWidth - 2 * buttonSide,
               (hidden.size() == 1 ? Text::tr("%1 layer") : Text::tr("%1 layers")).arg(hidden.size()), hidden, fewer,
               more);
}

/// With a gap to the next.
double counterWidth(const Architecture& shape) {
    const bool wide =
        std::any_of(shape.widths.begin() + 1, shape.widths.end() - 1, [](std::size_t n) { return n >= 100; });
    return wide ? 6.6 : 5.4;
}

/// Room for a name, within reason.
double labelWidth(qsizetype letters, double most) {
    return std::min(0.8 + 0.6 * static_cast<double>(letters), most);
}

std::size_t shownAt(const NetworkOutline& outline, std::size_t level) {
    return std::ranges::count(outline.neurons, level, &NeuronId::level);
}

/// The neurons of one level, in columns.
struct NeuronBlock {
    std::size_t count = 0;
    std::size_t down = 1;
    double step = 0;

    std::size_t across() const { return roundedUp(count, down) / down; }
    double width() const { return step * static_cast<double>(across()); }

    /// The largest neurons that the room allows.
    static NeuronBlock within(std::size_t count, QSizeF room, bool oneColumn) {
        NeuronBlock best;
        for (std::size_t down = count; down >= (oneColumn ? count : 1); --down) {
            NeuronBlock block{count, down};
            block.step = std::min({largestNeuron, room.height() / static_cast<double>(down),
                                   room.width() / static_cast<double>(block.across())});
            if (block.step > best.step)
                best = block;
        }
        return best;
    }
};

} // namespace

std::vector<NeuronId> shownNeurons(const Architecture& shape,
                                   const std::vector<std::vector<NeuronActivity>>& activities, bool pixels) {
    std::vector<NeuronId> shown;
    for (std::size_t level = pixels ? 1 : 0; level < shape.layers(); ++level)
        for (const std::size_t index :
             strongestNeurons(activities[level], pixels && level == 1 ? maxInBlock : maxInColumn))
            shown.push_back({level, index});
    for (std::size_t index = 0; index < shape.widths.back(); ++index)
        shown.push_back({shape.layers(), index});
    return shown;
}

QSizeF NetworkOutline::leastRoom() const {
    const auto hidden = static_cast<double>(shape.layers() - 1);
    const auto named = static_cast<double>(std::max(shownAt(*this, 0), std::min(shape.widths.back(), maxInColumn)));
    return {(pixels ? 5 : labelWidth(termLetters, 6) + 2) + hidden * counterWidth(shape) + layerCounterWidth +
                (outputIsViewer() ? 3 : 2.5 + labelWidth(classLetters, 4)),
            std::max(15.0, headerHeight + 1.15 * named)};
}

NetworkLayout layOutNetwork(const NetworkOutline& outline, QSizeF room) {
    const Architecture& shape = outline.shape;
    const std::vector<std::size_t> hidden(shape.widths.begin() + 1, shape.widths.end() - 1);
    const double height = room.height() - headerHeight;
    const double header = room.height() - buttonSide / 2;
    const double spare = room.width() - outline.leastRoom().width();

    NetworkLayout layout;
    const double viewerWidth = std::min(layerCounterWidth + 0.4 * spare, std::max(layerCounterWidth, height - 4));
    const double viewerSide = std::min(viewerWidth, height - 3 * linePitch);
    layout.viewer = squareAt({room.width() - viewerWidth / 2, (height + linePitch) / 2}, viewerSide);
    addLayerCounter(layout, hidden, {layout.viewer.center().x(), header});

    const std::size_t first = outline.neurons.front().level;
    const std::size_t end = shape.layers() + !outline.outputIsViewer();
    const double left = outline.pixels ? 0 : labelWidth(outline.termLetters, 6 + 0.15 * spare);
    const double width = room.width() - viewerWidth - left -
                         (outline.outputIsViewer() ? 0 : labelWidth(outline.classLetters, 4 + 0.1 * spare));
    const auto levels = static_cast<double>(end - first);
    std::vector<NeuronBlock> blocks;
    double column = 0; // the widest of the hidden layers that are one column
    for (std::size_t level = first; level < end; ++level) {
        // A block of pictures takes all that the other levels can spare. Elsewhere, half is left for the links.
        const bool ofPictures = outline.pixels && level == first;
        const double most = ofPictures       ? width - (levels - 1) * counterWidth(shape) + (levels == 2 ? 3 : 0)
                            : outline.pixels ? 2
                                             : std::min(width / levels / 2, level == 0 ? height / 5 : height);
        blocks.push_back(NeuronBlock::within(shownAt(outline, level), {most, height}, !ofPictures));
        if (level > first && level < shape.layers())
            column = std::max(column, blocks.back().width());
    }
    // Those layers get equal slots, so that their counters are evenly spaced.
    const auto slotOf = [&](std::size_t level) {
        return level > first && level < shape.layers() ? column : blocks[level - first].width();
    };
    double taken = 0;
    for (std::size_t level = first; level < end; ++level)
        taken += slotOf(level);
    const double gap = (width - taken) / std::max(1.0, levels - !outline.outputIsViewer());
    double x = left;
    for (std::size_t level = first; const NeuronBlock& block : blocks) {
        const double top = (height + block.step * static_cast<double>(block.down)) / 2;
        const double middle = x + slotOf(level) / 2;
        for (std::size_t place = 0; place < block.count; ++place) {
            const auto [across, down] = std::div(static_cast<int>(place), static_cast<int>(block.down));
            layout.neurons.push_back(
                squareAt({middle - block.width() / 2 + block.step * (across + 0.5), top - block.step * (down + 0.5)},
                         0.9 * block.step));
        }
        if (level > 0 && level < shape.layers())
            addNeuronCounter(layout, hidden, level - 1, {std::max(middle, 3.0), header});
        x += slotOf(level++) + gap;
    }
    if (outline.outputIsViewer())
        layout.neurons.push_back(layout.viewer);
    return layout;
}

} // namespace cutpoint
