#include "core/data/clusters.h"

#include "core/data/groups.h"

#include <algorithm>

namespace cutpoint {

std::shared_ptr<const Groups> columnGroups(const Table& table, const QString& label, const QString& group) {
    ValidationSettings settings;
    settings.shuffle = false; // copies are sought only for shuffled splits
    if (const Column* column = table.find(group); group == noGroup || (column && column->name != label))
        settings.group = group;
    return findGroups(table, label, settings);
}

Clusters positionsByGroup(const LabelledRows& rows) {
    if (!rows.groups || rows.groups->column.isEmpty())
        return {};
    std::vector<std::pair<Row, Row>> sorted(rows.rows.size());
    for (Row position = 0; position < sorted.size(); ++position)
        sorted[position] = {rows.groups->of[rows.rows[position]], position};
    std::ranges::sort(sorted);
    Clusters clusters;
    for (std::size_t index = 0; index < sorted.size(); ++index) {
        if (index == 0 || sorted[index].first != sorted[index - 1].first)
            clusters.emplace_back();
        clusters.back().push_back(sorted[index].second);
    }
    return clusters;
}

Clusters clustersOf(const LabelledRows& rows) {
    Clusters clusters = positionsByGroup(rows);
    if (clusters.size() == rows.rows.size())
        clusters.clear();
    return clusters;
}

} // namespace cutpoint
