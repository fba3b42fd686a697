#include "core/data/gathered.h"

#include <algorithm>

namespace cutpoint {

Column gathered(const Column& column, RowSpan rows) {
    const CodedCells* coded = column.coded();
    if (!coded)
        return Column::ofNumbers(column.name, column.values(rows));
    Buffer<std::int32_t> codes(rows.size());
    std::ranges::transform(rows, codes.begin(), [&](Row row) { return coded->codes[row]; });
    return Column::ofCategories(column.name, std::move(codes), coded->levels);
}

} // namespace cutpoint
