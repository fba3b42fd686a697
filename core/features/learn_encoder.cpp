#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/column_summary.h"
#include "core/experiment/keys.h"
#include "core/features/bound_input.h"
#include "core/features/products.h"
#include "core/features/scaling.h"
#include "core/features/spline.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <set>
#include <utility>

namespace cutpoint {
namespace {

/// A feature column on its way to becoming an input.
struct Candidate {
    const Column* column = nullptr;
    Input input;
    NumberSummary prepared; ///< of a number's training values, imputed and with any logarithm taken
    QStringList merged;     ///< spellings of a category that count as another
    bool marksMissing = false;

    bool varies() const { return input.levels.size() > 1 || prepared.low < prepared.high; }
};

/// Gives the rows of a level to its commonest spelling, so that a slip of the pen changes neither its name nor its
/// place in the order. Returns the other spellings.
QStringList mergeSpellings(std::vector<ValueCount>& levels) {
    QHash<QString, ValueCount*> commonest;
    for (ValueCount& level : levels)
        if (ValueCount*& best = commonest[levelKey(level.text)]; !best || level.count > best->count)
            best = &level;
    QStringList merged;
    for (ValueCount& level : levels)
        if (ValueCount* best = commonest[levelKey(level.text)]; best != &level && level.count > 0) {
            best->count += std::exchange(level.count, 0);
            merged << level.text;
        }
    return merged;
}

void learnLevels(Candidate& candidate, RowSpan rows, const QString& reference) {
    const CodedCells& cells = *candidate.column->coded();
    if (!reference.isEmpty() && !cells.levels.contains(reference))
        throw InputError(Text::tr("The column %1 has no level %2 to be its reference (features.reference).")
                                 .arg(quoted(candidate.column->name), quoted(reference)) +
                             suggestion(reference, cells.levels),
                         Remedy{Text::tr("Choose the reference level"), keys::featuresReference});
    std::vector<ValueCount> levels;
    for (const QString& level : cells.levels)
        levels.push_back({level});
    levels.emplace_back(); // missing, sorted last
    for (const Row row : rows)
        ++(cells.codes[row] < 0 ? levels.back() : levels[cells.codes[row]]).count;
    candidate.merged = mergeSpellings(levels);
    std::erase_if(levels, [](const ValueCount& level) { return level.count == 0; });
    const auto chosen =
        std::ranges::find(levels, levelKey(reference), [](const ValueCount& level) { return levelKey(level.text); });
    if (chosen != levels.end() && !reference.isEmpty())
        std::rotate(levels.begin(), chosen, chosen + 1);

    for (const ValueCount& level : levels)
        candidate.input.levels << level.text;
    candidate.input.commonest = std::ranges::max_element(levels, {}, &ValueCount::count) - levels.begin();
}

void learnCategories(std::vector<Candidate>& candidates, const Table& table, RowSpan rows,
                     const FeatureSettings& settings, const Job& job) {
    QHash<const Column*, QString> references;
    for (const auto& [name, level] : settings.reference)
        references.insert(&table.column(name), level);
    parallelFor(candidates.size(), [&](std::size_t index) {
        job.checkpoint();
        if (Candidate& candidate = candidates[index]; candidate.column->coded())
            learnLevels(candidate, rows, references.value(candidate.column));
    });
}

/// The summary once the rows that are missing hold the median.
NumberSummary imputed(NumberSummary values, std::size_t rows) {
    const double present = 1.0 * values.count / rows;
    const double shift = values.median - values.mean;
    values.mean += shift * (1 - present);
    values.deviation = std::sqrt(present) * std::hypot(values.deviation, shift * std::sqrt(1 - present));
    return values;
}

double logShiftFor(const Input& input) {
    if (input.low < 0)
        throw InputError(Text::tr("The column %1 has negative values, such as %2, which have no logarithm. Use it as "
                                  "it is (features.log).")
                             .arg(quoted(input.column), formatNumber(input.low)),
                         Remedy{Text::tr("Choose the logarithms"), keys::featuresLog});
    return input.low == 0 ? 1 : 0;
}

Column preparedColumn(const Candidate& candidate, const Table& table) {
    const auto prepare = [&](auto cells) {
        for (double& value : cells.values)
            value = candidate.input.prepared(value);
        return Column{.cells = std::make_shared<Cells>(std::move(cells))};
    };
    const auto* sparse = std::get_if<SparseCells>(candidate.column->cells.get());
    if (sparse && candidate.input.prepared(0) == 0)
        return prepare(*sparse);
    return prepare(DenseCells{candidate.column->values(table.allRows())});
}

void takeLogarithms(std::span<Candidate* const> logged, const Table& table, RowSpan rows, const Job& job) {
    std::vector<Column> columns(logged.size());
    std::vector<const Column*> pointers;
    for (std::size_t index = 0; index < logged.size(); ++index) {
        job.checkpoint();
        logged[index]->input.logShift = logShiftFor(logged[index]->input);
        columns[index] = preparedColumn(*logged[index], table);
        pointers.push_back(&columns[index]);
    }
    const std::vector<NumberSummary> summaries = summariseNumbers(pointers, rows, job);
    for (std::size_t index = 0; index < logged.size(); ++index)
        logged[index]->prepared = summaries[index];
}

void learnNumbers(std::vector<Candidate>& candidates, const Table& table, RowSpan rows, const FeatureSettings& settings,
                  const Job& job) {
    std::set<const Column*> wantLogarithm;
    for (const QString& name : settings.log)
        wantLogarithm.insert(&table.column(name));
    std::vector<const Column*> columns;
    for (const Candidate& candidate : candidates)
        if (!candidate.column->coded())
            columns.push_back(candidate.column);
    const std::vector<NumberSummary> summaries = summariseNumbers(columns, rows, job);

    auto summary = summaries.begin();
    std::vector<Candidate*> logged;
    for (Candidate& candidate : candidates) {
        if (candidate.column->coded())
            continue;
        const std::size_t missing = rows.size() - summary->count;
        candidate.marksMissing = settings.missing == MissingPolicy::Auto && missing >= 10 &&
                                 20 * missing >= rows.size() && missing < rows.size();
        candidate.prepared = imputed(*summary++, rows.size());
        candidate.input.median = candidate.prepared.median;
        candidate.input.low = candidate.prepared.low;
        candidate.input.high = candidate.prepared.high;
        if (wantLogarithm.contains(candidate.column))
            logged.push_back(&candidate);
    }
    if (!logged.empty())
        takeLogarithms(logged, table, rows, job);
}

const Column& numericColumn(const Table& table, const QString& name, Key setting) {
    const Column& column = table.column(name);
    if (!column.isNumeric())
        throw InputError(Text::tr("Units and splines are for numbers, and the column %1 holds categories (%2).")
                             .arg(quoted(column.name), setting),
                         Remedy{Text::tr("Choose the terms"), setting});
    return column;
}

void learnSplines(std::vector<Candidate>& candidates, const Table& table, RowSpan rows, const FeatureSettings& settings,
                  Warnings& warnings) {
    QStringList reduced;
    for (const auto& [name, degreesOfFreedom] : settings.splines) {
        const auto candidate =
            std::ranges::find(candidates, &numericColumn(table, name, keys::featuresSplines), &Candidate::column);
        if (candidate == candidates.end() || !candidate->varies())
            continue;
        Buffer<double> values = candidate->column->values(rows);
        for (double& value : values)
            value = std::isnan(value) ? value : candidate->input.prepared(value);
        std::vector<double> knots = splineKnots(values, degreesOfFreedom);
        if (std::ssize(knots) <= degreesOfFreedom)
            reduced << candidate->input.column;
        if (knots.size() > 2) // with the two ends alone, it is a straight line
            candidate->input.knots = std::move(knots);
    }
    if (!reduced.isEmpty())
        warnings.push_back({warning_codes::omittedTerm,
                            Text::tr("So many values are equal that the spline has fewer terms, or is a straight "
                                     "line: %1.")
                                .arg(quotedList(reduced)),
                            Remedy{Text::tr("Choose the splines"), keys::featuresSplines}});
}

/// Pixels stay bytes. Other numbers are centred on their median, which leaves a sparse column sparse and lets a float
/// keep the most digits, however far out the mean or an outlier lies.
Scale storedScale(const Candidate& candidate) {
    const NumberSummary& values = candidate.prepared;
    const Cells& cells = *candidate.column->cells;
    if (std::holds_alternative<PixelCells>(cells) && !candidate.input.logShift)
        return {};
    return {values.median, values.deviation};
}

void addInput(Encoder& encoder, Candidate& candidate, Scaling scaling, bool everyLevel) {
    Input& input = candidate.input;
    const int index = static_cast<int>(encoder.inputs.size());
    for (int level = everyLevel ? 0 : 1; level < input.levels.size(); ++level)
        encoder.terms.push_back({factorName(input, level), {index}, level});
    if (!input.isCategory() && candidate.varies()) {
        if (input.knots.empty())
            encoder.terms.push_back({factorName(input, 0), {index}});
        input.scale = scaleFor(input.column, candidate.prepared, scaling);
        input.stored = storedScale(candidate);
    }
    if (candidate.marksMissing)
        encoder.terms.push_back({input.column + "=(missing)", {index}, 1});
    encoder.inputs.push_back(std::move(input));
}

/// How many of an input's terms are not 0 in the average row, at most.
double entriesPerRow(const Candidate& candidate, const Table& table) {
    const auto* sparse = std::get_if<SparseCells>(candidate.column->cells.get());
    return sparse && candidate.input.median == 0 ? 1.0 * sparse->rows.size() / table.rowCount() : 1;
}

} // namespace

Encoder learnEncoder(const Table& table, RowSpan trainingRows, const QStringList& columns,
                     const FeatureSettings& settings, const Job& job, Warnings& warnings, bool everyLevel) {
    std::vector<Candidate> candidates;
    for (const QString& name : columns) {
        const Column& column = table.column(name);
        candidates.push_back({&column, {column.name}});
    }
    learnCategories(candidates, table, trainingRows, settings, job);
    learnNumbers(candidates, table, trainingRows, settings, job);
    learnSplines(candidates, table, trainingRows, settings, warnings);
    for (const auto& [name, unit] : settings.units)
        numericColumn(table, name, keys::featuresUnits);

    Encoder encoder{.unseen = settings.unseen};
    QStringList constant;
    QStringList merged;
    double entries = 0;
    for (Candidate& candidate : candidates) {
        merged << candidate.merged;
        if (candidate.varies() || candidate.marksMissing) {
            entries += entriesPerRow(candidate, table) + (candidate.marksMissing ? 1 : 0);
            addInput(encoder, candidate, settings.scaling, everyLevel);
        } else {
            constant << candidate.input.column;
        }
    }
    constant << addProducts(encoder, table, trainingRows, settings, job, warnings, everyLevel);
    entries += std::ranges::count_if(encoder.terms, &Term::isProduct);
    encoder.sparse = encoder.terms.size() >= 128 && 8 * entries <= encoder.terms.size();
    if (!constant.isEmpty())
        warnings.push_back(
            {warning_codes::constantColumn,
             Text::tr("Set aside, as constant or empty in the training rows: %1.").arg(quotedList(constant))});
    if (!merged.isEmpty())
        warnings.push_back(
            {warning_codes::mergedLevels,
             Text::tr("Counted as the level that differs only in letter case, width, spacing or a final full stop: %1.")
                 .arg(quotedList(merged))});
    return encoder;
}

} // namespace cutpoint
