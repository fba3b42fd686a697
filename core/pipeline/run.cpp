#include "core/pipeline/run.h"

#include "core/base/text.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

const DataSource& sourceOf(const Run& run, Subset subset) {
    const ValidationSettings& validation = run.recipe.validation;
    return subset == Subset::Test && validation.kind == ValidationKind::TestFile ? validation.data : run.recipe.data;
}

const LabelledRows& labelledRowsOf(const Run& run, Subset subset) {
    return subset == Subset::Test && run.data->test ? *run.data->test : run.data->train;
}

/// How a column is read changes no row.
bool haveSameRows(DataSource first, const DataSource& second) {
    first.columns = second.columns;
    return first == second;
}

} // namespace

ScoredRowsPtr scoredRows(const LabelledRows& rows, Scores scores, ScoreScale scale) {
    auto scored = std::make_shared<ScoredRows>(ScoredRows{.table = rows.table, .scores = std::move(scores)});
    parallelFor(2, [&](std::size_t task) {
        if (task == 0) {
            scored->thresholds = ThresholdTable(scored->scores, rows.labels, scale);
            scored->ranking = rank(scored->thresholds);
        } else {
            scored->rows = rows.rows;
            scored->labels = rows.labels;
        }
    });
    return scored;
}

const Fit& Run::fitOf(Subset subset, Row row) const {
    const Rows& all = data->train.rows;
    const auto found = std::ranges::lower_bound(all, row);
    if (subset == Subset::Train || folds.empty() || found == all.end() || *found != row)
        return *fit;
    return *folds[folding.foldOf[found - all.begin()]].fit;
}

QString whyNotComparable(const Run& first, const Run& second, Subset subset) {
    const LabelledRows& one = labelledRowsOf(first, subset);
    const LabelledRows& other = labelledRowsOf(second, subset);
    if (one.table != other.table && !haveSameRows(sourceOf(first, subset), sourceOf(second, subset)))
        return Text::tr("other data");
    if (&one != &other && one.rows != other.rows)
        return Text::tr("other rows");
    if (&one != &other && one.labels != other.labels)
        return Text::tr("another label");
    const auto holdsOut = [](const Run& run) { return run.test || run.state == Run::State::Training; };
    if (subset == Subset::Test && !first.test != !second.test && !(holdsOut(first) && holdsOut(second)))
        return Text::tr("training rows against held-out rows");
    return {};
}

} // namespace cutpoint
