#pragma once

#include "core/trees/tree.h"

#include <QJsonValue>

namespace cutpoint {

QJsonValue treeToJson(const Tree& tree);

enum class LeafKind { Shares, Margin };

/// Throws a Damage unless the tree can be walked on a matrix of so many columns, to leaves of this kind and size.
Tree treeFromJson(const QJsonValue& json, std::size_t columns, LeafKind kind, std::size_t outputs = 1);

/// Throws a Damage that names `part` unless this is the number of outputs for some number of classes.
void requireOutputs(std::size_t outputs, const char* part);

} // namespace cutpoint
