#include "core/trees/tree_json.h"

#include "core/base/classes.h"
#include "core/model/json.h"

#include <QtEndian>

#include <algorithm>
#include <cmath>

// A forest has millions of nodes, so a tree is Base64 of three little-endian 32-bit words a node. With more than two
// classes it is a list of that and, in the same form, its mixtures.

namespace cutpoint {
namespace {

static_assert(sizeof(Tree::Node) == 3 * sizeof(quint32));

template <class T>
QString packed(const std::vector<T>& items) {
    QByteArray bytes(items.size() * sizeof(T), Qt::Uninitialized);
    if (!items.empty())
        qToLittleEndian<quint32>(items.data(), bytes.size() / sizeof(quint32), bytes.data());
    return QString::fromLatin1(bytes.toBase64());
}

template <class T>
std::vector<T> unpacked(const QJsonValue& json) {
    const QByteArray bytes = QByteArray::fromBase64(json.toString().toLatin1());
    requireIntact(json.isString() && bytes.size() % sizeof(T) == 0, "trees");
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty())
        qFromLittleEndian<quint32>(bytes.constData(), bytes.size() / sizeof(quint32), items.data());
    return items;
}

bool isShare(float value) {
    return value >= 0 && value <= 1;
}

bool isSoundLeaf(const Tree& tree, const Tree::Node& leaf, LeafKind kind) {
    if (tree.outputs > 1)
        return leaf.column < tree.outputs + tree.mixtures.size() / tree.outputs;
    return leaf.column == 0 && (kind == LeafKind::Shares ? isShare(leaf.value) : std::isfinite(leaf.value));
}

} // namespace

QJsonValue treeToJson(const Tree& tree) {
    if (tree.outputs == 1)
        return packed(tree.nodes);
    return QJsonArray{packed(tree.nodes), packed(tree.mixtures)};
}

Tree treeFromJson(const QJsonValue& json, std::size_t columns, LeafKind kind, std::size_t outputs) {
    Tree tree{unpacked<Tree::Node>(outputs == 1 ? json : json[0]), static_cast<std::uint32_t>(outputs)};
    if (outputs > 1)
        tree.mixtures = unpacked<float>(json[1]);
    requireIntact(!tree.nodes.empty() && tree.mixtures.size() % outputs == 0 &&
                      std::ranges::all_of(tree.mixtures, isShare),
                  "trees");
    // Children come after their parent, so every walk ends.
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const Tree::Node& node = tree.nodes[index];
        requireIntact(node.isLeaf() ? isSoundLeaf(tree, node, kind)
                                    : node.column < columns && node.left > index && node.left < tree.nodes.size() - 1,
                      "trees");
    }
    return tree;
}

void requireOutputs(std::size_t outputs, const char* part) {
    requireIntact(outputs == 1 || (outputs > 2 && outputs <= ClassIds::maxClasses), part);
}

} // namespace cutpoint
