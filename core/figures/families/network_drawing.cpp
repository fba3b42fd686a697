#include "core/figures/families/network_drawing.h"

#include "core/base/text.h"
#include "core/families/network/network_options.h"
#include "core/figures/diagram.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "core/figures/pixel_map.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// A portrait in one room.
class PlacedNetwork {
public:
    PlacedNetwork(std::shared_ptr<const NetworkPortrait> portrait, QSizeF room)
        : portrait_(std::move(portrait)), layout_(layOutNetwork(portrait_->outline, room)), scores_(portrait_->scores) {
        const QRectF& viewer = layout_.viewer;
        if (scores_) {
            scores_->x = {viewer.left(), viewer.right()};
            scores_->y = {viewer.top(), viewer.bottom()};
        }
        const double side = viewer.width() / 60;
        for (const Dots& ofClass : portrait_->rows) {
            // Bars, unlike dots, shrink with the viewer.
            Bars specks{.ink = ofClass.ink};
            for (const QPointF share : ofClass.points)
                specks.bars.append(
                    {viewer.topLeft() + share * viewer.width() - QPointF(side, side) / 2, QSizeF(side, side)});
            rows_.emplace_back(std::move(specks));
        }
    }

    Layers still() const {
        Links links{Text::tr("Weight"), {}, true};
        for (const ShownWeight& weight : portrait_->weights) {
            // From a block of pictures they would hide the pictures.
            if (portrait_->outline.pixels && portrait_->outline.neurons[weight.from].level == 1)
                continue;
            const bool dead = portrait_->neurons[weight.from].dead || portrait_->neurons[weight.to].dead;
            links.links.push_back(linkOf(weight, dead ? 0.08 : 0.12 + 0.65 * weight.size));
        }
        Layers layers{links};
        addNeurons(layers);
        Boxes buttons;
        for (const LayerButton& button : layout_.buttons)
            buttons.boxes.push_back(button.box);
        layers.insert(layers.end(), {buttons, layout_.counts});
        addKey(layers);
        return layers;
    }

    Overlay at(const Cursor& cursor) const {
        const QRectF& viewer = layout_.viewer;
        const std::size_t index =
            std::ranges::find_if(layout_.neurons,
                                 [&](const QRectF& rect) { return cursor.pointer && rect.contains(*cursor.pointer); }) -
            layout_.neurons.begin();
        const NeuronLook* pointed = index < layout_.neurons.size() ? &portrait_->neurons[index] : nullptr;
        const bool enlarged = pointed && pointed->picture && layout_.neurons[index] != viewer;
        Layers layers = pointed ? standingOut(index) : Layers();
        layers.emplace_back(framedIn(enlarged ? *pointed->picture : portrait_->overview, viewer));
        layers.insert(layers.end(), rows_.begin(), rows_.end());
        if (scores_ && !enlarged)
            layers.emplace_back(Segments{.segments = scores_->contour(rawCut(portrait_->scale, cursor.threshold))});
        layers.emplace_back(Texts{.items = {{{viewer.center().x(), viewer.bottom() + 0.75},
                                             enlarged ? pointed->name : portrait_->overviewName,
                                             Qt::AlignCenter,
                                             wordsWidth()}}});
        return {layers, pointed ? pointed->caption : mouseHint(Text::tr("Point at a neuron to enlarge it"))};
    }

    Action click(QPointF point) const {
        for (const LayerButton& button : layout_.buttons)
            if (button.box.rect.contains(point))
                return SetField{layersOption().key, layersJson(button.widths)};
        return {};
    }

private:
    double wordsWidth() const { return layout_.viewer.width() + 2; }

    Link linkOf(const ShownWeight& weight, double opacity) const {
        const QRectF& from = layout_.neurons[weight.from];
        const QRectF& to = layout_.neurons[weight.to];
        const double thickest = std::clamp(1.5 * std::min(from.height(), to.height()), 2.5, 6.0);
        return {{from.right(), from.center().y(), to.left(), to.center().y()},
                weight.value > 0 ? Ink::Positive : Ink::Negative,
                0.3 + thickest * weight.size,
                opacity,
                weight.value};
    }

    Box boxOf(std::size_t index) const {
        Box box = portrait_->neurons[index].box;
        box.rect = layout_.neurons[index];
        return box;
    }

    /// A neuron in a heavy outline, with its links in and out.
    Layers standingOut(std::size_t index) const {
        Links links{.curved = true};
        for (const ShownWeight& weight : portrait_->weights)
            if (weight.from == index || weight.to == index)
                links.links.push_back(linkOf(weight, 1));
        Box outline = boxOf(index);
        outline.lit = true;
        Layers layers{links, Boxes{.boxes = {outline}}};
        if (const NeuronLook& look = portrait_->neurons[index]; look.picture && !look.dead)
            layers.emplace_back(framedIn(*look.picture, outline.rect.adjusted(0.12, 0.12, -0.12, -0.12)));
        return layers;
    }

    void addNeurons(Layers& layers) const {
        Boxes plain;
        Texts labels;
        for (std::size_t index = 0; index < layout_.neurons.size(); ++index) {
            const NeuronLook& look = portrait_->neurons[index];
            const std::size_t level = portrait_->outline.neurons[index].level;
            const QRectF& rect = layout_.neurons[index];
            if (rect == layout_.viewer)
                continue;
            if (look.picture && !look.dead)
                layers.emplace_back(framedIn(*look.picture, rect));
            else
                plain.boxes.push_back(boxOf(index));
            if (level == 0)
                labels.items.push_back({{rect.left() - 0.3, rect.center().y()},
                                        look.name,
                                        Qt::AlignRight | Qt::AlignVCenter,
                                        rect.left() - 0.3});
            else if (level == portrait_->outline.shape.layers() && rect.height() > 0.9 && !isInBlock(level))
                labels.items.push_back({{rect.right() + 0.3, rect.center().y()},
                                        look.name,
                                        Qt::AlignLeft | Qt::AlignVCenter,
                                        layout_.viewer.left() - rect.right() - 0.4});
        }
        layers.insert(layers.end(), {plain, labels});
    }

    bool isInBlock(std::size_t level) const { return portrait_->outline.pixels && level == 1; }

    /// Under the viewer, since a legend would take a quarter of a small panel.
    void addKey(Layers& layers) const {
        const double x = layout_.viewer.center().x();
        const double y = layout_.viewer.top() - (portrait_->axes.isEmpty() ? 1 : 2);
        layers.emplace_back(Shading{
            .extent = {x - 2, y - 0.3, 4, 0.6}, .size = {5, 1}, .values = {-1, -0.5, 0, 0.5, 1}, .framed = true});
        layers.emplace_back(Texts{Ink::Muted,
                                  {{{x - 2.8, y}, "−"},
                                   {{x + 2.8, y}, "+"},
                                   {{x, y + 1.25}, portrait_->axes, Qt::AlignCenter, wordsWidth()}}});
    }

    std::shared_ptr<const NetworkPortrait> portrait_;
    NetworkLayout layout_;
    std::optional<Surface> scores_; ///< in the viewer's place
    Layers rows_;
};

Figure drawNetworkIn(const std::shared_ptr<const NetworkPortrait>& portrait, QSizeF room) {
    const auto placed = std::make_shared<const PlacedNetwork>(portrait, room);
    Figure figure = diagramIn(room);
    figure.layers = placed->still();
    figure.overlay = [placed](const Cursor& cursor) { return placed->at(cursor); };
    figure.pointer = Figure::Pointer::Click;
    figure.respond = [placed](const Gesture& gesture, const Cursor&) {
        const auto* click = std::get_if<Drag>(&gesture);
        return click ? placed->click(click->at) : Action();
    };
    figure.followsPointer = true;
    return figure;
}

} // namespace

Figure networkDrawing(NetworkPortrait portrait) {
    const auto shared = std::make_shared<const NetworkPortrait>(std::move(portrait));
    return fittingDiagram(shared->outline.leastRoom(), [shared](QSizeF room) { return drawNetworkIn(shared, room); });
}

} // namespace cutpoint
