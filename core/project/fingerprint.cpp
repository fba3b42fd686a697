#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/numeric/parallel.h"
#include "core/project/project.h"

#include <bit>
#include <numeric>

namespace cutpoint {
namespace {

// Saved projects hold these hashes, so they must not depend on the platform or on how cells are stored.

std::uint64_t hashOf(std::uint64_t place, double value) {
    return value == 0 ? 0 : Random(place).stream(std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value)).next();
}

std::uint64_t hashOf(const QString& text) {
    std::uint64_t sum = 0;
    for (qsizetype place = 0; place < text.size(); ++place)
        sum += hashOf(place, text[place].unicode());
    return sum;
}

std::uint64_t hashOf(const Column& column, std::size_t rows) {
    std::uint64_t sum = hashOf(column.name);
    if (const auto* sparse = std::get_if<SparseCells>(column.cells.get())) {
        for (std::size_t entry = 0; entry < sparse->rows.size(); ++entry)
            sum += hashOf(sparse->rows[entry], sparse->values[entry]);
    } else if (const CodedCells* coded = column.coded()) {
        std::vector<std::uint64_t> levels(coded->levels.size());
        std::ranges::transform(coded->levels, levels.begin(), [](const QString& level) { return hashOf(level); });
        for (Row row = 0; row < rows; ++row)
            sum += Random(row).stream(coded->codes[row] < 0 ? 0 : levels[coded->codes[row]]).next();
    } else {
        for (Row row = 0; row < rows; ++row)
            sum += hashOf(row, column.value(row));
    }
    return sum;
}

QString hashOf(const Table& table) {
    std::vector<std::uint64_t> columns(table.columns().size());
    parallelFor(columns.size(), [&](std::size_t index) {
        columns[index] = Random(index).stream(hashOf(table.columns()[index], table.rowCount())).next();
    });
    return QString::number(std::accumulate(columns.begin(), columns.end(), std::uint64_t{table.rowCount()}), 16);
}

} // namespace

QString fingerprintOf(const Run& run) {
    const bool testFile = run.recipe.validation.kind == ValidationKind::TestFile;
    return hashOf(*run.data->train.table) + (testFile ? '-' + hashOf(*run.data->test->table) : QString());
}

bool isFingerprintOf(const QString& fingerprint, const Table& table) {
    return fingerprint.section('-', 0, 0) == hashOf(table);
}

std::optional<Warning> dataChange(const Run& run, const QString& fingerprint) {
    if (fingerprint.isEmpty() || fingerprint == fingerprintOf(run))
        return {};
    return Warning{warning_codes::dataChanged,
                   Text::tr("The data has changed since this project was saved. These results are of "
                            "the data as it is now.")};
}

} // namespace cutpoint
