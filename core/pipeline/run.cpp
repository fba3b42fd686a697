#include "core/pipeline/run.h"

#include "core/base/text.h"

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

/// How a column is read, or computed, changes no row.
bool haveSameRows(DataSource first, const DataSource& second) {
    first.columns = second.columns;
    first.computed = second.computed;
    return first == second;
}

} // namespace

const Fit& Run::fitThatScored(Subset subset, Row row) const {
    const auto tests = [row](const Fold& fold) { return std::ranges::binary_search(fold.test->rows, row); };
    const auto found = subset == Subset::Test ? std::ranges::find_if(folds, tests) : folds.end();
    return found == folds.end() ? *fit : *found->fit;
}

QString whyNotComparable(const Run& first, const Run& second, Subset subset) {
    const LabelledRows& one = labelledRowsOf(first, subset);
    const LabelledRows& other = labelledRowsOf(second, subset);
    if (one.table != other.table && !haveSameRows(sourceOf(first, subset), sourceOf(second, subset)))
        return Text::tr("other data");
    if (&one != &other && one.rows != other.rows)
        return Text::tr("other rows");
    if (&one != &other && one.classes != other.classes)
        return Text::tr("another label");
    // Folds by time leave the earliest rows untested, and how many depends on the number of folds.
    if (subset == Subset::Test && !first.folds.empty() && !second.folds.empty() &&
        first.test->rows != second.test->rows)
        return Text::tr("other rows");
    const auto holdsOut = [](const Run& run) { return run.test || run.state == Run::State::Training; };
    if (subset == Subset::Test && !first.test != !second.test && !(holdsOut(first) && holdsOut(second)))
        return Text::tr("training rows against held-out rows");
    return {};
}

} // namespace cutpoint
