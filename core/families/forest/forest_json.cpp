#include "core/families/forest/forest_json.h"

#include "core/families/forest/forest_tree.h"
#include "core/model/json.h"

#include <QtEndian>

namespace cutpoint {
namespace {

// A forest has millions of nodes, so each tree is Base64 of three little-endian 32-bit words a node.
constexpr std::size_t wordsPerNode = 3;
static_assert(sizeof(Tree::Node) == wordsPerNode * sizeof(quint32));

QString packed(const Tree& tree) {
    QByteArray bytes(tree.nodes.size() * sizeof(Tree::Node), Qt::Uninitialized);
    qToLittleEndian<quint32>(tree.nodes.data(), tree.nodes.size() * wordsPerNode, bytes.data());
    return QString::fromLatin1(bytes.toBase64());
}

std::shared_ptr<const Tree> unpacked(const QString& text) {
    const QByteArray bytes = QByteArray::fromBase64(text.toLatin1());
    if (bytes.isEmpty() || bytes.size() % sizeof(Tree::Node) != 0)
        throw Damage("trees");
    Tree tree{std::vector<Tree::Node>(bytes.size() / sizeof(Tree::Node))};
    qFromLittleEndian<quint32>(bytes.constData(), tree.nodes.size() * wordsPerNode, tree.nodes.data());
    return std::make_shared<const Tree>(std::move(tree));
}

/// Children come after their parent, so every walk ends.
void checkTree(const Tree& tree, std::size_t columns) {
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        const Tree::Node& node = tree.nodes[index];
        requireIntact(node.left == 0 ? node.column == 0 && node.value >= 0 && node.value <= 1
                                     : node.column < columns && node.left > index && node.left < tree.nodes.size() - 1,
                      "trees");
    }
}

} // namespace

QJsonObject forestToJson(const Forest& forest) {
    QJsonArray trees;
    for (const auto& tree : forest.trees)
        trees << packed(*tree);
    return {{"trees", trees}, {"prior", forest.prior}};
}

Forest forestFromJson(const QJsonValue& json, std::size_t columns) {
    Forest forest{.prior = restored<double>(json["prior"], "prior")};
    for (const QString& text : restored<QStringList>(json["trees"], "trees"))
        checkTree(*forest.trees.emplace_back(unpacked(text)), columns);
    return forest;
}

} // namespace cutpoint
