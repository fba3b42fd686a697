#include "core/base/text.h"
#include "core/figures/diagram.h"
#include "core/figures/families/annotated_tree.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"

#include <algorithm>

// Each end of the diagram, a leaf or a folded branch, takes one unit of x. Each level lies one unit of y lower.

namespace cutpoint {
namespace {

constexpr double boxHeight = 0.76;
constexpr int minLevels = 3;

/// A node as it is drawn.
struct DrawnNode {
    std::uint32_t node = 0;
    QString path;    ///< the answers that lead to it from the top
    int parent = -1; ///< among the drawn nodes
    bool isEnd = false;
    double x = 0;
    Box box;

    int level() const { return static_cast<int>(path.size()); }
};

class TreeLayout {
public:
    TreeLayout(const AnnotatedTree& annotated, std::uint32_t top, int levels) : annotated_(annotated), levels_(levels) {
        place({top});
    }

    std::vector<DrawnNode> nodes; ///< each before its children
    int ends = 0;
    int depth = 0;

private:
    double place(DrawnNode drawn) {
        const auto index = static_cast<int>(nodes.size());
        drawn.isEnd = annotated_.tree().nodes[drawn.node].isLeaf() || drawn.level() == levels_;
        depth = std::max(depth, drawn.level());
        nodes.push_back(drawn);
        if (drawn.isEnd)
            return nodes[index].x = ends++;
        const auto [yes, no] = annotated_.rules().answers(drawn.node);
        const double first = place({yes, drawn.path + 'y', index});
        const double second = place({no, drawn.path + 'n', index});
        return nodes[index].x = (first + second) / 2;
    }

    const AnnotatedTree& annotated_;
    int levels_;
};

/// The room that a diagram needs, in heights of its text.
QSizeF roomFor(const TreeLayout& layout) {
    return {3.3 * layout.ends, 3.9 * (layout.depth + 1)};
}

/// As many as the room holds, and no fewer than the least.
int levelsThatFit(const AnnotatedTree& annotated, std::uint32_t top, QSizeF room) {
    int levels = minLevels;
    for (;; ++levels) {
        const TreeLayout deeper(annotated, top, levels + 1);
        if (deeper.depth <= levels || roomFor(deeper).expandedTo(room) != room)
            return levels;
    }
}

/// Painting or rewinding may have changed the tree, so this goes only as far as there are questions.
std::uint32_t nodeAt(const AnnotatedTree& annotated, const QString& path) {
    std::uint32_t node = 0;
    for (const QChar answer : path) {
        if (answer == '/' || annotated.tree().nodes[node].isLeaf())
            continue;
        const std::uint32_t child = annotated.rules().answers(node)[answer == 'n'];
        if (annotated.tree().nodes[child].isLeaf())
            break;
        node = child;
    }
    return node;
}

/// A question takes the room that its neighbours on the level leave, up to about a third of the diagram.
double widthOf(const DrawnNode& drawn, const TreeLayout& layout, const Range& across) {
    constexpr double gap = 0.08;
    if (drawn.isEnd)
        return 1 - gap;
    double half = std::min({std::max(1.0, across.length() / 5), drawn.x - across.min, across.max - drawn.x});
    for (const DrawnNode& other : layout.nodes)
        if (&other != &drawn && other.level() == drawn.level())
            half = std::min(half, other.isEnd ? std::abs(other.x - drawn.x) - 0.5 : std::abs(other.x - drawn.x) / 2);
    return 2 * half - gap;
}

/// All but what the threshold decides. `letters` is about how many fit across it.
Box stillBox(const AnnotatedTree& annotated, const DrawnNode& drawn, double width, double letters) {
    const QString rows = formatCount(annotated.rows(drawn.node));
    Box box{.rect = {drawn.x - width / 2, -drawn.level() - boxHeight / 2, width, boxHeight},
            .text = rows,
            .shares = annotated.classShares(drawn.node),
            .number = annotated.rows(drawn.node),
            .tip = annotated.rules().rule(drawn.node) + '\n' +
                   Text::tr("Training rows: %1").arg(annotated.classCounts(drawn.node))};
    if (!drawn.isEnd) {
        const QStringList question = annotated.rules().question(drawn.node);
        box.text = question.join(question.join(' ').size() > letters ? '\n' : ' ') + '\n' + rows;
    } else if (const std::size_t leaves = annotated.leavesUnder(drawn.node); leaves > 1) {
        box.text = "▾\n" + rows;
        box.strength = 0.25;
        box.button = true;
        box.tip += '\n' + Text::tr("Click to open its %1 leaves").arg(formatCount(leaves));
    }
    return box;
}

QLineF branchTo(const DrawnNode& child, const DrawnNode& parent) {
    const double lean = std::clamp(child.x - parent.x, -parent.box.rect.width() / 4, parent.box.rect.width() / 4);
    return {parent.x + lean, -parent.level() - boxHeight / 2, child.x, -child.level() + boxHeight / 2};
}

/// What stays the same while the threshold and the mouse move.
struct TreePicture {
    AnnotatedTreePtr annotated;
    std::vector<DrawnNode> nodes;
    std::optional<Box> back;

    /// An index among the drawn nodes, or -1.
    int indexAt(std::optional<QPointF> point) const {
        const auto found = std::ranges::find_if(
            nodes, [&](const DrawnNode& drawn) { return point && drawn.box.rect.contains(*point); });
        return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
    }

    Layers layers(const Cursor& cursor) const {
        const int pointed = indexAt(cursor.pointer);
        Links branches;
        Boxes boxes{Text::tr("Nodes")};
        for (const DrawnNode& drawn : nodes) {
            Box& box = boxes.boxes.emplace_back(drawn.box);
            box.lit = pointed >= 0 && drawn.node == nodes[pointed].node;
            if (annotated->tree().nodes[drawn.node].isLeaf()) {
                const AnnotatedTree::Prediction prediction = annotated->prediction(drawn.node, cursor);
                box.text.prepend((annotated->namesClasses() ? prediction.called.simplified() : prediction.text) + '\n');
                box.ink = prediction.ink;
                box.strength = prediction.strength;
                if (!prediction.called.isEmpty())
                    box.tip +=
                        '\n' + Text::tr("Called %1; %2: %3")
                                   .arg(quoted(prediction.called), annotated->predictionTitle(), prediction.text);
            }
            if (drawn.parent < 0)
                continue;
            const bool onPath = pointed >= 0 && nodes[pointed].path.startsWith(drawn.path);
            const double share = *drawn.box.number / std::max(1.0, *nodes.front().box.number);
            branches.links.push_back({branchTo(drawn, nodes[drawn.parent]), onPath ? Ink::Accent : Ink::Muted,
                                      1 + 4 * share, onPath ? 1 : 0.6});
        }
        if (back)
            boxes.boxes.push_back(*back);
        return {branches, boxes};
    }
};

/// On the top question only, since every other branches the same way.
Texts answerLabels(const std::vector<DrawnNode>& nodes) {
    Texts labels{Ink::Muted};
    if (nodes.size() > 1) {
        const QRectF top = nodes.front().box.rect;
        labels.items = {{{top.left(), top.top()}, Text::tr("yes") + "  ", Qt::AlignRight | Qt::AlignBottom},
                        {{top.right(), top.top()}, "  " + Text::tr("no"), Qt::AlignLeft | Qt::AlignBottom}};
    }
    return labels;
}

QString noteOf(const TreePicture& picture) {
    const AnnotatedTree& annotated = *picture.annotated;
    if (picture.back)
        return Text::tr("Where %1").arg(annotated.rules().rule(picture.nodes.front().node));
    const auto isLeaf = [&](const DrawnNode& drawn) { return annotated.tree().nodes[drawn.node].isLeaf(); };
    if (std::ranges::any_of(picture.nodes, isLeaf))
        return Text::tr("Leaves show %1, then rows")
            .arg(annotated.namesClasses() ? Text::tr("their class") : annotated.predictionTitle());
    return joined({Text::tr("%1 leaves in all").arg(formatCount(annotated.tree().leafCount())),
                   mouseHint(Text::tr("Click ▾ to open a branch"))});
}

Figure drawTreeIn(const AnnotatedTreePtr& annotated, int levels, const QString& from, QSizeF room) {
    const std::uint32_t top = nodeAt(*annotated, from);
    TreeLayout layout(*annotated, top, levels > 0 ? levels : levelsThatFit(*annotated, top, room));
    // A tree of a few nodes keeps boxes of a usual size.
    const double spare = std::max(0.0, std::max(4.0, room.width() / 9) - layout.ends) / 2;
    const double lines = std::max({layout.depth + 1.0, 3.0, room.height() / 6.5});
    const Range across{-0.5 - spare, layout.ends - 0.5 + spare};
    const double lettersAcross = 2.1 * room.width();
    for (DrawnNode& drawn : layout.nodes) {
        const double width = widthOf(drawn, layout, across);
        drawn.box = stillBox(*annotated, drawn, width, lettersAcross * width / across.length());
    }
    const auto picture = std::make_shared<TreePicture>(TreePicture{annotated, std::move(layout.nodes)});
    if (top != 0)
        picture->back = {.rect = {across.min, 0.6 * boxHeight, across.length() / 6, 0.4},
                         .text = Text::tr("▴ Back"),
                         .strength = 0.25,
                         .button = true};

    Figure figure{.note = noteOf(*picture),
                  .x = Axis::hidden(across.min - 0.02, across.max + 0.02),
                  .y = Axis::hidden(1 - lines - 0.55 * boxHeight, top != 0 ? 0.45 + 0.6 * boxHeight : 0.55 * boxHeight),
                  .layers = {answerLabels(picture->nodes)},
                  .overlay = [picture](const Cursor& cursor) { return Overlay{picture->layers(cursor)}; },
                  .pointer = Figure::Pointer::Click,
                  .followsPointer = true};
    figure.respond = [picture, from = top != 0 ? from : QString()](const Gesture& gesture,
                                                                   const Cursor& cursor) -> Action {
        if (const auto* hover = std::get_if<Hover>(&gesture)) {
            const int pointed = picture->indexAt(hover->at);
            return pointed < 0 ? Highlight() : picture->annotated->highlight(picture->nodes[pointed].node);
        }
        const auto* click = std::get_if<Drag>(&gesture);
        if (!click)
            return {};
        if (picture->back && picture->back->rect.contains(click->at))
            return SetOption{"from", from.section('/', 0, -2)};
        const int clicked = picture->indexAt(click->at);
        if (clicked < 0)
            return Selection();
        const DrawnNode& drawn = picture->nodes[clicked];
        if (drawn.box.button)
            return SetOption{"from", from + '/' + drawn.path};
        return picture->annotated->select(drawn.node, cursor);
    };
    return figure;
}

} // namespace

Figure treeDiagram(const AnnotatedTreePtr& annotated, int levels, const QString& from) {
    const TreeLayout least(*annotated, nodeAt(*annotated, from), levels > 0 ? levels : minLevels);
    return fittingDiagram(roomFor(least), [=](QSizeF room) { return drawTreeIn(annotated, levels, from, room); });
}

} // namespace cutpoint
