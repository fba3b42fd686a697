#pragma once

#include "core/base/classes.h"
#include "core/trees/bins.h"

#include <algorithm>

namespace cutpoint {

struct DrawnRow {
    Row row;
    std::uint16_t draws;
    std::uint16_t classId;
};

/// The part of a sample that has reached one node, by rising row.
using NodeRows = std::span<DrawnRow>;

/// The rows that one tree learns from. Each node owns a run of them, which its split divides in two.
class Sample {
public:
    /// `draws` says how often each row counts.
    Sample(const ClassIds& classes, std::span<const std::uint16_t> draws, bool sparseColumns);

    NodeRows drawn() { return std::span(rows_).first(drawnCount_); }
    /// The rows with no draws. They have no say in a split, but can be divided by it in the same way.
    NodeRows undrawn() { return std::span(rows_).subspan(drawnCount_); }

    /// Moves the rows whose bin is at most `lastBin` to the front, and returns how many they are.
    std::size_t divide(NodeRows node, const BinnedColumn& column, std::uint8_t lastBin);

    /// Calls `visit(index in node, bin)` for each of the node's rows that a sparse column holds.
    template <class Visit>
    void forEachStored(NodeRows node, const BinnedColumn& column, const Visit& visit) const {
        if (column.rows.size() < 16 * node.size()) {
            const auto first = static_cast<Row>(node.data() - rows_.data());
            for (std::size_t entry = 0; entry < column.rows.size(); ++entry)
                if (const Row index = places_[column.rows[entry]] - first; index < node.size())
                    visit(index, column.bins[entry]);
            return;
        }
        auto found = column.rows.begin();
        for (std::size_t index = 0; index < node.size(); ++index) {
            found = std::lower_bound(found, column.rows.end(), node[index].row);
            if (found != column.rows.end() && *found == node[index].row)
                visit(index, column.bins[found - column.rows.begin()]);
        }
    }

private:
    void notePlaces(NodeRows node);

    Buffer<DrawnRow> rows_;
    Buffer<DrawnRow> spare_;
    std::size_t drawnCount_ = 0;
    Rows places_; ///< where each row of the matrix is in `rows_`; kept only while sparse columns need it
    Buffer<std::uint8_t> nodeBins_;
};

} // namespace cutpoint
