#include "core/pipeline/refits.h"

#include "core/base/text.h"
#include "core/data/gathered.h"
#include "core/data/generators.h"
#include "core/data/table_changes.h"
#include "core/pipeline/training.h"

#include <algorithm>
#include <map>

namespace cutpoint {
namespace {

constexpr std::size_t maxJudgedRows = 5000;

/// Rows to train on, and the rows of the run's table that are among them.
struct Draw {
    LabelledRows rows;
    Rows taken; ///< rising
};

LabelledRows generatedRows(const Run& run, std::size_t count, Random random, const Job& job) {
    DataSource source = run.recipe.data;
    source.rows = static_cast<int>(count);
    source.seed = static_cast<int>(random.below(std::numeric_limits<int>::max()));
    return labelRows(run.data->label, withChanges(std::make_shared<const Table>(generate(source)), source, job));
}

/// Positions drawn with replacement, class by class. The rows of a group are drawn together, by the class of its first.
Rows bootstrapPositions(const LabelledRows& rows, Random random) {
    std::map<Row, Rows> groups;
    for (Row position = 0; position < rows.rows.size(); ++position)
        groups[rows.groups ? rows.groups->of[rows.rows[position]] : position].push_back(position);
    std::vector<std::vector<const Rows*>> byClass(rows.classes.classCount());
    for (const auto& [first, members] : groups)
        byClass[rows.classes[members.front()]].push_back(&members);
    Rows positions;
    for (const std::vector<const Rows*>& candidates : byClass)
        for (std::size_t draw = 0; draw < candidates.size(); ++draw) {
            const Rows& members = *candidates[random.below(static_cast<std::uint32_t>(candidates.size()))];
            positions.insert(positions.end(), members.begin(), members.end());
        }
    std::ranges::sort(positions);
    return positions;
}

Draw resampled(const LabelledRows& rows, const QStringList& features, Random random) {
    const Rows positions = bootstrapPositions(rows, random);
    Rows taken;
    for (const Row position : positions)
        taken.push_back(rows.rows[position]);
    std::vector<Column> columns;
    for (const QString& name : features)
        columns.push_back(rows.table->column(name));
    const auto table = std::make_shared<const Table>(gatherRows({std::move(columns), rows.table->rowCount()}, taken));
    // The copies of a row or a group must share an inner fold, or a calibration would be flattered.
    const auto copies = std::make_shared<Groups>();
    std::map<Row, Row> firstOf;
    for (Row row = 0; row < taken.size(); ++row)
        copies->of.push_back(
            firstOf.emplace(rows.groups ? rows.groups->of[taken[row]] : taken[row], row).first->second);
    return {{table, table->allRows(), rows.classes.at(positions), copies}, taken};
}

/// A resample of very few rows may hold too few different ones to fit. Another is then drawn.
std::pair<Draw, Fit> drawAndFit(const Run& run, Draws draws, Random random, const Job& job) {
    constexpr int maxAttempts = 20;
    const Fit& own = *run.unwound().fit;
    const LabelledRows& train = run.data->train;
    for (int attempt = 1;; ++attempt) {
        const Draw draw = draws == Draws::Fresh
                              ? Draw{generatedRows(run, train.rows.size(), random.stream(attempt), job)}
                              : resampled(train, own.columns(), random.stream(attempt));
        try {
            return {draw, fit(draw.rows, own.columns(), own.recipe, job)};
        } catch (const InputError&) {
            if (attempt == maxAttempts)
                throw;
        }
    }
}

ScoreMatrix shownScores(const Fit& fit, const Table& table, RowSpan rows, const Job& job) {
    ScoreMatrix scores = score(fit, table, rows, job);
    for (Scores& column : scores.columns)
        for (double& value : column)
            value = shownScore(fit.scale, value);
    return scores;
}

int callOf(const ScoreMatrix& scores, std::size_t row, double threshold) {
    const std::vector<Scores>& columns = scores.columns;
    if (columns.size() == 1)
        return columns[0][row] >= threshold;
    return static_cast<int>(std::ranges::max_element(columns, {}, [row](const Scores& column) { return column[row]; }) -
                            columns.begin());
}

/// Of each cell, over the matrices in which it is a number.
ScoreMatrix meanOf(std::span<const ScoreMatrix> all) {
    ScoreMatrix mean = all.front();
    for (std::size_t id = 0; id < mean.columns.size(); ++id)
        for (std::size_t row = 0; row < mean.rows(); ++row) {
            double sum = 0;
            int count = 0;
            for (const ScoreMatrix& scores : all)
                if (const double value = scores.columns[id][row]; !std::isnan(value)) {
                    sum += value;
                    ++count;
                }
            mean.columns[id][row] = ratio(sum, count).value_or(std::nan(""));
        }
    return mean;
}

/// A fit has NaN for the rows that it learned from.
RefitStudy judge(std::span<const ScoreMatrix> fits, const ClassIds& classes, double threshold) {
    const ScoreMatrix mean = meanOf(fits);
    RefitStudy study;
    double calls = 0;
    for (std::size_t row = 0; row < classes.size(); ++row) {
        const int byMean = callOf(mean, row, threshold);
        for (const ScoreMatrix& scores : fits) {
            if (std::isnan(scores.columns[0][row]))
                continue;
            const int own = callOf(scores, row, threshold);
            study.error += own != classes[row];
            study.errorOfMean += byMean != classes[row];
            study.disagreement += own != byMean;
            ++calls;
        }
    }
    if (calls == 0)
        throw InputError(Text::tr("There are too few rows to judge the fits on. Add some."));
    for (double* share : {&study.error, &study.errorOfMean, &study.disagreement})
        *share /= calls;
    return study;
}

/// The label may have the generator's classes in another order, so this reads them from the table as it was made.
double bestErrorOn(const LabelledRows& rows, const DataSource& source, const Job& job) {
    const std::vector<Column>& columns = tableAsRead(*rows.table).columns();
    std::vector<QPointF> points;
    for (const Row row : rows.rows)
        points.emplace_back(columns[0].value(row), columns[1].value(row));
    const ScoreMatrix best = bestScores(source, points, job);
    double wrong = 0;
    for (std::size_t index = 0; index < points.size(); ++index)
        wrong += callOf(best, index, 0) != columns[2].coded()->codes[rows.rows[index]];
    return wrong / static_cast<double>(points.size());
}

} // namespace

bool hasKnownTruth(const Run& run) {
    const DataSource& source = run.recipe.data;
    if (!isPlanar(source.example) || source.example == Example::Canvas || !source.edits.empty() ||
        !source.computed.empty() || !source.filter.empty())
        return false;
    // Columns and values may have other names.
    const Table& table = *run.data->train.table;
    const std::vector<Column>& columns = table.columns();
    return table.rowCount() == static_cast<std::size_t>(source.rows) && run.data->leftOut == 0 &&
           columns[0].isNumeric() && columns[1].isNumeric() && run.data->label.column == columns[2].name &&
           run.data->label.classCount() == (takesClassCount(source.example) ? source.classes : 2);
}

RefitStudy refitStudy(const Run& run, Draws draws, const Job& job, const Table* grid) {
    const Fit& own = *run.unwound().fit;
    const Dataset& data = *run.data;
    const Random random(own.recipe.seed);
    const bool known = hasKnownTruth(run);
    const LabelledRows& atHand = data.test ? *data.test : data.train;
    const LabelledRows judged = known ? generatedRows(run, maxJudgedRows, random.stream(refitCount), job)
                                      : atHand.at(samplePositions(atHand.classes, maxJudgedRows));

    std::vector<ScoreMatrix> onJudged(refitCount);
    std::vector<ScoreMatrix> onGrid(grid ? refitCount : 0);
    const Splits sizes(refitCount, {data.train.rows}); // they say only how much memory a fit takes
    forEachSplit(sizes, *own.family, own.encoder.terms.size(), job, [&](std::size_t index, const Job& step) {
        const auto [draw, again] = drawAndFit(run, draws, random.stream(index), step);
        onJudged[index] = shownScores(again, *judged.table, judged.rows, step);
        for (std::size_t row = 0; row < judged.rows.size() && !known && !data.test; ++row)
            if (std::ranges::binary_search(draw.taken, judged.rows[row]))
                for (Scores& column : onJudged[index].columns)
                    column[row] = std::nan("");
        if (grid)
            onGrid[index] = shownScores(again, *grid, grid->allRows(), step);
    });

    RefitStudy study = judge(onJudged, judged.classes, own.defaultThreshold());
    study.judgedOn = known       ? Text::tr("%1 new rows").arg(formatCount(judged.rows.size()))
                     : data.test ? Text::tr("%1 held-out rows").arg(formatCount(judged.rows.size()))
                                 : Text::tr("the rows that each resample left out");
    if (known)
        study.bestError = bestErrorOn(judged, run.recipe.data, job);
    if (grid)
        study.meanOnGrid = meanOf(onGrid);
    study.onGrid = std::move(onGrid);
    return study;
}

} // namespace cutpoint
