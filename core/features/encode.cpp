#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/features/bound_input.h"
#include "core/features/matrix_limits.h"
#include "core/features/products.h"
#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

namespace cutpoint {
namespace {

/// Works out what a matrix stores for a block of rows, a column at a time.
class CellSource {
public:
    CellSource(const Encoder& encoder, const Table& table) : encoder_(encoder), bound_(bindInputs(encoder, table)) {
        for (const Input& input : encoder.inputs)
            termsOf_.emplace_back(std::max<qsizetype>(input.levels.size(), 2), noTerm);
        for (const Term& term : encoder.terms)
            if (!term.isProduct())
                termsOf_[term.inputs.front()][term.level] = static_cast<std::int32_t>(firstProduct_++);
    }

    const std::vector<BoundInput>& bound() const { return bound_; }

    /// Calls `put(position, term, value)`, by rising term for each position. What it leaves out is 0.
    template <class Put>
    void forEachCell(RowSpan rows, Put put) const {
        std::optional<Positions> positions;
        Stretch stretch(rows);
        for (std::size_t index = 0; index < bound_.size(); ++index) {
            const auto& [input, column, levels, standIn] = bound_[index];
            const auto* sparse = std::get_if<SparseCells>(column->cells.get());
            const std::int32_t term = termsOf_[index].front();
            if (input->isCategory()) {
                putLevels(index, rows, put);
            } else if (term != noTerm && sparse && storedValue(*input, 0) == 0) {
                if (!positions)
                    positions.emplace(rows);
                positions->forEach(*sparse, [&](Row at, double cell) { put(at, term, storedValue(*input, cell)); });
            } else if (stretch.isDense() && arePlainNumbers(index, Stretch::together)) {
                stretch.putNumbers(&bound_[index], term, put, std::make_index_sequence<Stretch::together>());
                index += Stretch::together - 1;
            } else if (stretch.isDense() && arePlainNumbers(index, 1)) {
                stretch.putNumbers(&bound_[index], term, put, std::make_index_sequence<1>());
            } else if (term != noTerm) {
                const Buffer<double> cells = column->values(rows);
                for (Row position = 0; position < rows.size(); ++position)
                    put(position, term, storedValue(*input, cells[position]));
            }
            if (!input->isCategory())
                putMissingMarks(index, rows, put);
        }
        putProducts(rows, put);
    }

private:
    static constexpr std::int32_t noTerm = -1;

    /// Finds the rows of a block among the cells of sparse columns.
    class Positions {
    public:
        explicit Positions(RowSpan rows)
            : first_(std::ranges::min(rows)), positions_(std::ranges::max(rows) - first_ + 1, absent) {
            for (Row position = 0; position < rows.size(); ++position)
                positions_[rows[position] - first_] = position;
        }

        template <class Visit>
        void forEach(const SparseCells& cells, Visit visit) const {
            std::size_t entry = std::ranges::lower_bound(cells.rows, first_) - cells.rows.begin();
            for (; entry < cells.rows.size() && cells.rows[entry] - first_ < positions_.size(); ++entry)
                if (const Row position = positions_[cells.rows[entry] - first_]; position != absent)
                    visit(position, cells.values[entry]);
        }

    private:
        static constexpr Row absent = ~Row{0};
        Row first_;
        Rows positions_;
    };

    static double storedValue(const Input& input, double cell) {
        return clampStored(input.stored(input.prepared(cell)));
    }

    /// Whether so many inputs from `first` on are dense columns with no logarithm, whose terms lie side by side.
    bool arePlainNumbers(std::size_t first, std::size_t count) const {
        const auto isPlain = [&](std::size_t index) {
            return std::holds_alternative<DenseCells>(*bound_[index].column->cells) && !bound_[index].input->logShift &&
                   termsOf_[index].front() != noTerm && (index + 1 == first + count || termsOf_[index][1] == noTerm);
        };
        return !encoder_.doubles && first + count <= bound_.size() &&
               std::ranges::all_of(std::views::iota(first, first + count), isPlain);
    }

    /// The table's rows from the lowest of a block to its highest. Where the block has a good part of them, it is
    /// quicker to work out all with vector instructions than to pick its own.
    class Stretch {
    public:
        /// Neighbouring cells of a row are written faster than as many that lie apart.
        static constexpr std::size_t together = 4;

        explicit Stretch(RowSpan rows) : rows_(rows) {
            constexpr std::size_t maxSpacing = 12;
            const Row lowest = rows.empty() ? 0 : std::ranges::min(rows);
            const Row highest = rows.empty() ? 0 : std::ranges::max(rows);
            first_ = lowest;
            length_ = highest - lowest < maxSpacing * rows.size() ? highest - lowest + 1 : 0;
            values_.resize(together * length_);
        }

        bool isDense() const { return length_ > 0; }

        /// As `storedValue` does, to a float's precision, for as many plain numbers as there are `Each`.
        template <class Put, std::size_t... Each>
        void putNumbers(const BoundInput* first, std::size_t term, Put put, std::index_sequence<Each...>) {
            const std::array columns = {standardised(first[Each], &values_[Each * length_])...};
            for (std::size_t position = 0; position < rows_.size(); ++position) {
                const std::array ofRow = {columns[Each][rows_[position] - first_]...};
                (put(position, term + Each, ofRow[Each]), ...);
            }
        }

    private:
        const float* standardised(const BoundInput& bound, float* values) const {
            const Input& input = *bound.input;
            const std::span cells(std::get<DenseCells>(*bound.column->cells).values);
            standardise({input.median, input.stored.centre, input.stored.spread, maxStoredValue},
                        cells.subspan(first_, length_), values);
            return values;
        }

        RowSpan rows_;
        std::size_t first_ = 0;
        std::size_t length_ = 0;
        Buffer<float> values_; ///< column after column
    };

    template <class Put>
    void putLevels(std::size_t index, RowSpan rows, Put& put) const {
        for (Row position = 0; position < rows.size(); ++position)
            if (const int level = bound_[index].scoredLevelAt(rows[position]);
                level >= 0 && termsOf_[index][level] != noTerm)
                put(position, termsOf_[index][level], 1.0F);
    }

    template <class Put>
    void putMissingMarks(std::size_t index, RowSpan rows, Put& put) const {
        if (const std::int32_t term = termsOf_[index][1]; term != noTerm)
            for (Row position = 0; position < rows.size(); ++position)
                if (std::isnan(bound_[index].column->value(rows[position])))
                    put(position, term, 1.0F);
    }

    template <class Put>
    void putProducts(RowSpan rows, Put& put) const {
        if (firstProduct_ == encoder_.terms.size())
            return;
        const ProductValues values(bound_, std::span(encoder_.terms).subspan(firstProduct_), rows);
        for (std::size_t index = firstProduct_; index < encoder_.terms.size(); ++index) {
            const Term& term = encoder_.terms[index];
            const Buffer<double> product = values.of(term);
            for (Row position = 0; position < rows.size(); ++position)
                put(position, index, static_cast<float>(clampStored(term.scale(product[position]))));
        }
    }

    const Encoder& encoder_;
    std::vector<BoundInput> bound_;
    std::vector<std::vector<std::int32_t>> termsOf_; ///< by input and level
    std::size_t firstProduct_ = 0;
};

DenseRows<float> denseRows(const CellSource& source, RowSpan rows, std::size_t width, const Job& job) {
    refuseLargeMatrix(rows.size(), width, {Text::tr("Choose the features"), keys::featuresColumns});
    DenseRows<float> matrix(rows.size(), width);
    // A block stays in the cache while its columns are filled one after another.
    const std::size_t blockRows = std::clamp<std::size_t>((1 << 17) / (width + 1), 32, 256);
    parallelBlocks(rows.size(), blockRows, [&](std::size_t begin, std::size_t end) {
        job.checkpoint();
        float* block = matrix.row(begin);
        std::fill(block, matrix.row(end), 0.0F);
        source.forEachCell(rows.subspan(begin, end - begin), [=](std::size_t position, std::size_t term, auto value) {
            block[position * width + term] = static_cast<float>(value);
        });
    });
    return matrix;
}

SparseRows sparseRows(const CellSource& source, RowSpan rows, const Job& job) {
    constexpr std::size_t blockRows = 8192;
    SparseRows matrix{std::vector<std::size_t>(rows.size() + 1)};
    const auto forEachEntry = [&](auto visit) {
        parallelBlocks(rows.size(), blockRows, [&](std::size_t begin, std::size_t end) {
            job.checkpoint();
            source.forEachCell(rows.subspan(begin, end - begin), [&](Row position, std::size_t term, double cell) {
                if (const auto value = static_cast<float>(cell); value != 0)
                    visit(begin + position, static_cast<std::uint32_t>(term), value);
            });
        });
    };
    forEachEntry([&](std::size_t row, std::uint32_t, float) { ++matrix.starts[row + 1]; });
    std::partial_sum(matrix.starts.begin(), matrix.starts.end(), matrix.starts.begin());
    matrix.columns.resize(matrix.starts.back());
    matrix.values.resize(matrix.starts.back());
    std::vector<std::size_t> next = matrix.starts;
    forEachEntry([&](std::size_t row, std::uint32_t term, float value) {
        matrix.columns[next[row]] = term;
        matrix.values[next[row]++] = value;
    });
    return matrix;
}

/// Neighbouring bytes of a row of pixels.
struct PixelRun {
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// The bytes that make a row of the matrix, if each term is a pixel of one block just as it is stored.
std::vector<PixelRun> pixelRuns(const Encoder& encoder, const std::vector<BoundInput>& bound) {
    std::vector<PixelRun> runs;
    for (const Term& term : encoder.terms) {
        const auto& [input, column, levels, standIn] = bound[term.inputs.front()];
        const auto* pixels = std::get_if<PixelCells>(column->cells.get());
        const auto* first = std::get_if<PixelCells>(bound.front().column->cells.get());
        if (term.isProduct() || term.level > 0 || input->logShift || input->stored != Scale() || !pixels || !first ||
            pixels->block != first->block)
            return {};
        if (runs.empty() || runs.back().offset + runs.back().length != pixels->offset)
            runs.push_back({pixels->offset});
        ++runs.back().length;
    }
    return runs;
}

DenseRows<std::uint8_t> byteRows(const PixelCells& pixels, std::span<const PixelRun> runs, RowSpan rows,
                                 std::size_t width, const Job& job) {
    DenseRows<std::uint8_t> matrix(rows.size(), width);
    parallelBlocks(rows.size(), 1024, [&](std::size_t begin, std::size_t end) {
        job.checkpoint();
        std::uint8_t* next = matrix.row(begin);
        for (const Row row : rows.subspan(begin, end - begin))
            for (const PixelRun& run : runs)
                next = std::copy_n(pixels.block->data() + row * pixels.stride + run.offset, run.length, next);
    });
    return matrix;
}

} // namespace

DesignMatrix Encoder::encode(const Table& table, RowSpan rows, const Job& job) const {
    DesignMatrix x{.rows = rows.size(), .columns = terms.size()};
    for (const Term& term : terms) {
        const Input& input = inputs[term.inputs.front()];
        const bool storedWhole = term.isProduct() || isIndicator(term);
        x.offsets.push_back(storedWhole ? 0 : input.stored(input.scale.centre));
        x.scales.push_back(storedWhole ? 1 : input.stored.spread / input.scale.spread);
    }
    const CellSource source(*this, table);
    if (const std::vector<PixelRun> runs = pixelRuns(*this, source.bound()); !runs.empty())
        x.storage = byteRows(std::get<PixelCells>(*source.bound().front().column->cells), runs, rows, x.columns, job);
    else if (sparse)
        x.storage = sparseRows(source, rows, job);
    else
        x.storage = denseRows(source, rows, x.columns, job);
    if (doubles && !rows.empty()) {
        x.exact.assign(x.rows * x.columns, 0.0);
        source.forEachCell(
            rows, [&](Row position, std::size_t term, double value) { x.exact[position * x.columns + term] = value; });
    }
    return x;
}

} // namespace cutpoint
