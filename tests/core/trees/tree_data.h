#pragma once

#include "core/base/classes.h"
#include "core/base/random.h"
#include "core/trees/tree.h"
#include "tests/core/numeric/matrices.h"

#include <functional>

namespace cutpoint::test {

inline float uniformCell(std::size_t row, std::size_t column) {
    return static_cast<float>(Random(row).stream(column).uniform());
}

/// Whole numbers; all but the first two columns are mostly zero.
inline float mostlyZeroCell(std::size_t row, std::size_t column) {
    Random random = Random(row).stream(column);
    return column < 2 || random.uniform() < 0.04 ? static_cast<float>(random.below(4)) : 0;
}

inline ClassIds classesWhere(std::size_t rows, int classCount, const std::function<int(std::size_t)>& classOf) {
    std::vector<std::uint8_t> ids(rows);
    for (std::size_t row = 0; row < rows; ++row)
        ids[row] = static_cast<std::uint8_t>(classOf(row));
    return {std::move(ids), classCount};
}

/// Four columns of whole numbers and their ordered classes, by formulas that scikit-learn was given too.
struct FormulaData {
    static constexpr std::size_t rows = 900;

    static float cell(std::size_t row, std::size_t column) {
        return static_cast<float>((row * row * (2 * column + 3) + row * (31 + 17 * column) + column) %
                                  (101 + 34 * column) % (97 + column));
    }
    static ClassIds classes(int count) {
        return classesWhere(rows, count, [=](std::size_t row) {
            const int sum = int(cell(row, 0) + 2 * cell(row, 1)) + int(cell(row, 2) * cell(row, 3)) / 60 +
                            int(row * 7919 % 1009 % 90);
            return std::min(sum * count / 480, count - 1);
        });
    }
};

/// The rows that pass through each node, found one at a time.
inline std::vector<Rows> rowsByNode(const Tree& tree, std::size_t rows, const CellRule& cell) {
    std::vector<Rows> byNode(tree.nodes.size());
    for (Row row = 0; row < rows; ++row) {
        std::size_t at = 0;
        for (; !tree.nodes[at].isLeaf();
             at = tree.nodes[at].left + (cell(row, tree.nodes[at].column) > tree.nodes[at].value))
            byNode[at].push_back(row);
        byNode[at].push_back(row);
    }
    return byNode;
}

} // namespace cutpoint::test
