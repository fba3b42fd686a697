#include "core/figures/figure.h"

#include <algorithm>

namespace cutpoint {

std::vector<std::vector<int>> Sheet::dispensableColumns() const {
    std::vector<std::vector<int>> groups;
    for (const QStringList& headings : dispensable) {
        std::vector<int>& group = groups.emplace_back();
        for (int column = 1; column < headers.size(); ++column)
            if (headings.contains(headers[column]))
                group.push_back(column);
    }
    return groups;
}

void Paint::applyTo(DataSource& source) const {
    for (const auto& [row, edit] : edits) {
        const Row firstFree = source.edits.empty() ? 0 : source.edits.lastKey() + 1;
        RowEdit& merged = source.edits[adds ? std::max(row, firstFree) : row];
        merged.erased = merged.erased || edit.erased;
        merged.cells.insert(edit.cells);
    }
}

} // namespace cutpoint
