#include "core/figures/families/network_layout.h"

#include "core/base/text.h"
#include "core/families/network/network_options.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {
namespace {

constexpr std::size_t maxInColumn = 12;
constexpr std::size_t blockSide = 5;

/// In their own order, so that neurons keep their places while the network learns.
std::vector<std::size_t> strongestNeurons(std::span<const NeuronActivity> level, std::size_t count) {
    std::vector<double> influences(level.size());
    std::ranges::transform(level, influences.begin(), &NeuronActivity::influence);
    std::vector<std::size_t> shown = largest(influences, count);
    std::ranges::sort(shown);
    return shown;
}

/// Adds "[−] count [+]" around a point. A button is left out where it would ask for no change.
void addCounter(NetworkLayout& layout, QPointF centre, double side, double gap, const QString& count,
                const std::vector<std::size_t>& now, const LayerButton& fewer, const LayerButton& more) {
    layout.counts.items.push_back({centre, count, Qt::AlignCenter, gap});
    for (auto [button, sign] : {std::pair(fewer, -1), std::pair(more, 1)}) {
        if (button.widths == now)
            continue;
        button.box.rect = {centre.x() + sign * (gap + side) / 2 - side / 2, centre.y() - side / 2, side, side};
        button.box.text = sign < 0 ? "−" : "+";
        button.box.strength = 0.15;
        button.box.button = true;
        layout.buttons.push_back(button);
    }
}

/// Narrow layers change by one neuron, and wide ones by a factor of two.
void addNeuronCounter(NetworkLayout& layout, const std::vector<std::size_t>& hidden, std::size_t layer, QPointF centre,
                      double side) {
    const std::size_t width = hidden[layer];
    LayerButton fewer{{.tip = Text::tr("Fewer neurons")}, hidden};
    LayerButton more{{.tip = Text::tr("More neurons")}, hidden};
    fewer.widths[layer] = width > 16 ? std::max<std::size_t>(width / 2, 16) : std::max<std::size_t>(width - 1, 1);
    more.widths[layer] = width < 16 ? width + 1 : std::min<std::size_t>(2 * width, maxLayerWidth);
    addCounter(layout, centre, side, side * (width < 100 ? 1.2 : 2), QString::number(width), hidden, fewer, more);
}

void addLayerCounter(NetworkLayout& layout, const std::vector<std::size_t>& hidden, QPointF centre, double side) {
    LayerButton fewer{{.tip = Text::tr("Remove the last hidden layer")}, hidden};
    LayerButton more{{.tip = Text::tr("Add a hidden layer")}, hidden};
    if (!hidden.empty())
        fewer.widths.pop_back();
    if (hidden.size() < maxHiddenLayers)
        more.widths.push_back(hidden.empty() ? 4 : hidden.back());
    addCounter(layout, centre, side, 3.9 * side,
               (hidden.size() == 1 ? Text::tr("%1 layer") : Text::tr("%1 layers")).arg(hidden.size()), hidden, fewer,
               more);
}

} // namespace

NetworkLayout layOutNetwork(const Architecture& shape, const std::vector<std::vector<NeuronActivity>>& activities,
                            bool pixels, double termLabelWidth, double classLabelWidth) {
    constexpr double height = 10;
    constexpr double buttonSide = 0.95;
    constexpr double header = height + 0.75;
    const std::vector<std::size_t> hidden(shape.widths.begin() + 1, shape.widths.end() - 1);
    const bool outputIsViewer = shape.widths.back() == 1 && !pixels;
    const double viewerSide = outputIsViewer ? 6.2 : 5;
    // Room for the counters, and wider gaps where there are few layers.
    const double pitch = std::max(3.4, 9.0 / static_cast<double>(shape.layers()));

    NetworkLayout layout;
    double x = pixels ? 0.1 : termLabelWidth;
    for (std::size_t level = pixels ? 1 : 0; level <= shape.layers() - outputIsViewer; ++level) {
        const bool isOutput = level == shape.layers();
        const std::size_t across =
            pixels && level == 1 && !isOutput
                ? std::min<std::size_t>(roundedUp(shape.widths[1], blockSide) / blockSide, blockSide)
                : 1;
        std::vector<std::size_t> shown(shape.widths[level]);
        if (isOutput)
            std::iota(shown.begin(), shown.end(), 0);
        else
            shown = strongestNeurons(activities[level], pixels && level == 1 ? across * blockSide : maxInColumn);
        const std::size_t down = roundedUp(shown.size(), across) / across;
        const double step = std::min(height / static_cast<double>(down), 2.4);
        const double side = std::min(0.92 * step, 1.84);
        const double top = (height + step * static_cast<double>(down)) / 2;
        for (std::size_t i = 0; i < shown.size(); ++i) {
            const std::size_t column = i / down;
            const QPointF corner(x + step * static_cast<double>(column),
                                 top - step * (static_cast<double>(i % down) + 0.5) - side / 2);
            layout.neurons.push_back({{level, shown[i]}, {corner, QSizeF(side, side)}});
        }
        const double width = step * static_cast<double>(across - 1) + side;
        if (level > 0 && !isOutput)
            addNeuronCounter(layout, hidden, level - 1, {std::max(x + width / 2, 2.0), header}, buttonSide);
        x += width + (isOutput ? classLabelWidth : std::max(pitch - side, 2.3));
    }
    layout.viewer = {x, (height - viewerSide) / 2 + 0.6, viewerSide, viewerSide};
    if (outputIsViewer)
        layout.neurons.push_back({{shape.layers(), 0}, layout.viewer});
    addLayerCounter(layout, hidden, {layout.viewer.right() - 2.85, header}, buttonSide);
    layout.size = {layout.viewer.right() + 0.1, header + 0.6};
    return layout;
}

} // namespace cutpoint
